#pragma once

// What students try out before they submit: drafts, and runs on their own input.

#include "server/store/jobs.hpp"

namespace grader::server {

template <>
struct Names<Locale> {
  static Strings all() { return {"en", "ko"}; }
};

struct Draft {
  std::string language;
  std::string source;
  std::int64_t edited_ms = 0;  ///< when it was typed, since 1970

  void read(Row& row) { row.read(language, source, edited_ms); }
};

struct OwnRun {
  Id user = 0;
  std::string problem;
  Locale locale = Locale::en;
  std::string result;  ///< JSON, or empty until it has run
  std::string language;
  std::string program;
  std::string input;
  std::optional<std::string> expected{};  ///< the output, if its user knows it

  void read(Row& row) {
    row.read(user, problem, locale, result, language, program, input, expected);
  }
};

/// One for each language, the latest first.
std::vector<Draft> drafts_of(Sql& sql, Id user, const std::string& problem);

/// Returns false, and saves nothing, if the one that is there was typed later.
bool save_draft(Sql& sql, Id user, const std::string& problem, const Draft& draft);

/// Queues it, and forgets all but that user's latest few.
Id add_run(Sql& sql, const OwnRun& run);
std::optional<OwnRun> find_run(Sql& sql, Id id);
bool commit_run(Sql& sql, const Job& job, const std::string& result);

}  // namespace grader::server
