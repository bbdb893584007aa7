#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judging/judge/diagnosis.hpp"
#include "judging/judge/explanation.hpp"

namespace grader {

struct TestResult {
  std::string name;
  Verdict verdict = Verdict::skipped;
  Duration time{};
  Bytes memory;
  Message message;
  int runs = 0;  ///< more than one if it was repeated alone
  bool borderline = false;
  bool memory_approximate = false;
  std::optional<double> points{};  ///< if its checker gave some
  std::string remark{};            ///< its checker's words for the judges, which no report shows
  bool is_only_spacing = false;    ///< it is WA, and would be right but for its whitespace

  // Of a unit test, whose `points` are then all of its worth or none:
  std::optional<double> worth{};
  bool is_hidden = false;
  std::string file{};  ///< the student's own file and line at which it failed, if known
  int line = 0;
};

/// What went in and came out on the first test that failed.
struct Failure {
  Excerpt input;
  Excerpt expected;
  Excerpt actual;
  std::string errors;  ///< the program's standard error
  bool read_input = false;
  bool interactive = false;  ///< so there is no output to show
  Outcome outcome = Outcome::finished;
  Blob output = Blob::of("");  ///< all of `actual`
  int exit_code = 0;           ///< 0 also if a signal ended it
};

struct SubtaskResult {
  std::string name;
  double points = 0;                   ///< that it is worth; it may be infinite
  Verdict verdict = Verdict::skipped;  ///< skipped if it needs one that failed, or did not run
  double score = 0;
};

/// What an Accepted rests on.
struct Coverage {
  int tests = 0;
  bool samples_only = false;
  std::optional<bool> full_size;  ///< a test comes near the stated bounds; empty if nothing tells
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
  double points = 0;                       ///< that they make together
  double best_points = 0;                  ///< and could; it may be infinite
  std::optional<std::size_t> failed_test;  ///< the one whose run decided a rejection
  std::optional<Failure> failure;          ///< on that test, if it is revealed
  std::optional<Explanation> explanation;
  std::string wrong_output;  ///< a digest of what that test got, if it is WA; for no student's eyes
  std::optional<Coverage> coverage{};
  std::vector<Warning> warnings{};
  std::optional<Diagnosis> diagnosis{};

  /// Whether each test has points of its own.
  bool has_unit_tests() const { return !tests.empty() && tests.front().worth.has_value(); }

  /// Null if there is none.
  const Counterexample* counterexample() const;

  /// Whether its explanation ran out of time before it found a counterexample, a crash or a growth.
  bool lacks_cause() const;

  /// With the explanation's, and those on a borderline time and on weak coverage.
  std::vector<Message> all_notes() const;

  /// Empty for JE, which must never count as a zero.
  std::optional<double> score() const;
  double max_score() const;
  Duration time() const;
  Bytes memory() const;
  bool memory_approximate() const;
};

}  // namespace grader
