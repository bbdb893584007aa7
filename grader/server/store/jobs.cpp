#include "server/store/jobs.hpp"

namespace grader::server {
namespace {

int priority_of(JobKind kind) {
  if (kind == JobKind::rejudge || kind == JobKind::diagnose) return 2;
  return kind == JobKind::explain || kind == JobKind::execute ? 1 : 0;
}

void insert_job(Sql& sql, JobKind kind, Id user, Id subject, bool is_prompt) {
  const int priority = priority_of(kind);
  // For MIN or MAX, PostgreSQL may read every job.
  const std::int64_t going_on =
      sql.number("SELECT turn FROM jobs WHERE priority = $1 ORDER BY turn LIMIT 1", {priority});
  const std::int64_t own_last = sql.number(
      "SELECT turn FROM jobs WHERE user_id = $1 AND priority = $2 ORDER BY turn DESC LIMIT 1",
      {user, priority});
  // Not the turn that is going on, which newcomers could otherwise prolong for ever.
  const std::int64_t turn = 1 + std::max(going_on, own_last);
  sql.run(
      "INSERT INTO jobs (kind, priority, turn, user_id, subject, prompt) "
      "VALUES ($1, $2, $3, $4, $5, $6)",
      {kind, priority, turn, user, subject, is_prompt});
}

}  // namespace

void Job::read(Row& row) {
  std::string lost;
  row.read(id, kind, user, subject, rejudge, attempt, priority, turn, is_running, needs, ticket,
           worker, started_ms, heard_ms, failed_on, lost);
  losses = split_words(lost);
}

void enqueue(Sql& sql, JobKind kind, Id user, Id subject) {
  insert_job(sql, kind, user, subject, /*is_prompt=*/false);
}

void enqueue_explanation(Sql& sql, const Job& judged) {
  const bool is_prompt =
      sql.number("SELECT 1 FROM jobs WHERE priority <= 1 AND running = 0 LIMIT 1") == 0;
  insert_job(sql, JobKind::explain, judged.user, judged.subject, is_prompt);
}

void enqueue_diagnosis(Sql& sql, Id submission) {
  const Id user = sql.number(
      "SELECT user_id FROM submissions WHERE id = $1 AND NOT EXISTS "
      "(SELECT 1 FROM jobs WHERE subject = $1 AND kind IN ('explain', 'diagnose'))",
      {submission});
  if (user != 0) enqueue(sql, JobKind::diagnose, user, submission);
}

std::optional<Job> find_job(Sql& sql, Id id) {
  return sql.one<Job>(fmt::format("SELECT {} FROM jobs WHERE id = $1", Job::columns), {id});
}

std::optional<Job> lock_job(Sql& sql, Id id) {
  return sql.one<Job>(sql.locking(fmt::format("SELECT {} FROM jobs WHERE id = $1", Job::columns)),
                      {id});
}

bool has_waiting_job(Sql& sql) {
  return sql.number("SELECT 1 FROM jobs WHERE running = 0 LIMIT 1") == 1;
}

std::optional<Job> claim_job(Sql& sql) {
  auto job = sql.one<Job>(
      "UPDATE jobs SET running = 1, attempt = attempt + 1, ticket = '' WHERE id = "
      "(SELECT id FROM jobs WHERE running = 0 ORDER BY priority, turn, id LIMIT 1) "
      "RETURNING " +
      std::string(Job::columns));
  if (job && job->is_urgent()) put_off_explanations(sql);
  return job;
}

void put_off_explanations(Sql& sql) {
  sql.run("UPDATE jobs SET prompt = 0 WHERE prompt = 1 AND running = 0");
}

void release_job(Sql& sql, const Job& job) {
  sql.run("UPDATE jobs SET running = 0, prompt = 0 WHERE id = $1 AND attempt = $2",
          {job.id, job.attempt});
}

void release_all_jobs(Sql& sql) {
  sql.run("UPDATE jobs SET running = 0, prompt = 0 WHERE running = 1");
}

bool finish_job(Sql& sql, const Job& job) {
  return sql.run("DELETE FROM jobs WHERE id = $1 AND attempt = $2", {job.id, job.attempt}) == 1;
}

std::int64_t count_jobs(Sql& sql, JobKind kind, std::optional<Id> user) {
  return sql.number(
      std::string("SELECT COUNT(*) FROM jobs WHERE kind = $1") + (user ? " AND user_id = $2" : ""),
      {kind, user});
}

std::int64_t count_urgent_waiting(Sql& sql) {
  return sql.number("SELECT COUNT(*) FROM jobs WHERE priority = 0 AND running = 0");
}

std::int64_t jobs_ahead_of(Sql& sql, Id submission) {
  return sql.number(
      "SELECT COUNT(*) FROM (SELECT 1 FROM jobs own JOIN jobs other ON other.priority = 0 "
      "AND (other.turn, other.id) < (own.turn, own.id) "
      "WHERE own.subject = $1 AND own.kind = 'judge' LIMIT $2) ahead",
      {submission, most_counted_ahead});
}

}  // namespace grader::server
