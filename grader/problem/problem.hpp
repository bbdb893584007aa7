#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"
#include "compare/compare.hpp"
#include "config/config.hpp"
#include "language/signature.hpp"

namespace grader {

/// A program that belongs to a problem: a generator or a solution.
struct Tool {
  fs::path source;
  std::vector<fs::path> header_folders;  ///< their headers can be included; the first one wins
};

struct GeneratedInput {
  Tool generator;
  Strings arguments;
};

/// A path is kept as text, in a fifth of the memory, since a problem may have thousands.
struct StoredInput {
  std::string path;
};

struct LiteralInput {
  std::string text;
};

struct Test {
  std::string name;
  bool sample = false;
  std::variant<StoredInput, LiteralInput, GeneratedInput> input;
  std::optional<std::string> answer;  ///< a path; without one, the reference solution makes it
};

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

  Comparison comparison;
  std::optional<Signature> signature;
  std::optional<Tool> reference;
  std::optional<Tool> brute_force;
  std::vector<Test> tests;  ///< in judging order, samples first

  std::map<Locale, fs::path> statements;
  std::map<Locale, fs::path> editorials;
  std::vector<fs::path> starters;  ///< at most one for each language, told by its extension

  Limits limits(const Config& config) const;

  /// Sets how outputs are compared. A function's result is always compared as a value, so there
  /// only the tolerance counts.
  void compare_by(Comparison chosen);
};

}  // namespace grader
