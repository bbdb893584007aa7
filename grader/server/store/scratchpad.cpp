#include "server/store/scratchpad.hpp"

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

Id add_run(Sql& sql, const OwnRun& run) {
  sql.run(
      "DELETE FROM runs WHERE user_id = $1 AND result <> '' AND id NOT IN "
      "(SELECT id FROM runs WHERE user_id = $1 ORDER BY id DESC LIMIT 4)",
      {run.user});
  const Id id = sql.number(
      "INSERT INTO runs (user_id, problem, locale, created_at, result, language, program, input, "
      "expected) "
      "VALUES ($1, $2, $3, $4, '', $5, $6, $7, $8) RETURNING id",
      {run.user, run.problem, run.locale, now(), run.language, run.program, run.input,
       run.expected});
  enqueue(sql, JobKind::run, run.user, id);
  return id;
}

std::optional<OwnRun> find_run(Sql& sql, Id id) {
  return sql.one<OwnRun>(
      "SELECT user_id, problem, locale, result, language, program, input, expected FROM runs WHERE "
      "id = $1",
      {id});
}

bool commit_run(Sql& sql, const Job& job, const std::string& result) {
  if (!finish_job(sql, job)) return false;
  sql.run("UPDATE runs SET result = $2, program = '', input = '', expected = NULL WHERE id = $1",
          {job.subject, result});
  return true;
}

}  // namespace grader::server
