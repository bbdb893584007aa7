#include "server/store/drafts.hpp"

namespace grader::server {

std::vector<Draft> drafts_of(Sql& sql, Id user, const std::string& problem) {
  return sql.all<Draft>(
      "SELECT language, source, edited_ms FROM drafts WHERE user_id = $1 AND problem = $2 ORDER BY "
      "saved DESC",
      {user, problem});
}

bool save_draft(Sql& sql, Id user, const std::string& problem, const Draft& draft) {
  const std::int64_t latest = sql.number(
      "SELECT MAX(saved) FROM drafts WHERE user_id = $1 AND problem = $2", {user, problem});
  return sql
      .one<std::int64_t>(
          "INSERT INTO drafts VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (user_id, problem, "
          "language) "
          "DO UPDATE SET saved = $4, source = $5, edited_ms = $6 WHERE drafts.edited_ms <= $6 "
          "RETURNING saved",
          {user, problem, draft.language, latest + 1, draft.source, draft.edited_ms})
      .has_value();
}

}  // namespace grader::server
