#pragma once

// How a solution, a checker and an interactor are each started on a test.

#include "problems/testset/test_set.hpp"

namespace grader {

/// The file in which a testlib interactor leaves its account for the checker.
constexpr const char* interactor_log = "log";

/// `returned` of the result is its answer, wherever the problem has it written. See also
/// written.hpp.
RunResult run_on(TestSet& tests, const Program& program, const TestData& data,
                 const RunLimits& limits, Timing timing, const std::stop_token& stop);

/// `returned` of the result is its feedback folder, which starts with the files of `feedback`.
RunResult run_checker(TestSet& tests, const Checker& checker, const TestData& data,
                      const Blob& output, const Files& feedback, const std::stop_token& stop);

struct Talk {
  RunLimits limits;  ///< of the solution
  Timing timing{};
  Files feedback{};
};

/// Runs a solution with the interactor, as Sandbox::converse does.
RunResult converse(TestSet& tests, const Program& program, const TestData& data, const Talk& talk,
                   const std::function<bool(const RunResult&)>& is_final,
                   const std::stop_token& stop);

}  // namespace grader
