#include "server/store/executions.hpp"

namespace grader::server {
namespace {

/// For a row's other columns, and its place in the indexes.
constexpr std::size_t row_overhead = 256;

std::string executions_where(const std::string& condition) {
  return "SELECT e.id, token, created_at, finished_at, COALESCE(j.running, 0), callback, "
         "callback_tries, attributes, result FROM executions e "
         "LEFT JOIN jobs j ON j.subject = e.id AND j.kind = 'execute' WHERE " +
         condition;
}

}  // namespace

Backlog backlog_of(Sql& sql, Id client) {
  sql.run(sql.locking("SELECT id FROM users WHERE id = $1"), {client});
  return sql
      .one<Backlog>(
          "SELECT COUNT(*), CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM executions "
          "WHERE user_id = $1 AND finished_at IS NULL",
          {client})
      .value();
}

void add_execution(Sql& sql, Id client, const NewExecution& execution) {
  const auto& [token, needs, record, attributes, callback] = execution;
  const Id id = sql.number(
      "INSERT INTO executions (token, user_id, needs, size, created_at, callback, attributes, "
      "execution, result) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, '') RETURNING id",
      {token, client, needs, row_overhead + record.size() + attributes.size(), now(), callback,
       attributes, record});
  enqueue(sql, JobKind::execute, client, id);
}

std::optional<ExecutionRecord> find_execution(Sql& sql, Id client, const std::string& token) {
  return sql.one<ExecutionRecord>(executions_where("token = $1 AND e.user_id = $2"),
                                  {token, client});
}

std::string waiting_execution(Sql& sql, Id id) {
  return sql.one<std::string>("SELECT execution FROM executions WHERE id = $1", {id}).value_or("");
}

bool commit_execution(Sql& sql, const Job& job, const std::string& result) {
  if (!finish_job(sql, job)) return false;
  sql.run(
      "UPDATE executions SET result = $2, execution = '', finished_at = $3, "
      "size = LENGTH(attributes) + CAST($4 AS BIGINT), "
      "callback_due = CASE WHEN callback <> '' THEN 0 END WHERE id = $1",
      {job.subject, result, now(), row_overhead + result.size()});
  return true;
}

void remove_execution(Sql& sql, Id id) {
  sql.run("DELETE FROM jobs WHERE subject = $1 AND kind = 'execute'", {id});
  sql.run("DELETE FROM executions WHERE id = $1", {id});
}

std::vector<ExecutionRecord> owed_callbacks(Sql& sql, std::int64_t most) {
  return sql.all<ExecutionRecord>(
      executions_where("callback_due <= $1 ORDER BY callback_due LIMIT $2"), {now(), most});
}

bool begin_callback(Sql& sql, const ExecutionRecord& record, std::optional<Moment> next) {
  return sql.run(
             "UPDATE executions SET callback_tries = callback_tries + 1, callback_due = $3 "
             "WHERE id = $1 AND callback_tries = $2",
             {record.id, record.callback_tries, next}) == 1;
}

void end_callbacks(Sql& sql, Id id) {
  sql.run("UPDATE executions SET callback_due = NULL WHERE id = $1", {id});
}

std::vector<Id> expired_executions(Sql& sql, Moment oldest, Bytes room) {
  return sql.all<Id>(
      "SELECT id FROM (SELECT id, finished_at, SUM(size) OVER (PARTITION BY user_id "
      "ORDER BY finished_at DESC, id DESC) - size AS newer FROM executions "
      "WHERE finished_at IS NOT NULL) sums WHERE finished_at < $1 OR newer > CAST($2 AS BIGINT) "
      "UNION ALL SELECT id FROM executions WHERE finished_at IS NULL AND created_at < $1",
      {oldest, room.count});
}

void put_client_file(Sql& sql, Id client, const std::string& name, std::string_view content,
                     Bytes room) {
  sql.run("DELETE FROM client_files WHERE user_id = $1 AND name = $2", {client, name});
  sql.run(
      "INSERT INTO client_files (user_id, name, size, created_at, content) "
      "VALUES ($1, $2, $3, $4, $5)",
      {client, name, row_overhead + content.size(), now(), SqlBlob{content}});
  sql.run(
      "DELETE FROM client_files WHERE id IN (SELECT id FROM (SELECT id, SUM(size) OVER "
      "(ORDER BY id DESC) - size AS newer FROM client_files WHERE user_id = $1) sums "
      "WHERE newer > CAST($2 AS BIGINT))",
      {client, room.count});
}

std::optional<std::string> client_file(Sql& sql, Id client, const std::string& name) {
  return sql.one<std::string>("SELECT content FROM client_files WHERE user_id = $1 AND name = $2",
                              {client, name});
}

void expire_client_files(Sql& sql, Moment oldest) {
  sql.run("DELETE FROM client_files WHERE created_at < $1", {oldest});
}

}  // namespace grader::server
