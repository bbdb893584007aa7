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

  void read(Row& row) { row.read(language, source); }
};

struct OwnRun {
  Id user = 0;
  std::string problem;
  Locale locale = Locale::en;
  std::string result;  ///< JSON, or empty until it has run
  std::string language;
  std::string program;
  std::string input;

  void read(Row& row) { row.read(user, problem, locale, result, language, program, input); }
};

/// One for each language, the latest first.
std::vector<Draft> drafts_of(Sql& sql, Id user, const std::string& problem);
void save_draft(Sql& sql, Id user, const std::string& problem, const Draft& draft);

/// Queues it, and forgets all but that user's latest few.
Id add_run(Sql& sql, const OwnRun& run);
std::optional<OwnRun> find_run(Sql& sql, Id id);
bool commit_run(Sql& sql, const Job& job, const std::string& result);

}  // namespace grader::server
