#pragma once

#include "judging/explain/mismatch.hpp"
#include "judging/judge/test_runner.hpp"

namespace grader {

/// How a run failed, without what depends on the input's values. A search keeps to one symptom, so
/// that it does not trade the mistake that it follows for another.
struct Symptom {
  Verdict verdict = Verdict::skipped;
  std::optional<Mismatch::Kind> mismatch{};  ///< of a WA, if it is known
  std::string crash{};                       ///< of an RTE, likewise: its exception or its signal

  auto operator<=>(const Symptom&) const = default;

  /// Whether the two agree in all that both know.
  bool admits(const Symptom& other) const;
};

Symptom symptom_of(TestSet& tests, const Submission& submission, const TestData& data,
                   const Trial& trial);

/// Whether the run failed by its exit code, and not by a signal or a limit.
bool chose_exit_code(const Trial& trial);

/// Of a WA. Empty if the outputs are too long to study.
std::optional<Mismatch> mismatch_in(TestSet& tests, const TestData& data, const Failure& failure);

}  // namespace grader
