#pragma once

#include "course/grading/attempts.hpp"
#include "course/grading/earning.hpp"

namespace grader {

/// Adds a note on the mark's lateness, if it has any.
void explain_lateness(Mark& mark);

/// Sets the grade's total and standing from its marks and its rubric, unless the total was set by
/// hand. Work with an unmarked rubric line is held. With a rubric, the late penalty is taken from
/// the sum, which is rounded once. It also explains each mark's lateness, which costs nothing where
/// there is a score by hand.
void add_up(Grade& grade, bool zero_for_missing);

/// Answers that turn out not to count go to the report's lists.
Grade grade_of(const Case& student, const std::map<const Answer*, Summary>& summaries,
               ClassReport& report);

}  // namespace grader
