#pragma once

#include "judging/judge/result.hpp"
#include "support/base/record_names.hpp"

namespace grader {

struct Check {
  enum class Status { passed, warning, failed, skipped };

  std::string id;
  Status status = Status::passed;
  Message summary;
  std::vector<Message> details{};
};

inline NameTable<Check::Status> name_table(Check::Status) {
  using enum Check::Status;
  return {{passed, "passed"}, {warning, "warning"}, {failed, "failed"}, {skipped, "skipped"}};
}

/// One solution on every test.
struct SolutionRow {
  std::string name;
  std::string expected;  ///< a verdict, several with `|` between, `partial` or `rejected`
  Verdict verdict = Verdict::je;
  bool as_expected = false;
  double score = 0;
  Message message{};  ///< of the test that decided
  std::vector<TestResult> tests{};

  Duration time() const;
};

/// Times are in the problem's terms, before any language's allowance.
struct TimeAdvice {
  Duration current{};
  std::string slowest_accepted;
  Duration slowest_accepted_time{};  ///< as measured
  Duration least{};                  ///< the limit at which every accepted one has twice its time
  std::string fastest_too_slow;      ///< empty if there is none
  Duration fastest_too_slow_time{};
  bool cut_short = false;            ///< that one was stopped, and needs longer
  std::optional<Duration> proposed;  ///< empty if no limit parts the two with a margin
};

struct Verification {
  std::string problem;
  std::vector<Check> checks;
  std::vector<std::string> tests;
  std::vector<SolutionRow> solutions;
  std::optional<TimeAdvice> time;
  int runs_done = 0;
  int runs_reused = 0;

  bool passed() const;
};

}  // namespace grader
