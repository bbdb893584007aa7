#pragma once

#include "problems/model/conventions.hpp"
#include "problems/model/example.hpp"
#include "problems/model/kind.hpp"
#include "problems/model/test.hpp"

namespace grader {

/// A program that decides whether an input is valid.
struct Validator {
  enum class Protocol {
    lenient,  ///< it accepts with 0 or 42
    icpc,     ///< with 42 alone
  };

  Tool tool;
  Protocol protocol = Protocol::lenient;
};

/// A package's trial of its own validators or, with an output, of its checker.
struct SelfTest {
  Test test;
  std::optional<fs::path> output;
  bool must_pass = false;
};

/// The time limit is the least multiple of `step` that is `factor` times the slowest run that the
/// submissions' demands bound it by.
struct TimeRule {
  double factor = 1;
  Duration step{};
  std::optional<Duration> fallback{};  ///< where there is no such run
};

/// How far from the time limit a package wants its submissions, as factors.
struct TimeMargins {
  double accepted = 1;
  double too_slow = 1;
};

enum class Format { native, plain, icpc, polygon, testcase_ac };

inline NameTable<Format> name_table(Format) {
  using enum Format;
  return {{native, "native"},
          {plain, "plain"},
          {icpc, "icpc"},
          {polygon, "polygon"},
          {testcase_ac, "testcase.ac"}};
}

/// What follows from where a problem came from. Its reader says, so that nothing else asks
/// `format`.
struct ProblemOrigin {
  /// It was not written for this grader. What it holds is taken as it is: a program in an unknown
  /// language is skipped, and what only its author could mend does not fail `verify`.
  bool is_imported = true;
  bool is_package = true;  ///< it may come from anyone, so no link may lead out of its folder
  fs::path attachments{};  ///< its folder of files for students, from its own, if it may have one
  fs::path added_tests{};  ///< likewise the folder that takes new tests
  bool lacks_official_tests = false;  ///< its tests are what a learner or a volunteer had at hand
};

/// How much a report may tell. Each level includes those before it.
enum class Reveal { verdict, samples, counterexample, everything };

inline NameTable<Reveal> name_table(Reveal) {
  using enum Reveal;
  return {{verdict, "verdict"},
          {samples, "samples"},
          {counterexample, "counterexample"},
          {everything, "everything"}};
}

/// Which outputs are right, where no checker says.
enum class RightAnswers {
  one,
  any_order,  ///< the answer's items may come in any order
  several,    ///< so an output that differs from the answer may still be right
};

inline NameTable<RightAnswers> name_table(RightAnswers) {
  using enum RightAnswers;
  return {{one, "one"}, {any_order, "any-order"}, {several, "several"}};
}

/// What every reader of a problem format yields. Judging does not know where one came from.
struct Problem {
  std::string id;
  Message title;
  Strings aliases;
  std::string source;  ///< credit to where the exercise comes from
  fs::path folder;
  Format format = Format::native;  ///< for reports, and for the writer of the same format
  ProblemOrigin origin{.is_imported = false, .is_package = false, .added_tests = "tests"};
  std::shared_ptr<const fs::path> archive;  ///< that `folder` was unpacked from, and goes with
  std::vector<Message> skipped;             ///< what the reader passed over, as warnings
  Conventions conventions;
  Encoding encoding;                            ///< for its files, and for what is submitted to it
  std::map<fs::path, Encoding> test_encodings;  ///< of the test files that have another

  // The configuration supplies any limit that is not stated.
  std::optional<Duration> time_limit;
  std::optional<TimeRule> time_rule;  ///< gives the time limit where there is none
  std::optional<TimeMargins> time_margins;
  std::optional<Bytes> memory_limit;
  std::optional<Bytes> output_limit;

  Reveal reveal = Reveal::everything;
  Comparison comparison;
  RightAnswers right_answers = RightAnswers::one;
  ProblemKind kind;
  bool lacks_interactor = false;  ///< it is interactive, but came without one, and cannot be judged
  std::optional<Tool> reference;
  std::optional<Tool> brute_force;
  std::shared_ptr<const input::Description> description;
  std::vector<Validator> validators;
  bool lacks_a_validator = false;              ///< one was skipped, so the others do not say it all
  std::vector<GeneratedInput> generators;      ///< for new inputs, besides the tests' own
  std::optional<Checker> checker;              ///< takes the place of `comparison`
  std::vector<Checker> further_checkers;       ///< each must accept too
  std::map<std::string, NamedFiles> included;  ///< in submissions, by ICPC code or `default`
  Strings submit;       ///< names or patterns of the files to hand in; empty for any
  NamedFiles provided;  ///< in submissions too, in place of any of the same name
  std::string start;    ///< the provided file that starts a program, if the problem says
  std::optional<MakeRule> make;
  Strings libraries;
  bool checks_leaks = false;
  std::shared_ptr<const Constants> constants;
  Tally tally{Tally::Score::sum, Tally::Passes::every, false};  ///< of the outermost subtasks
  double best_score = 100;                                      ///< infinite if there is none
  std::vector<Subtask> subtasks;
  std::vector<Test> tests;  ///< in judging order: samples, and then subtask by subtask
  /// For new inputs, if the problem says. They tell of no hidden test.
  std::shared_ptr<const TestRules> usual_rules;
  std::vector<ExampleSubmission> submissions;
  std::vector<SelfTest> self_tests;

  std::map<Locale, fs::path> statements;
  std::string brought_statement;  ///< in Markdown, from beside a learner's source
  std::map<Locale, fs::path> editorials;
  std::vector<fs::path> starters;  ///< at most one for each language, told by its extension

  bool is_function() const { return std::holds_alternative<FunctionProblem>(kind); }
  bool is_interactive() const { return std::holds_alternative<InteractiveProblem>(kind); }

  /// Null unless a test framework runs it.
  const FrameworkSettings* framework() const;

  /// Empty unless it is a function.
  std::optional<Signature> signature() const;

  /// Only if it is interactive.
  const Checker& interactor() const { return std::get<InteractiveProblem>(kind).interactor; }

  /// Whether it is interactive, and its answers come from a talk with the reference.
  bool answers_are_logs() const;

  /// The interactor and every checker.
  std::vector<const Checker*> checkers() const;

  Limits limits(const Config& config) const;

  /// `config` with the conventions.
  Config settings(Config config) const;

  /// Whether an output for a new input can be judged.
  bool has_answers() const { return (reference || is_interactive()) && conventions.passes == 1; }

  bool is_scored() const;
  bool awaits_time_limit() const { return time_rule && !time_limit; }
  const Comparison& comparison_under(const TestRules& rules) const;

  /// `message` with files called as the user knows them, which differs for an archive's.
  Message as_known(const Message& message) const;

  const Encoding& encoding_of_test(const fs::path& file) const {
    return test_encodings.contains(file) ? test_encodings.at(file) : encoding;
  }

  /// Such as `standard`, `function` or `unit-tests`.
  std::string kind_name() const;

  /// Sets how outputs are compared. A function's result is always compared as a value, so there
  /// only the tolerance counts.
  void compare_by(Comparison chosen);
};

}  // namespace grader
