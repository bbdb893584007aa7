#pragma once

// Runs on a user's own input, which give no verdict.

#include "server/store/jobs.hpp"

namespace grader::server {

struct RunRecord {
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

/// Queues it, and forgets all but that user's latest few.
Id add_run(Sql& sql, const RunRecord& run);
std::optional<RunRecord> find_run(Sql& sql, Id id);
bool commit_run(Sql& sql, const Job& job, const std::string& result);

}  // namespace grader::server
