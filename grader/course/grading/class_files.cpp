#include "course/grading/class_files.hpp"

#include "problems/model/handed_in.hpp"

namespace grader {
namespace {

/// Of a file that is no source. A learning system may have changed all of a name but its end.
bool may_be_submitted(const fs::path& name, const std::vector<Task>& tasks) {
  const auto is_alike = [&](const fs::path& entry) {
    const std::string ending = lower_case(entry.extension().string());
    return ending == lower_case(name.extension().string()) ||
           contains_any(ending.empty() ? entry.filename().string() : ending, {"*", "?"}) ||
           contains(lower_case(name.string()), lower_case(entry.filename().string()));
  };
  return archive_ending(name.string()) == 0 && std::ranges::any_of(tasks, [&](const Task& task) {
           return std::ranges::any_of(task.problem.submit, is_alike);
         });
}

}  // namespace

ClassFiles::ClassFiles(const ClassSources& sources, const std::vector<Task>& tasks,
                       const Config& config, const Catalog& catalog, const Roster& roster)
    : download(
          sources.submissions,
          [&config, &tasks](const std::string& name) {
            return is_worth_reading(name, config) || may_be_submitted(name, tasks);
          },
          config, sources.avoid) {
  ProblemNames names;
  for (const Task& task : tasks) {
    if (!task.problem.submit.empty() && language_for(task.problem, config) == nullptr)
      throw InputError(tr("'submit' of {} names no source file", task.problem.id));
    names.add(task.problem, task.names);
  }
  if (tasks.empty()) names.take_any();
  std::vector<Message> unreadable;
  for (const FoundProblem& other :
       tasks.empty() ? std::vector<FoundProblem>{} : catalog.all(unreadable))
    names.add_other(other.problem);
  intake = take_in({{download, names, config, sources.chosen},
                    roster,
                    sources.only_student,
                    sources.owners,
                    sources.teams});
}

}  // namespace grader
