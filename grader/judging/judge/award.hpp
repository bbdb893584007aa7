#pragma once

// The points that a checker gives a test. A breach of the test's rules throws JudgeError.

#include "problems/model/problem.hpp"

namespace grader {

/// From the score files in an ICPC checker's packed `feedback` folder.
std::optional<double> points_in_feedback(const Blob& feedback, bool accepted,
                                         const TestRules& rules);

/// Likewise for Award::share, from 0 to 1.
double share_in_feedback(const Blob& feedback, bool accepted, const TestRules& rules);

struct TestlibPoints {
  double points = 0;
  bool passes = false;
};

/// From what a testlib checker says, such as `points 12.5`. Empty if it speaks of no points.
std::optional<TestlibPoints> points_in_testlib(std::string_view said, const TestRules& rules);

}  // namespace grader
