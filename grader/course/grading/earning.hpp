#pragma once

// From results to a problem's points, for `grade` and for the server.

#include "course/grading/attempt_rule.hpp"
#include "course/grading/class_report.hpp"

namespace grader {

/// Whether the task's points depend on tests after the first that fails.
inline bool needs_every_test(const Task& task) {
  return task.partial == PartialCredit::tests || task.whitespace_share > 0;
}

/// What one result is worth, before any override.
Mark mark_of_result(const Summary& summary, const Lateness& late, const Task& task);

/// Raises the mark of the best attempt to the sum of each subtask's best score among `attempts`,
/// each after its own late penalty. It is then as late as the latest that it draws on. Returns the
/// positions of those that raised it.
std::set<std::size_t> take_best_subtasks(Mark& best, const std::vector<Mark>& attempts,
                                         const Task& task);

/// Fills `less_late`.
void keep_less_late(Mark& best, const std::vector<Mark>& attempts, const Task& task,
                    const Assignment& assignment);

}  // namespace grader
