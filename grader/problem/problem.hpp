#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"
#include "compare/compare.hpp"
#include "config/config.hpp"
#include "input/style.hpp"
#include "languages/signature.hpp"
#include "problem/example.hpp"
#include "problem/scoring.hpp"
#include "sandbox/filter.hpp"

namespace grader {

struct GeneratedInput {
  Tool generator;
  Strings arguments;  ///< `{seed}` in them stands for `seed`
  int seed = 1;
  Strings files{};  ///< it writes the input to one of these, and not to standard output

  bool is_seeded() const;
  Strings expanded() const;
};

/// A path is kept as text, in a fifth of the memory, since a problem may have thousands.
struct StoredInput {
  std::string path;
};

struct LiteralInput {
  std::string text;
};

/// Made from a description: the problem's, or a subtask's narrower one.
struct DescribedInput {
  std::shared_ptr<const input::Description> description;
  std::shared_ptr<const input::Style> style;
};

/// Paths by the names that a program knows them by.
using NamedFiles = std::map<std::string, fs::path>;

/// How a package has some of its tests run, checked and scored.
struct TestRules {
  Strings arguments{};                                   ///< for the submission
  NamedFiles files{};                                    ///< in its working folder
  std::map<std::string, Strings> validator_arguments{};  ///< by its name; under "" for any other
  Strings checker_arguments{};
  std::optional<Comparison> comparison{};
  double points = 0;  ///< if it is accepted
  double points_if_rejected = 0;
  Award award = Award::ignored;

  /// Equal only for rules that run and judge alike.
  std::string digest() const;
};

struct Test {
  std::string name;
  bool sample = false;
  std::variant<StoredInput, LiteralInput, GeneratedInput, DescribedInput> input;
  std::optional<std::string> answer;  ///< a path; without one, the reference solution makes it
  std::size_t subtask = 0;            ///< an index into Problem::subtasks, if there are any
  std::shared_ptr<const TestRules> own_rules{};

  const TestRules& rules() const;
};

/// A group of tests. It scores nothing unless all of the subtasks that it needs have passed.
struct Subtask {
  std::string name;
  double points = 0;                                        ///< the most; it may be infinite
  std::vector<std::size_t> needs{};                         ///< in no cycle
  std::shared_ptr<const input::Description> description{};  ///< null unless it narrows the input
  std::vector<Message> constraints{};                       ///< what it narrows
  Tally tally{};
  std::optional<std::size_t> parent{};  ///< the subtask that it lies in
  bool counts = true;                   ///< towards that one's result, or the problem's
  bool listed = true;                   ///< in reports
};

/// A program that decides whether an input is valid.
struct Validator {
  enum class Protocol {
    lenient,  ///< it accepts with 0 or 42
    icpc,     ///< with 42 alone
  };

  Tool tool;
  Protocol protocol = Protocol::lenient;
};

/// A program that decides whether an output is right, or that talks with the submission.
struct Checker {
  enum class Protocol { icpc, testlib };

  Tool tool;
  Protocol protocol = Protocol::icpc;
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

/// How the judges that a package was made for run programs.
struct Conventions {
  struct Allowances {
    std::optional<Allowance<Duration>> time;
    std::optional<Allowance<Bytes>> memory;
  };

  bool allowances = true;                              ///< for slower languages
  std::map<std::string, Allowances> own_allowances{};  ///< by language, in place of the usual ones
  bool prefers_pypy = false;
  bool keeps_data_files = false;
  bool answers_are_logs = false;         ///< of the interactor, from its talk with the reference
  bool checker_wants_trimmed = false;    ///< the output and the answer, without trailing blanks
  bool output_limit_comes_last = false;  ///< a program runs on past it, and may fail otherwise
  Policy policy = Policy::program;
  std::string input_file{};  ///< a submission reads this, and not standard input
  std::string output_file{};
  int passes = 1;       ///< the most times that the checker may have a submission run on one test
  Strings languages{};  ///< by their ICPC codes; empty for all
  std::optional<Bytes> source_limit{};
  std::optional<Bytes> disk_limit{};
  std::optional<int> processes{};
  std::optional<Duration> compiler_time{};
  std::optional<Bytes> compiler_memory{};
  Bytes compiler_disk{};  ///< at least
  std::optional<Duration> checker_time{};
  std::optional<Bytes> checker_memory{};
  std::optional<Bytes> checker_output{};

  /// Sets the two files, of which either may be empty, and the policy that they need.
  void use_files(const std::string& input, const std::string& output);
};

enum class Format { native, plain, icpc, polygon, testcase_ac };

/// `native`, `plain`, `icpc`, `polygon` or `testcase.ac`.
std::string to_string(Format format);

/// How much a report may tell. Each level includes those before it.
enum class Reveal { verdict, samples, counterexample, everything };

/// In that order.
Strings reveal_names();

/// What every reader of a problem format yields. Judging does not know where one came from.
struct Problem {
  std::string id;
  Message title;
  Strings aliases;
  std::string source;  ///< credit to where the exercise comes from
  fs::path folder;
  Format format = Format::native;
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
  std::optional<Signature> signature;
  std::optional<Tool> reference;
  std::optional<Tool> brute_force;
  std::shared_ptr<const input::Description> description;
  std::vector<Validator> validators;
  bool lacks_a_validator = false;          ///< one was skipped, so the others do not say it all
  std::vector<GeneratedInput> generators;  ///< for new inputs, besides the tests' own
  std::optional<Checker> checker;          ///< takes the place of `comparison`
  std::vector<Checker> further_checkers;   ///< each must accept too
  std::optional<Checker> interactor;
  std::map<std::string, NamedFiles> included;  ///< in submissions, by ICPC code or `default`
  std::shared_ptr<const Constants> constants;
  Tally tally{Tally::Score::sum, Tally::Passes::every, false};  ///< of the outermost subtasks
  double best_score = 100;                                      ///< infinite if there is none
  std::vector<Subtask> subtasks;
  std::vector<Test> tests;  ///< in judging order: samples, and then subtask by subtask
  std::vector<ExampleSubmission> submissions;
  std::vector<SelfTest> self_tests;

  std::map<Locale, fs::path> statements;
  std::map<Locale, fs::path> editorials;
  std::vector<fs::path> starters;  ///< at most one for each language, told by its extension

  Limits limits(const Config& config) const;

  /// `config` with the conventions.
  Config settings(Config config) const;

  /// Whether an output for a new input can be judged.
  bool has_answers() const { return (reference || interactor) && conventions.passes == 1; }

  bool is_scored() const;
  bool awaits_time_limit() const { return time_rule && !time_limit; }
  const Comparison& comparison_under(const TestRules& rules) const;

  /// `message` with files called as the user knows them, which differs for an archive's.
  Message as_known(const Message& message) const;

  const Encoding& encoding_of_test(const fs::path& file) const {
    return test_encodings.contains(file) ? test_encodings.at(file) : encoding;
  }

  /// `standard`, `function`, `checker` or `interactive`.
  std::string kind() const;

  /// Sets how outputs are compared. A function's result is always compared as a value, so there
  /// only the tolerance counts.
  void compare_by(Comparison chosen);
};

}  // namespace grader
