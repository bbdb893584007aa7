#include "authoring/export/icpc_export.hpp"
#include "cli/class_setup.hpp"
#include "cli/installation.hpp"
#include "course/grading/handout.hpp"

namespace grader {
namespace {

struct ExportFlags {
  std::string assignment;
  std::string target;
  std::string out;
  std::string archive;
  bool force = false;

  void declare(Parser& parser) {
    declare_assignment(parser, assignment);
    parser.choice("--to", {"student", "gradescope", "icpc"}, target, tr("Whom it is for"));
    parser.option("--out", "FILE", out,
                  tr("A folder or a zip; by default handout, autograder.zip or ID.zip"));
    parser.option("--archive", "FILE", archive,
                  tr("A release's archive, so that Gradescope need not build the grader"));
    parser.add_check([this] {
      if (!archive.empty() && target != "gradescope")
        throw InputError(tr("--archive is only for --to gradescope"));
    });
    parser.flag("--force", force, tr("Replace files that differ"));
    declare_sandbox(parser);
    parser.require(
        "ASSIGNMENT --to student|gradescope [--out PATH], or PROBLEM --to icpc [--out PATH]",
        [this] { return !assignment.empty() && !target.empty(); });
  }
};

std::vector<ZipEntry> files_for_students(Assignment assignment, const Invocation& invocation) {
  TaskContexts contexts(invocation, assignment, {});
  contexts.settle(assignment);
  std::vector<ZipEntry> files;
  for (const Task& task : assignment.tasks) {
    for (ZipEntry& file : student_files(task.problem, contexts.workshop_of(task), invocation.stop))
      files.push_back(std::move(file));
  }
  if (const std::string& encoding = assignment.tasks.front().config.encoding.name;
      !encoding.empty())
    files.push_back(
        {"config.yaml", fmt::format("schema: 1\nencoding: {}\n", lower_case(encoding))});
  return files;
}

InputError own_place(const fs::path& out) {
  return InputError(
      tr("{} holds the problem itself; export to another place with --out", out.string()));
}

void refuse_own_set(const fs::path& out, const Assignment& assignment) {
  for (const Task& task : assignment.tasks) {
    if (resolve(out / "problems" / task.problem.id) == task.problem.folder) throw own_place(out);
  }
}

Written write_zip(const fs::path& out, const std::vector<ZipEntry>& files, bool force) {
  return write_files(out.has_parent_path() ? out.parent_path() : ".",
                     {{out.filename(), make_zip(files)}}, force);
}

Written export_package(const ExportFlags& flags, const Invocation& invocation) {
  const auto [problem, set, config] = invocation.open_named(flags.assignment);
  const fs::path out = flags.out.empty() ? icpc_short_name(problem) + ".zip" : flags.out;
  if (resolve(out) == (problem.archive ? *problem.archive : problem.folder)) throw own_place(out);
  if (is_exported_as_copy(problem) && is_beneath(resolve(out), problem.folder))
    throw own_place(problem.folder);  // the next copy would hold this one
  JudgingContext context(invocation, config, {problem.folder});
  const StatusLine status;
  const Work work = invocation.work(status, problem.id);
  work.progress(tr("making the tests"));
  const auto [files, warnings] =
      icpc_package_of(problem, context.workshop, bundled_set_path() / "templates/icpc", work);
  status.show("");
  const bool is_zip = is_one_of(lower_case(out.extension().string()), {".zip", ".kpp"});
  if (!is_zip) refuse_leftovers(out, files);
  Written written = (is_zip ? write_zip : write_files)(out, files, flags.force);
  for (const Message& warning : warnings) invocation.log.warn(warning);
  const std::string place = (contains(out.string(), "/") || is_zip ? "" : "./") + out.string();
  written.next = tr("Next: grader verify {}", place);
  return written;
}

ExitStatus run_export(const ExportFlags& flags, const Invocation& invocation) {
  if (flags.target == "icpc") {
    invocation.report(export_package(flags, invocation));
    return ExitStatus::done;
  }
  const Assignment assignment = open_assignment(
      flags.assignment, catalog_for_assignment(flags.assignment, invocation), invocation);
  const bool for_students = flags.target == "student";
  fs::path out = flags.out.empty() ? (for_students ? "handout" : "autograder.zip") : flags.out;
  if (!for_students && is_folder(out)) out /= "autograder.zip";
  refuse_own_set(out, assignment);
  const std::vector<ZipEntry> files =
      for_students
          ? files_for_students(assignment, invocation)
          : gradescope_files(
                assignment, invocation.shared.settings.own_file(), bundled_set_path(),
                flags.archive.empty() ? std::nullopt : std::optional<fs::path>(flags.archive));
  Written written = for_students && out.extension() != ".zip" ? write_files(out, files, flags.force)
                                                              : write_zip(out, files, flags.force);
  if (!for_students) {
    written.next =
        tr("Next: upload it as the assignment's autograder, and set its points to {}. It holds the "
           "hidden "
           "tests, so keep it from students.",
           to_string(assignment.automatic_points()));
  }
  for (const Extension& extension : assignment.extensions) {
    if (for_students || contains(extension.student, "@")) continue;
    invocation.log.warn(
        tr("{}: Gradescope knows students by email address, so this extension will not apply",
           extension.place));
  }
  invocation.report(written);
  return ExitStatus::done;
}

}  // namespace

Command export_command() {
  return {"export", tr("Write problems out for students, Gradescope or ICPC judges"), run_export};
}

}  // namespace grader
