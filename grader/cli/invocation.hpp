#pragma once

#include <stop_token>

#include "cli/interruption.hpp"
#include "cli/parser.hpp"
#include "cli/terminal.hpp"
#include "languages/workshop.hpp"
#include "problems/formats/catalog.hpp"
#include "reports/json.hpp"
#include "reports/text.hpp"

namespace grader {

ExitStatus exit_status_of(Verdict verdict);

/// Says why a command could not give its report.
void report_failure(const Message& message, Locale locale, const std::string& format);

struct OpenProblem {
  Problem problem;
  std::optional<fs::path> set;
  Config config;  ///< with the problem's conventions
};

/// What every command starts from.
struct Invocation {
  SharedFlags shared;
  Locale locale;
  const Log& log;
  std::stop_token stop;
  Interruption& interruption;

  Catalog catalog() const;

  /// As if `--set` had named it.
  Catalog catalog_of(const std::optional<fs::path>& set) const;

  /// By the flag, the user's own settings, and the locale.
  EncodingChoice encodings() const;

  /// The defaults, then the configuration of `set`, then the user's.
  Config config(const std::optional<fs::path>& set) const;

  /// Makes a problem ready to be judged. `open` also warns of the parts that are skipped.
  OpenProblem open_quietly(FoundProblem found) const;
  OpenProblem open(FoundProblem found) const;
  OpenProblem open_named(const std::string& name) const { return open(find(name)); }

  /// Whether it is the path of a source file.
  bool is_source(const std::string& name) const;

  /// As Catalog::find, but the name may also be a statement's file, or a source whose problem can
  /// be found.
  FoundProblem find(const std::string& name) const;

  /// Derives its time limit, if it awaits one.
  void settle(Problem& problem, Workshop& workshop) const;

  /// Without any secrets.
  SandboxSettings sandbox_settings(const Config& config) const;

  /// One of the problem's own examples is read as the problem describes it.
  Submission submission(const SourceFlags& sources, const Config& config,
                        const Problem& problem) const;

  /// All of it, read as a test's input is. Waiting for it can be interrupted.
  Blob standard_input(Bytes limit, const Encoding& encoding) const;

  int jobs() const;

  /// For a long job, whose steps show on `status` after `title`.
  Work work(const StatusLine& status, const std::string& title) const;
  bool wants_json() const { return shared.output.format == "json"; }

  /// Prints `view` in the format asked for.
  template <typename View>
  void report(const View& view) const {
    if (wants_json()) {
      print(to_json(view, locale));
    } else {
      print_text(to_text(view, style_for(STDOUT_FILENO, locale)));
    }
  }
};

/// The parts that build and run programs, put together.
struct JudgingContext {
  /// `secrets` are folders that submissions must not see, besides the cache and the problem sets.
  JudgingContext(const Invocation& invocation, Config settings, std::vector<fs::path> secrets = {});

  Config config;
  Cache cache;
  Sandbox sandbox;
  Workshop workshop;
};

CacheView describe_cache(const Cache& cache);

/// Tries writing to the cache, and then describes it.
CacheView probe_cache(const Cache& cache);

}  // namespace grader
