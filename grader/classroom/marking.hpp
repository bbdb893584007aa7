#pragma once

#include "classroom/attempts.hpp"
#include "classroom/class_report.hpp"

namespace grader {

/// Answers that turn out not to count go to the report's lists.
Grade grade_of(const Case& student, const std::map<const Answer*, Summary>& summaries,
               ClassReport& report);

}  // namespace grader
