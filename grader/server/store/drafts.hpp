#pragma once

#include "server/store/sql.hpp"

namespace grader::server {

/// What a user has typed into a problem's editor.
struct Draft {
  std::string language;
  std::string source;
  std::int64_t edited_ms = 0;  ///< when it was typed, since 1970

  void read(Row& row) { row.read(language, source, edited_ms); }
};

/// One for each language, the latest first.
std::vector<Draft> drafts_of(Sql& sql, Id user, const std::string& problem);

/// Returns false, and saves nothing, if the one that is there was typed later.
bool save_draft(Sql& sql, Id user, const std::string& problem, const Draft& draft);

}  // namespace grader::server
