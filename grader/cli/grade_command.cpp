#include "base/deadline.hpp"
#include "base/display.hpp"
#include "classroom/classroom.hpp"
#include "classroom/gradebook.hpp"
#include "cli/ci_output.hpp"
#include "cli/class_setup.hpp"
#include "cli/installation.hpp"
#include "report/class_reports.hpp"
#include "testset/test_file.hpp"

namespace grader {
namespace {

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

BatchOptions batch_options(const Invocation& invocation, Engines& engines,
                           const StatusLine& status) {
  const Options& options = invocation.options;
  return {work_with_log(invocation, status),
          grader_version(),
          options.all,
          options.strict,
          options.force,
          options.explain || !options.time.empty(),
          options.time.empty()
              ? std::nullopt
              : std::optional(parse_flag("--explain-time", options.time, parse_duration)),
          [&engines](const Task& task) -> Workshop& { return engines.workshop_of(task); }};
}

fs::path overrides_path(const Options& options) {
  return options.overrides.empty() ? fs::path(options.folder) / "overrides.csv"
                                   : fs::path(options.overrides);
}

std::vector<Override> overrides_for(const Options& options, const Assignment& assignment) {
  std::vector<Override> overrides;
  if (!options.overrides.empty() || fs::exists(overrides_path(options)))
    overrides = read_overrides(overrides_path(options), assignment);
  if (options.submitted.empty()) return overrides;
  const Moment time = parse_flag("--submitted", options.submitted, [&](const std::string& text) {
    return parse_moment(text, assignment.zone).moment;
  });
  overrides.push_back({"--submitted", options.student, {}, {}, "", "", time});
  return overrides;
}

std::optional<Gradebook> gradebook_for(const Options& options, const Assignment& assignment) {
  if (options.gradebook.empty()) return std::nullopt;
  Sheet sheet = read_student_sheet(options.gradebook, assignment.tasks.front().config.encoding);
  const GradeColumns columns = grade_columns(sheet, options.column, assignment);
  if (columns.chosen) return Gradebook(std::move(sheet), *columns.chosen);
  Strings choices;
  for (const std::size_t column : columns.choices)
    choices.push_back("'" + sheet.headings()[column] + "'");
  throw sheet.error(sheet.headings(),
                    tr("{}; pass --column with one of {}", "{}. --column으로 지정하세요: {}",
                       columns.why_none, join(choices, ", ")));
}

void check_grade_options(const Options& options) {
  if (options.student.empty() && (reports_to_ci(options) || !options.submitted.empty())) {
    throw InputError(
        tr("--submitted and the reports for CI are about one student; add --student NAME",
           "--submitted와 CI용 보고서는 한 학생에게만 씁니다. --student NAME를 추가하세요"));
  }
  if (!options.column.empty() && options.gradebook.empty()) {
    throw InputError(tr("--column needs --gradebook", "--column에는 --gradebook이 필요합니다"));
  }
  if (!options.student.empty() && !(options.roster + options.gradebook).empty()) {
    throw InputError(tr("--student takes no --roster or --gradebook",
                        "--student는 --roster, --gradebook과 함께 쓸 수 없습니다"));
  }
  const fs::path pages = resolve(options.folder) / "feedback";
  if (!options.student.empty() && is_folder(pages) && list_names(pages).size() > 1) {
    throw InputError(
        tr("{} holds a whole class's reports, which --student would replace; name another --out",
           "{}에는 학급 전체의 보고서가 있어 --student로 덮어쓸 수 없습니다. --out에 다른 폴더를 "
           "적으세요",
           options.folder));
  }
  if (is_beneath(resolve(options.submissions), pages) ||
      resolve(options.submissions) == resolve(options.folder)) {
    throw InputError(tr("--out must be another folder than the submissions'",
                        "--out에는 제출물과 다른 폴더를 적으세요"));
  }
}

void write_class_files(ClassReport& report, const std::optional<Gradebook>& gradebook,
                       ClassFolder& folder, const Invocation& invocation) {
  const Locale locale = invocation.locale;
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
  folder.write("grades.csv", grades_csv(report, locale));
  for (const Grade& grade : report.grades) {
    if (invocation.stop.stop_requested()) throw Cancelled();
    folder.write(grade.page, feedback_html(grade, report, locale));
  }
  folder.write("index.html", class_html(report, locale));
  folder.write("results.json", [&](const Sink& put) { write_json(report, locale, put); });
  folder.tidy(report.keys);
}

ExitStatus report_class(const ClassReport& report, const Invocation& invocation) {
  const auto render = [&](const std::string& format, const Sink& put) {
    if (format == "json") {
      write_json(report, invocation.locale, put);
    } else if (format == "text") {
      put(to_text(report, {invocation.locale}));
    } else {
      put(ci_report(format,
                    scorecard_of(report.grades.at(0), report, invocation.options.submissions),
                    invocation));
    }
  };
  if (invocation.options.format == "text") {
    print_text(to_text(report, style_for(STDOUT_FILENO, invocation.locale)));
  } else {
    render(invocation.options.format, print);
  }
  if (!write_reports(invocation, render)) return ExitStatus::bad_input;
  return report.count(Standing::judge_error) > 0 ? ExitStatus::judge_error : ExitStatus::done;
}

}  // namespace

ExitStatus grade_command(const Invocation& invocation) {
  const Options& options = invocation.options;
  check_grade_options(options);
  const Catalog catalog = catalog_for_assignment(invocation);
  Assignment assignment = assignment_for(invocation, catalog);
  require_bounded_scores(assignment);
  const std::string zone_for_times = assignment.deadline ? assignment.zone : "";
  for (const Task& task : assignment.tasks) check_test_encodings(task.problem);
  const Encoding& encoding = assignment.tasks.front().config.encoding;
  std::vector<Message> columns_read;
  const auto students_in = [&](const Sheet& sheet) {
    const StudentColumns columns = student_columns(sheet);
    columns_read.push_back(verbatim(sheet.file().filename().string() + ": ") +
                           describe(columns, sheet));
    return people_in(sheet, columns, zone_for_times);
  };
  const std::optional<Gradebook> gradebook = gradebook_for(options, assignment);
  Roster roster(gradebook ? students_in(gradebook->sheet()) : std::vector<Person>{});
  if (!options.roster.empty())
    roster.merge(students_in(read_student_sheet(options.roster, encoding)));
  const std::vector<Override> overrides = overrides_for(options, assignment);

  ClassSources sources{options.submissions, {}, composed(options.student)};
  for (const std::string& own :
       {options.folder, options.roster, options.gradebook, options.overrides, options.problem}) {
    if (!own.empty() && (own != options.problem || assignment.source))
      sources.avoid.push_back(resolve(own));
  }
  sources.teams = assignment.teams;
  add_named_files(overrides, assignment, sources);
  const StatusLine status;
  Engines engines(invocation, assignment, {options.submissions, options.folder});
  const BatchOptions batch = batch_options(invocation, engines, status);
  batch.work.progress(tr("reading the submissions", "제출물을 읽는 중"));
  const ClassFiles files(sources, assignment.tasks, assignment.tasks.front().config, catalog,
                         roster);
  if (files.download.items().empty() && options.student.empty()) {
    throw InputError(tr("{} holds no files", "{}에 파일이 없습니다", options.submissions));
  }

  engines.settle(assignment);
  ClassFolder folder(options.folder, invocation.log);
  if (!fs::exists(overrides_path(options))) create_file(overrides_path(options), blank_overrides());
  ClassReport report =
      grade_class(files, {assignment, roster, overrides, options.student.empty()}, folder, batch);
  report.columns = columns_read;
  batch.work.progress(tr("writing the reports", "보고서를 쓰는 중"));
  write_class_files(report, gradebook, folder, invocation);
  status.show("");
  return report_class(report, invocation);
}

}  // namespace grader
