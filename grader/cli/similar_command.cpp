#include "classroom/class_files.hpp"
#include "cli/class_setup.hpp"
#include "report/class_reports.hpp"

namespace grader {
namespace {

SimilarOptions similar_options(const Options& options, const std::vector<Task>& tasks,
                               const Config& config) {
  SimilarOptions how;
  if (!options.least.empty()) {
    const std::string_view text = options.least;
    const auto number = parse_number(text.substr(0, text.find('%')));
    how.least = number.value_or(-1) / (text.ends_with('%') || number > 1 ? 100 : 1);
    if (how.least < 0 || how.least > 1) {
      throw InputError(
          tr("--min takes a share, such as 50% or 0.5", "--min에는 50%, 0.5 같은 비율을 적습니다"));
    }
  }
  if (!options.top.empty()) {
    if (!is_digits(options.top) || options.top.size() > 9) {
      throw InputError(tr("--top takes a whole number", "--top에는 정수를 적습니다"));
    }
    how.most_pairs = std::stoul(options.top);
  }
  std::vector<fs::path> given;
  for (const std::string& starter : options.starters) {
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

}  // namespace

ExitStatus similar_command(const Invocation& invocation) {
  const Options& options = invocation.options;
  const bool has_assignment = !options.submissions.empty();
  const Catalog catalog =
      has_assignment ? catalog_for_assignment(invocation) : invocation.catalog();
  const Assignment assignment = has_assignment ? assignment_for(invocation, catalog) : Assignment{};
  const std::vector<Task>& tasks = assignment.tasks;
  const Config config =
      has_assignment ? tasks.front().config : invocation.config(catalog.own_set());
  const SimilarOptions how = similar_options(options, tasks, config);
  Roster roster;
  if (!options.roster.empty()) {
    const Sheet sheet = read_student_sheet(options.roster, config.encoding);
    roster.merge(people_in(sheet, student_columns(sheet), ""));
  }
  ClassSources sources{has_assignment ? options.submissions : options.problem};
  sources.teams = assignment.teams;
  for (const Strings& own : {options.starters, Strings{options.folder, options.roster}}) {
    for (const std::string& path : own) {
      if (!path.empty()) sources.avoid.push_back(resolve(path));
    }
  }
  const ClassFiles files(sources, tasks, config, catalog, roster);
  SimilarReport report = find_similar(files.download, files.intake, config, how, invocation.stop);
  if (!options.folder.empty()) {
    make_folders(options.folder);
    report.page = fs::path(options.folder) / "similar.html";
    write_file(report.page, similar_html(report, invocation.locale));
  }
  invocation.report(report);
  return ExitStatus::done;
}

}  // namespace grader
