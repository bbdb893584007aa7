#include "cli/checkout.hpp"
#include "cli/ci_output.hpp"
#include "cli/class_setup.hpp"
#include "cli/installation.hpp"
#include "course/grading/class_hints.hpp"
#include "course/grading/classroom.hpp"
#include "course/grading/gradebook.hpp"
#include "problems/testset/test_file.hpp"
#include "reports/class_reports.hpp"
#include "support/base/deadline.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

struct GradeFlags : ClassFlags {
  LimitFlags limits;
  JudgingFlags judging;
  std::string column;
  std::string overrides;
  std::string explain_time;
  std::string hints;
  std::string hints_total = "10min";
  std::string student;
  std::string submitted;
  bool explain = false;
  bool no_explain = false;
  bool all = false;
  bool force = false;

  void declare(Parser& parser) {
    declare_class(parser, tr("A learning system's export, to fill a copy of"));
    parser.option("--column", "HEADING", column, tr("The column to fill in it"));
    parser.single_option("--overrides", "FILE", overrides,
                         tr("Scores and comments by hand; by default DIR/overrides.csv"));
    parser.flag("--explain", explain, tr("Explain each rejection"));
    parser.option("--explain-time", "TIME", explain_time,
                  tr("The most to spend on each; by default 10s"));
    parser.flag("--no-explain", no_explain, tr("Look for no explanations and no hints"));
    parser.choice("--hints", names_of<HintLevel>(), hints,
                  tr("What students see, in place of the assignment's hints"));
    parser.option("--hints-total", "TIME", hints_total,
                  tr("The most to spend on the whole class's hints; by default 10min"));
    parser.flag("--all", all, tr("Go on after the first failure"));
    parser.flag("--force", force, tr("Reuse no earlier result"));
    parser.option("--student", "NAME", student, tr("All the files are this student's"));
    parser.option("--submitted", "DATE", submitted, tr("When that student handed in"));
    limits.declare(parser);
    judging.declare(parser);
    declare_sandbox(parser);
    parser.require("ASSIGNMENT SUBMISSIONS --out DIR",
                   [this] { return !submissions.empty() && !out.empty(); });
  }
};

/// Where there is no terminal to redraw, a log gets a line now and then.
Work work_with_log(const Invocation& invocation, const StatusLine& status) {
  Work work = invocation.work(status, "grade");
  if (status.columns() > 0) return work;
  work.progress = [&invocation,
                   last = std::make_shared<Clock::time_point>(Clock::now())](const Message& step) {
    if (Clock::now() - *last < std::chrono::seconds(10)) return;
    *last = Clock::now();
    print_aside("grader: " + printable_in_log(step.in(invocation.locale)) + "\n");
  };
  return work;
}

BatchOptions batch_options(const GradeFlags& flags, const Invocation& invocation,
                           TaskContexts& contexts, const StatusLine& status) {
  Work work = work_with_log(invocation, status);
  std::optional<Duration> explain_time;
  if (!flags.explain_time.empty())
    explain_time = parse_flag("--explain-time", flags.explain_time, parse_duration);
  return {.work = std::move(work),
          .version = grader_version(),
          .run_all = flags.all,
          .strict = flags.limits.strict,
          .force = flags.force,
          .explain = !flags.no_explain && (flags.explain || explain_time),
          .explain_time = explain_time,
          .workshop_of = [&contexts](const Task& task) -> Workshop& {
            return contexts.workshop_of(task);
          }};
}

fs::path overrides_path(const GradeFlags& flags) {
  return flags.overrides.empty() ? fs::path(flags.out) / "overrides.csv"
                                 : fs::path(flags.overrides);
}

std::vector<Override> overrides_for(const GradeFlags& flags, const Assignment& assignment) {
  std::vector<Override> overrides;
  if (!flags.overrides.empty() || fs::exists(overrides_path(flags)))
    overrides = read_overrides(overrides_path(flags), assignment);
  if (flags.submitted.empty()) return overrides;
  const Moment time = parse_flag("--submitted", flags.submitted, [&](const std::string& text) {
    return parse_moment(text, assignment.zone).moment;
  });
  overrides.push_back({.place = "--submitted",
                       .student = flags.student,
                       .task = {},
                       .score = {},
                       .comment = "",
                       .file = "",
                       .submitted = time});
  return overrides;
}

/// A file that has only the headings from a run without a rubric holds nobody's work.
void offer_overrides(const GradeFlags& flags, const Assignment& assignment, const Intake& intake) {
  const fs::path path = overrides_path(flags);
  const bool has_rows = flags.student.empty() && !assignment.rubric.empty();
  const std::string text =
      has_rows ? blank_overrides(assignment.rubric, intake.students) : blank_overrides();
  if (!fs::exists(path)) {
    create_file(path, text);
  } else if (has_rows && flags.overrides.empty() && open_file(path).text() == blank_overrides()) {
    write_file(path, text);
  }
}

std::optional<Gradebook> gradebook_for(const GradeFlags& flags, const Assignment& assignment) {
  if (flags.gradebook.empty()) return std::nullopt;
  Sheet sheet = read_student_sheet(flags.gradebook, assignment.tasks.front().config.encoding);
  const GradeColumns columns = grade_columns(sheet, flags.column, assignment);
  if (columns.chosen) return Gradebook(std::move(sheet), *columns.chosen);
  Strings choices;
  for (const std::size_t column : columns.choices)
    choices.push_back("'" + sheet.headings()[column] + "'");
  throw sheet.error(sheet.headings(),
                    tr("{}; pass --column with one of {}", columns.why_none, join(choices, ", ")));
}

/// With `--student`, a set that the student has handed in decides nothing.
Catalog catalog_for_grading(const GradeFlags& flags, const Invocation& invocation) {
  if (flags.student.empty() || !invocation.shared.settings.set.empty() ||
      set_of_assignment(flags.assignment))
    return catalog_for_assignment(flags.assignment, invocation);
  if (runs_in_ci(invocation.shared.output))
    return catalog_apart_from({flags.submissions}, flags.assignment, invocation);
  const std::optional<fs::path> near = set_at_or_above(".");
  if (near && is_beneath(*near, resolve(flags.submissions)))
    return invocation.catalog_of(bundled_set_path());
  return invocation.catalog();
}

void check_grade_flags(const GradeFlags& flags, const OutputFlags& output) {
  if (flags.student.empty() && (reports_to_ci(output) || !flags.submitted.empty())) {
    throw InputError(
        tr("--submitted and the reports for CI are about one student; add --student NAME"));
  }
  if (!flags.column.empty() && flags.gradebook.empty()) {
    throw InputError(tr("--column needs --gradebook"));
  }
  if (!flags.student.empty() && !(flags.roster + flags.gradebook).empty()) {
    throw InputError(tr("--student takes no --roster or --gradebook"));
  }
  const fs::path pages = resolve(flags.out) / "feedback";
  if (!flags.student.empty() && is_folder(pages) && list_names(pages).size() > 1) {
    throw InputError(
        tr("{} holds a whole class's reports, which --student would replace; name another --out",
           flags.out));
  }
  if (is_beneath(resolve(flags.submissions), pages) ||
      resolve(flags.submissions) == resolve(flags.out)) {
    throw InputError(tr("--out must be another folder than the submissions'"));
  }
}

/// The reports that show results.
void write_pages(const ClassReport& report, ClassFolder& folder, const Invocation& invocation) {
  const Locale locale = invocation.locale;
  for (const Grade& grade : report.grades) {
    if (invocation.stop.stop_requested()) throw Cancelled();
    folder.write(grade.page, feedback_html(grade, report, locale));
  }
  folder.write("index.html", class_html(report, locale));
  folder.write("results.json", [&](const Sink& put) { write_json(report, locale, put); });
  folder.tidy(report.keys);
}

void write_class_files(ClassReport& report, const std::optional<Gradebook>& gradebook,
                       ClassFolder& folder, const Invocation& invocation) {
  report.files = {"grades.csv", "index.html", "results.json"};
  if (gradebook) {
    const fs::path& source = gradebook->sheet().file();
    std::string name = "gradebook" + source.extension().string();
    if (resolve(source).parent_path() == resolve(folder.path())) folder.disown(source.filename());
    if (resolve(folder.path() / name) == resolve(source))
      name = "gradebook-filled" + source.extension().string();
    folder.write(name, gradebook->filled(report));
    report.files.push_back(name);
  }
  folder.write("grades.csv", grades_csv(report, invocation.locale));
  write_pages(report, folder, invocation);
}

ExitStatus report_class(const ClassReport& report, const GradeFlags& flags,
                        const Invocation& invocation) {
  const auto render = [&](const std::string& format, const Sink& put) {
    if (format == "json") {
      write_json(report, invocation.locale, put);
    } else if (format == "text") {
      put(to_text(report, {invocation.locale}));
    } else {
      put(ci_report(format, scorecard_of(report.grades.at(0), report, flags.submissions),
                    invocation));
    }
  };
  if (invocation.shared.output.format == "text") {
    print_text(to_text(report, style_for(STDOUT_FILENO, invocation.locale)));
  } else {
    render(invocation.shared.output.format, print);
  }
  if (!write_reports(invocation, render)) return ExitStatus::bad_input;
  return report.count(Standing::judge_error) > 0 ? ExitStatus::judge_error : ExitStatus::done;
}

ExitStatus run_grade(const GradeFlags& flags, const Invocation& invocation) {
  check_grade_flags(flags, invocation.shared.output);
  const Catalog catalog = catalog_for_grading(flags, invocation);
  Assignment assignment =
      open_assignment(flags.assignment, catalog, invocation, flags.limits, flags.judging);
  require_bounded_scores(assignment);
  for (Task& task : assignment.tasks)
    task.hints = named<HintLevel>(flags.hints).value_or(task.hints);
  const Duration hints_total = parse_flag("--hints-total", flags.hints_total, parse_duration);
  const std::string zone_for_times = assignment.deadline ? assignment.zone : "";
  for (const Task& task : assignment.tasks) check_test_encodings(task.problem);
  const Encoding& encoding = assignment.tasks.front().config.encoding;
  const std::optional<Gradebook> gradebook = gradebook_for(flags, assignment);
  const auto [roster, columns_read] = read_class_list(gradebook ? &gradebook->sheet() : nullptr,
                                                      flags.roster, encoding, zone_for_times);
  const std::vector<Override> overrides = overrides_for(flags, assignment);

  ClassSources sources{.submissions = flags.submissions, .only_student = composed(flags.student)};
  for (const std::string& own :
       {flags.out, flags.roster, flags.gradebook, flags.overrides, flags.assignment}) {
    if (!own.empty() && (own != flags.assignment || assignment.source))
      sources.avoid.push_back(resolve(own));
  }
  sources.teams = assignment.teams;
  add_named_files(overrides, assignment, sources);
  const StatusLine status;
  TaskContexts contexts(invocation, assignment, {flags.submissions, flags.out});
  const BatchOptions batch = batch_options(flags, invocation, contexts, status);
  batch.work.progress(tr("reading the submissions"));
  const ClassFiles files(sources, assignment.tasks, assignment.tasks.front().config, catalog,
                         roster);
  if (files.download.items().empty() && flags.student.empty()) {
    throw InputError(tr("{} holds no files", flags.submissions));
  }

  contexts.settle(assignment);
  ClassFolder folder(flags.out, invocation.log);
  offer_overrides(flags, assignment, files.intake);
  ClassReport report = grade_class(files,
                                   {.assignment = assignment,
                                    .roster = roster,
                                    .overrides = overrides,
                                    .is_whole_class = flags.student.empty()},
                                   folder, batch);
  report.columns = columns_read;
  batch.work.progress(tr("writing the reports"));
  write_class_files(report, gradebook, folder, invocation);
  ClassHints hints(report, files.download, folder, batch);
  if (!hints.empty() && !flags.no_explain && flags.hints != "none") {
    hints.seek(hints_total);
    write_pages(report, folder, invocation);
  }
  status.show("");
  return report_class(report, flags, invocation);
}

}  // namespace

Command grade_command() {
  return {"grade", tr("Grade a whole class"), run_grade};
}

}  // namespace grader
