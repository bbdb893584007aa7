#pragma once

#include <map>
#include <memory>
#include <optional>
#include <variant>

#include "problems/compare/compare.hpp"
#include "problems/input/generation/style.hpp"
#include "problems/model/scoring.hpp"
#include "problems/model/tool.hpp"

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
  Strings written{};  ///< files that the program must write, which are compared as its output is
  NamedFiles expected{};  ///< those of them that are stored; the reference writes the others
  double full_marks = 1;  ///< for Award::share

  /// Equal only for rules that run and judge alike.
  std::string digest() const;
  /// Whether a program meets the test by standard input and output alone.
  bool is_plain() const { return arguments.empty() && files.empty() && written.empty(); }
  /// Equal only for rules that run alike. Empty if they are plain.
  std::string run_digest() const;
};

/// As a shell splits a command, with quotes and backslashes, but it expands nothing. Throws
/// InputError.
Strings split_arguments(std::string_view text);

/// The words as one would type them to a shell, or write them in NAME.args.
std::string shell_words(const Strings& words);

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

}  // namespace grader
