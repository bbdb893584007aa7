#include "course/grading/class_files.hpp"

namespace grader {

ClassFiles::ClassFiles(const ClassSources& sources, const std::vector<Task>& tasks,
                       const Config& config, const Catalog& catalog, const Roster& roster)
    : download(
          sources.submissions,
          [&config](const std::string& name) { return is_worth_reading(name, config); }, config,
          sources.avoid) {
  ProblemNames names;
  for (const Task& task : tasks) names.add(task.problem, task.names);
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
