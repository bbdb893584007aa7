#pragma once

// The flags that several commands share, as they were typed. One that was not given is empty.

#include <optional>

#include "support/base/error.hpp"
#include "support/base/files.hpp"
#include "support/base/text.hpp"

namespace grader {

class Parser;
struct Problem;

struct OutputFlags {
  std::string format = "text";
  Strings reports;  ///< each is FORMAT=FILE
  std::string locale;
  bool verbose = false;
};

struct SettingsFlags {
  std::string set;
  std::string config;
  std::string encoding;

  /// The user's own configuration, if there is one.
  std::optional<fs::path> own_file() const;
};

struct SandboxFlags {
  std::string mode;
  std::string cgroups;
};

/// The flags that an Invocation itself acts on.
struct SharedFlags {
  OutputFlags output;
  SettingsFlags settings;
  SandboxFlags sandbox;
  std::string jobs;

  void check(const Strings& formats) const;
};

/// Every command gets these, after its own.
void declare_common(Parser& parser);

enum class SandboxUse { optional, required };
void declare_sandbox(Parser& parser, SandboxUse use = SandboxUse::optional);
void declare_jobs(Parser& parser);
void declare_problem(Parser& parser, std::string& problem);

/// The files of one submission.
struct SourceFlags {
  Strings files;
  std::string language;

  void declare(Parser& parser);
  std::vector<fs::path> paths() const { return {files.begin(), files.end()}; }
};

struct LimitFlags {
  std::string time;
  std::string memory;
  bool strict = false;

  void declare(Parser& parser);
  void apply_to(Problem& problem) const;
};

/// How outputs are judged, and how much is told of them.
struct JudgingFlags {
  std::string reveal;
  std::string compare;
  std::string tolerance;
  std::string file_io;

  /// Also declares `--jobs`, `--report` and the formats for CI.
  void declare(Parser& parser);
  void apply_to(Problem& problem) const;
};

/// Parses a flag's value, and names the flag if that fails.
template <typename Parse>
auto parse_flag(const char* name, const std::string& value, Parse parse) {
  try {
    return parse(value);
  } catch (const InputError& error) {
    throw InputError(tr("{}: {}", name, error.message()));
  }
}

}  // namespace grader
