#include "server/store/runs.hpp"

namespace grader::server {

Id add_run(Sql& sql, const RunRecord& run) {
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

std::optional<RunRecord> find_run(Sql& sql, Id id) {
  return sql.one<RunRecord>(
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
