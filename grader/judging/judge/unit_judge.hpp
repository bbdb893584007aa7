#pragma once

#include "judging/judge/judge.hpp"
#include "judging/unit/suite_run.hpp"

namespace grader {

// The part of `judge` for the problems that a framework runs. Each fills in the tests, the points
// and the verdict, and throws JudgeError for a fault of the judge or the problem.

void judge_by_unit_tests(Result& result, TestSet& set, const Submission& submission,
                         const JudgeOptions& options, const std::stop_token& stop);

void judge_student_tests(Result& result, TestSet& set, const Submission& submission,
                         const std::stop_token& stop);

// What they share:

/// Gives a row the verdict and the usage of that result, and all of its worth or none.
void record_case(TestResult& row, const unit::CaseResult& found);

/// Sets the points and the verdict from the rows.
void add_up_rows(Result& result);

}  // namespace grader
