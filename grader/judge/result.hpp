#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/message.hpp"
#include "base/units.hpp"
#include "sandbox/outcome.hpp"

namespace grader {

enum class Verdict { ac, wa, tle, mle, ole, rte, ce, je, skipped };

/// `AC`, `WA`, … `SKIPPED`.
std::string to_string(Verdict verdict);
Message name_of(Verdict verdict);

/// AC stands for a run that finished, whatever it printed.
Verdict verdict_of(Outcome outcome);

struct TestResult {
  std::string name;
  Verdict verdict = Verdict::skipped;
  Duration time{};
  Bytes memory;
  Message message;
  int runs = 0;  ///< more than one if it was repeated alone
  bool borderline = false;
  bool memory_approximate = false;
};

/// The start of some text, safe to print.
struct Excerpt {
  std::string text;
  bool complete = true;
};

/// What went in and came out on the first test that failed.
struct Failure {
  std::size_t test = 0;  ///< index into Result::tests
  Excerpt input;
  Excerpt expected;
  Excerpt actual;
  std::string errors;  ///< the program's standard error
  bool read_input = false;
  bool interactive = false;  ///< so there is no output to show
};

struct SubtaskResult {
  std::string name;
  int points = 0;                      ///< that it is worth
  Verdict verdict = Verdict::skipped;  ///< skipped if it needs one that failed, or did not run
};

/// The outcome of judging one submission. Every report is a function of it.
struct Result {
  std::string problem;
  std::string file;  ///< the submission's first file
  std::string language;
  std::string language_name;
  std::string sandbox;  ///< empty if none could start
  std::string cgroups;  ///< likewise
  Verdict verdict = Verdict::je;
  Duration time_limit{};
  Bytes memory_limit;
  std::string compile_output;
  std::vector<Message> notes;
  std::vector<TestResult> tests;
  std::vector<SubtaskResult> subtasks;
  std::optional<Failure> failure;

  /// Empty for JE, which must never count as a zero.
  std::optional<int> score() const;
  int max_score() const;
  Duration time() const;
  Bytes memory() const;
  bool memory_approximate() const;
};

}  // namespace grader
