#include "server/store/dispatch.hpp"

namespace grader::server {

std::vector<JobSubject> waiting_subjects(Sql& sql, const std::optional<std::string>& needs,
                                         std::int64_t most) {
  return sql.all<JobSubject>(
      fmt::format(
          "SELECT j.id, j.kind, COALESCE(s.problem, r.problem, ''), s.assignment_id, "
          "COALESCE(s.language, r.language, e.needs), COALESCE(s.filename, '') FROM (SELECT * FROM "
          "jobs "
          "WHERE needs {} AND running = 0 ORDER BY needs, priority, turn, id LIMIT $1) j "
          "LEFT JOIN submissions s ON s.id = j.subject AND j.kind NOT IN ('run', 'execute') "
          "LEFT JOIN runs r ON r.id = j.subject AND j.kind = 'run' "
          "LEFT JOIN executions e ON e.id = j.subject AND j.kind = 'execute'",
          needs ? "= $2" : "IS NULL"),
      {most, needs});
}

void set_needs(Sql& sql, Id job, const std::string& needs) {
  sql.run("UPDATE jobs SET needs = $2 WHERE id = $1 AND running = 0", {job, needs});
}

void route_job(Sql& sql, Id job, const std::optional<std::string>& before,
               const std::string& needs) {
  sql.run(fmt::format("UPDATE jobs SET needs = $2 WHERE id = $1 AND running = 0 AND needs {}",
                      before ? "= $3" : "IS NULL"),
          {job, needs, before});
}

Strings all_needs(Sql& sql) {
  Strings found;
  // DISTINCT would read every job.
  auto next =
      sql.one<std::string>("SELECT needs FROM jobs WHERE needs >= '' ORDER BY needs LIMIT 1");
  while (next) {
    found.push_back(*next);
    next = sql.one<std::string>("SELECT needs FROM jobs WHERE needs > $1 ORDER BY needs LIMIT 1",
                                {found.back()});
  }
  return found;
}

std::vector<Job> waiting_jobs(Sql& sql, const std::string& needs, std::int64_t most) {
  return sql.all<Job>(fmt::format("SELECT {} FROM jobs WHERE needs = $1 AND running = 0 "
                                  "ORDER BY priority, turn, id LIMIT $2",
                                  Job::columns),
                      {needs, most});
}

std::vector<Job> running_jobs(Sql& sql) {
  return sql.all<Job>(fmt::format("SELECT {} FROM jobs WHERE running = 1", Job::columns));
}

void begin_attempt(Sql& sql, const Job& job, const std::string& ticket, const std::string& worker) {
  sql.run(
      "UPDATE jobs SET running = 1, attempt = attempt + 1, ticket = $2, worker = $3, "
      "started_ms = $4, heard_ms = $4 WHERE id = $1",
      {job.id, ticket, worker, now_in_milliseconds()});
}

void set_heard(Sql& sql, const Job& job) {
  sql.run("UPDATE jobs SET heard_ms = $3 WHERE id = $1 AND attempt = $2",
          {job.id, job.attempt, now_in_milliseconds()});
}

void set_failed_on(Sql& sql, const Job& job, const std::string& worker) {
  sql.run("UPDATE jobs SET failed_on = $2 WHERE id = $1", {job.id, worker});
}

void set_losses(Sql& sql, Id job, const Strings& losses) {
  sql.run("UPDATE jobs SET losses = $2 WHERE id = $1", {job, join(losses, " ")});
}

Id waiting_prompt_job(Sql& sql) {
  return sql.number("SELECT id FROM jobs WHERE prompt = 1 AND running = 0");
}

bool has_urgent_waiting(Sql& sql, const std::function<bool(const std::string&)>& can_meet) {
  const Strings all = all_needs(sql);
  return std::any_of(all.begin(), all.end(), [&](const std::string& needs) {
    const std::vector<Job> first = waiting_jobs(sql, needs, can_meet(needs) ? 1 : 0);
    return !first.empty() && first.front().priority == 0;
  });
}

std::vector<QueueDepth> queue_depths(Sql& sql) {
  return sql.all<QueueDepth>(
      "SELECT priority, COALESCE(needs, ''), COUNT(*) - SUM(running), SUM(running) FROM jobs "
      "GROUP BY needs, priority ORDER BY needs, priority");
}

}  // namespace grader::server
