#pragma once

// When each answer came in, and which of a student's are in the running.

#include <stop_token>

#include "course/grading/attempt_rule.hpp"
#include "course/grading/overrides.hpp"
#include "course/handin/intake.hpp"

namespace grader {

struct Attempt {
  const Answer* answer = nullptr;
  std::optional<Moment> submitted;
  Lateness late;
  std::shared_ptr<const Attempt> whole{};  ///< for the answer's whole folder
};

/// A student, with all that the instructor has said of them.
struct Case {
  const Student* student = nullptr;
  std::optional<Moment> extended_deadline;
  std::vector<const Override*> overrides;
  std::vector<std::vector<Attempt>> contenders;  ///< for each task
  std::vector<const Case*> team{};               ///< all who share the work, or else just this one
};

/// The student's answers to that task which must be judged to know its mark. The rest go to
/// `passed_over`. Throws InputError for a time in a file's name that is none.
std::vector<Attempt> contenders_for(const Case& student, std::size_t task,
                                    const Assignment& assignment,
                                    std::vector<SetAside>& passed_over,
                                    const std::stop_token& stop);

}  // namespace grader
