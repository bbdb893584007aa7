#include "cli/class_setup.hpp"
#include "course/grading/class_files.hpp"
#include "reports/class_reports.hpp"

namespace grader {
namespace {

/// A lone operand is the submissions, though it is read into `assignment`.
struct SimilarFlags : ClassFlags {
  Strings starters;
  std::string least;
  std::string top;

  void declare(Parser& parser) {
    declare_class(parser, tr("A learning system's export, to read the students from"));
    parser.list("--starter", "FILE", starters, tr("Code that everyone was given"));
    parser.option("--min", "SHARE", least, tr("The least score to list; by default 50%"));
    parser.option("--top", "N", top, tr("The most pairs to list; by default 100"));
    parser.require("[ASSIGNMENT] SUBMISSIONS [--out DIR]", [this] { return !assignment.empty(); });
  }
};

SimilarOptions similar_options(const SimilarFlags& flags, const std::vector<Task>& tasks,
                               const Config& config) {
  SimilarOptions how;
  if (!flags.least.empty()) {
    const std::string_view text = flags.least;
    const auto number = parse_number(text.substr(0, text.find('%')));
    how.least = number.value_or(-1) / (text.ends_with('%') || number > 1 ? 100 : 1);
    if (how.least < 0 || how.least > 1) {
      throw InputError(tr("--min takes a share, such as 50% or 0.5"));
    }
  }
  if (!flags.top.empty()) {
    if (!is_digits(flags.top) || flags.top.size() > 9) {
      throw InputError(tr("--top takes a whole number"));
    }
    how.most_pairs = std::stoul(flags.top);
  }
  std::vector<fs::path> given;
  for (const std::string& starter : flags.starters) {
    for (const fs::path& file : source_files({starter}, nullptr, config)) given.push_back(file);
  }
  for (const Task& task : tasks) {
    how.problems.push_back(task.problem.id);
    std::vector<fs::path>& starters = how.starters.emplace_back(given);
    std::copy_if(task.problem.starters.begin(), task.problem.starters.end(),
                 std::back_inserter(starters), is_file);
  }
  if (tasks.empty()) {
    how.problems = {""};
    how.starters = {given};
  }
  return how;
}

ExitStatus run_similar(const SimilarFlags& flags, const Invocation& invocation) {
  const bool has_assignment = !flags.submissions.empty();
  const Catalog catalog =
      has_assignment ? catalog_for_assignment(flags.assignment, invocation) : invocation.catalog();
  const Assignment assignment =
      has_assignment ? open_assignment(flags.assignment, catalog, invocation) : Assignment{};
  const std::vector<Task>& tasks = assignment.tasks;
  const Config config =
      has_assignment ? tasks.front().config : invocation.config(catalog.own_set());
  const SimilarOptions how = similar_options(flags, tasks, config);
  std::optional<Sheet> gradebook;
  if (!flags.gradebook.empty()) gradebook = read_student_sheet(flags.gradebook, config.encoding);
  const Roster roster =
      read_class_list(gradebook ? &*gradebook : nullptr, flags.roster, config.encoding, "").roster;
  ClassSources sources{has_assignment ? flags.submissions : flags.assignment};
  sources.teams = assignment.teams;
  for (const Strings& own : {flags.starters, Strings{flags.out, flags.roster, flags.gradebook}}) {
    for (const std::string& path : own) {
      if (!path.empty()) sources.avoid.push_back(resolve(path));
    }
  }
  const ClassFiles files(sources, tasks, config, catalog, roster);
  SimilarReport report = find_similar(files.download, files.intake, config, how, invocation.stop);
  if (!flags.out.empty()) {
    make_folders(flags.out);
    report.page = fs::path(flags.out) / "similar.html";
    write_file(report.page, similar_html(report, invocation.locale));
  }
  invocation.report(report);
  return ExitStatus::done;
}

}  // namespace

Command similar_command() {
  return {"similar", tr("Rank a class's programs by shared code"), run_similar};
}

}  // namespace grader
