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
#include "language/signature.hpp"

namespace grader {

/// A program that belongs to a problem: a generator, a solution, a validator or a checker.
struct Tool {
  fs::path source;
  std::vector<fs::path> header_folders;  ///< their headers can be included; the first one wins
};

struct GeneratedInput {
  Tool generator;
  Strings arguments;  ///< `{seed}` in them stands for `seed`
  int seed = 1;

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

struct Test {
  std::string name;
  bool sample = false;
  std::variant<StoredInput, LiteralInput, GeneratedInput, DescribedInput> input;
  std::optional<std::string> answer;  ///< a path; without one, the reference solution makes it
  std::size_t subtask = 0;            ///< an index into Problem::subtasks, if there are any
};

/// Its points are won by passing all of its tests, and all of the subtasks that it needs.
struct Subtask {
  std::string name;
  int points = 0;
  std::vector<std::size_t> needs;                         ///< earlier subtasks
  std::shared_ptr<const input::Description> description;  ///< null unless it narrows the input
  std::vector<Message> constraints;                       ///< what it narrows
};

/// A program that decides whether an output is right, or that talks with the submission.
struct Checker {
  enum class Protocol { icpc, testlib };

  Tool tool;
  Protocol protocol = Protocol::icpc;
};

/// A solution that comes with the problem, and what it is meant to get.
struct ExampleSubmission {
  fs::path path;
  std::string kind;  ///< its folder, such as `wrong_answer`
};

/// How much a report may tell. Each level includes those before it.
enum class Reveal { verdict, samples, counterexample, everything };

/// In that order.
Strings reveal_names();

/// What every reader of a problem format yields. Nothing that takes one knows where it came from.
struct Problem {
  std::string id;
  Message title;
  Strings aliases;
  std::string source;  ///< credit to where the exercise comes from
  fs::path folder;

  // The configuration supplies any limit that is not stated.
  std::optional<Duration> time_limit;
  std::optional<Bytes> memory_limit;
  std::optional<Bytes> output_limit;

  Reveal reveal = Reveal::everything;
  Comparison comparison;
  std::optional<Signature> signature;
  std::optional<Tool> reference;
  std::optional<Tool> brute_force;
  std::shared_ptr<const input::Description> description;
  std::optional<Tool> validator;
  std::optional<Checker> checker;  ///< takes the place of `comparison`
  std::optional<Checker> interactor;
  std::vector<Subtask> subtasks;
  std::vector<Test> tests;  ///< in judging order: samples, and then subtask by subtask
  std::vector<ExampleSubmission> submissions;

  std::map<Locale, fs::path> statements;
  std::map<Locale, fs::path> editorials;
  std::vector<fs::path> starters;  ///< at most one for each language, told by its extension

  Limits limits(const Config& config) const;

  /// Whether an output for a new input can be judged.
  bool has_answers() const { return reference || interactor; }

  /// `standard`, `function`, `checker` or `interactive`.
  std::string kind() const;

  /// Sets how outputs are compared. A function's result is always compared as a value, so there
  /// only the tolerance counts.
  void compare_by(Comparison chosen);
};

}  // namespace grader
