#include "cli/class_setup.hpp"

namespace grader {

void declare_assignment(Parser& parser, std::string& assignment) {
  parser.option("ASSIGNMENT", "", assignment, tr("A problem, or an assignment file"));
}

void ClassFlags::declare_class(Parser& parser, const Message& gradebook_help) {
  declare_assignment(parser, assignment);
  parser.option("SUBMISSIONS", "", submissions, tr("A folder or an archive"));
  parser.option("--out", "DIR", out, tr("Where the reports go"));
  parser.single_option("--roster", "FILE", roster, tr("A list of the students, as CSV"));
  parser.single_option("--gradebook", "FILE", gradebook, gradebook_help);
}

std::optional<fs::path> set_of_assignment(const std::string& assignment) {
  if (!is_assignment_file(assignment)) return std::nullopt;
  return set_at_or_above(resolve(assignment).parent_path());
}

Catalog catalog_for_assignment(const std::string& assignment, const Invocation& invocation) {
  if (!invocation.shared.settings.set.empty()) return invocation.catalog();
  return invocation.catalog_of(set_of_assignment(assignment));
}

Assignment open_assignment(const std::string& name, const Catalog& catalog,
                           const Invocation& invocation, const LimitFlags& limits,
                           const JudgingFlags& judging) {
  Assignment assignment = read_assignment(
      name, {catalog, [&](const std::optional<fs::path>& set) { return invocation.config(set); }});
  for (Task& task : assignment.tasks) {
    limits.apply_to(task.problem);
    judging.apply_to(task.problem);
    task.problem = invocation.open({std::move(task.problem), task.set}).problem;
  }
  return assignment;
}

ClassList read_class_list(const Sheet* gradebook, const std::string& roster,
                          const Encoding& encoding, const std::string& zone) {
  ClassList list;
  const auto students_in = [&](const Sheet& sheet) {
    const StudentColumns columns = student_columns(sheet);
    list.columns_read.push_back(verbatim(sheet.file().filename().string() + ": ") +
                                describe(columns, sheet));
    return people_in(sheet, columns, zone);
  };
  if (gradebook != nullptr) list.roster = Roster(students_in(*gradebook));
  if (!roster.empty()) list.roster.merge(students_in(read_student_sheet(roster, encoding)));
  return list;
}

TaskContexts::TaskContexts(const Invocation& invocation, const Assignment& assignment,
                           std::vector<fs::path> secrets)
    : invocation_(invocation), secrets_(std::move(secrets)) {
  for (const Task& task : assignment.tasks)
    secrets_.push_back(task.set.value_or(task.problem.folder));
}

Workshop& TaskContexts::workshop_of(const Task& task) {
  return contexts_.try_emplace(task.problem.folder, invocation_, task.config, secrets_)
      .first->second.workshop;
}

void TaskContexts::settle(Assignment& assignment) {
  for (Task& task : assignment.tasks) {
    if (task.problem.time_rule) invocation_.settle(task.problem, workshop_of(task));
  }
}

}  // namespace grader
