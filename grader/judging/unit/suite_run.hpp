#pragma once

#include <set>

#include "judging/unit/suite.hpp"
#include "support/base/record.hpp"

namespace grader::unit {

struct TestCase {
  std::string id;  ///< the framework's
  std::string name;
  std::string scope;  ///< its class, if it has one
  std::string file;
};

void map_fields(Of<TestCase> auto& v, auto map) {
  map(v, Field{"id", v.id}, Field{"name", v.name}, Field{"scope", v.scope}, Field{"file", v.file});
}

/// What became of a test, or of a group of them before its tests could run.
struct CaseResult {
  TestCase test;
  bool passed = false;
  bool was_skipped = false;
  Outcome outcome = Outcome::finished;  ///< `failed` for an exception, and `finished` for a check
  Message message{};
  Strings trace{};
  Duration time{};
  Bytes memory{};
  bool memory_approximate = false;
  bool has_run = true;
};

struct RunPlan {
  /// If it is null, the run finds the tests out, and takes the harness at its word.
  const std::vector<TestCase>* expected = nullptr;
  std::set<std::string> left_out{};
  bool stops_at_failure = false;
  int most_limits = 10'000;  ///< how many times one test's time they may take together
};

/// What a framework's process is allowed, for each test.
RunLimits limits_for(Framework framework, const Language& language, const Limits& limits,
                     const Workshop& workshop);

/// Runs a suite that has been built, and starts it again after each test that ends its process.
/// There is one result for each test that is expected, in that order, unless it stops early.
std::vector<CaseResult> run_suite(const Suite& suite, const RunPlan& plan, const RunLimits& limits,
                                  Workshop& workshop, const std::stop_token& stop);

}  // namespace grader::unit
