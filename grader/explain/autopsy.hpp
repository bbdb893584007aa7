#pragma once

#include "explain/sanitizer_report.hpp"
#include "explain/trace.hpp"
#include "testset/test_set.hpp"

namespace grader {

/// A C or C++ submission, built again with sanitizers to find its undefined behaviour.
class Autopsy {
 public:
  Autopsy(TestSet& tests, const Submission& submission, const Language& language)
      : tests_(tests), submission_(submission), language_(language) {}

  /// Returns whether that works on this machine.
  bool build(const std::stop_token& stop);

  /// The fault on this input that best accounts for how the real program ended.
  std::optional<Crash> examine(const TestData& data, Outcome outcome, Duration time,
                               const std::stop_token& stop);

 private:
  bool build_as(const Language& language, bool spread, const std::stop_token& stop);
  std::optional<Crash> crash_for(const Report& report) const;

  TestSet& tests_;
  const Submission& submission_;
  const Language& language_;
  std::vector<Language> languages_;
  std::vector<Spread> spreads_;  ///< of each file
  std::optional<Program> program_;
};

}  // namespace grader
