#include "server/store/workers.hpp"

namespace grader::server {
namespace {

constexpr std::chrono::hours longest_silence(1);

}  // namespace

void WorkerRecord::read(Row& row) {
  auto& [id, host, release, state, seats, toolchains, sandbox, cgroups, protections, gaps, pace_us,
         jobs, busy_us] = machine;
  row.read(id, host, release, state, seats, toolchains, sandbox, cgroups, protections, gaps,
           pace_us, jobs, busy_us, login, seen, busy);
}

bool note_worker(Sql& sql, const WorkerInfo& machine, std::optional<Id> user) {
  const auto& [id, host, release, state, seats, toolchains, sandbox, cgroups, protections, gaps,
               pace_us, jobs, busy_us] = machine;
  const bool is_new = sql.run("DELETE FROM workers WHERE id = $1", {id}) == 0;
  if (is_new) sql.run("DELETE FROM workers WHERE seen_at < $1", {now() - longest_silence});
  if (state == WorkerState::gone) return false;
  sql.run(
      "INSERT INTO workers VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, "
      "$15) ON CONFLICT DO NOTHING",
      {id, host, release, state, seats, toolchains, sandbox, cgroups, protections, gaps, pace_us,
       jobs, busy_us, user, now()});
  return is_new;
}

std::vector<WorkerRecord> all_workers(Sql& sql) {
  return sql.all<WorkerRecord>(
      "SELECT w.id, host, release, state, seats, toolchains, sandbox, cgroups, protections, gaps, "
      "pace_us, jobs, busy_us, COALESCE(u.login, ''), seen_at, "
      "(SELECT COUNT(*) FROM jobs j WHERE j.running = 1 AND j.worker = w.id) "
      "FROM workers w LEFT JOIN users u ON u.id = w.user_id WHERE seen_at >= $1 "
      "ORDER BY host, w.id",
      {now() - longest_silence});
}

}  // namespace grader::server
