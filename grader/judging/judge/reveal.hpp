#pragma once

#include "judging/judge/result.hpp"
#include "problems/model/problem.hpp"

namespace grader {

/// Whether a report may hold that test's data, or anything that a program made of it.
bool is_revealed(const Test& test, Reveal level);

/// What a hidden test is called, since a name such as `negative-weights` tells of its data.
/// `position` counts from 0 in judging order.
std::string numbered_name(std::size_t position);

/// Takes out of a test's result all that could tell of its data, unless that is revealed.
void conceal(TestResult& result, const Test& test, std::size_t position, Reveal level);

/// The row of a test that has not run.
TestResult not_run(const Test& test, std::size_t position, Reveal level);

/// The test that gave the verdict, or null.
const Test* failed_test(const Problem& problem, const Result& result);

}  // namespace grader
