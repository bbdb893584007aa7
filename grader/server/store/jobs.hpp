#pragma once

// The queue. Verdicts and runs come first, then explanations, then rejudges. Within each of these,
// users take turns, so that one with many jobs delays another by a single job.

#include "server/store/sql.hpp"

namespace grader::server {

enum class JobKind { judge, run, explain, rejudge };
template <>
struct Names<JobKind> {
  static Strings all() { return {"judge", "run", "explain", "rejudge"}; }
};

struct Job {
  Id id = 0;
  JobKind kind = JobKind::judge;
  Id user = 0;
  Id subject = 0;  ///< a submission, or a run
  std::optional<Id> rejudge;
  int attempt = 0;  ///< only the latest may store a result

  bool gives_verdict() const { return kind == JobKind::judge || kind == JobKind::rejudge; }
  bool is_urgent() const { return kind == JobKind::judge || kind == JobKind::run; }

  /// An explanation makes way for a verdict twice. Then it runs to its end, or a steady trickle of
  /// submissions would keep it from ending.
  bool may_yield() const { return kind == JobKind::explain && attempt <= 2; }
  void read(Row& row) { row.read(id, kind, user, subject, rejudge, attempt); }
};

/// An explanation that nothing else is ahead of is prompt: its submission counts as running until
/// it ends or has to wait.
void enqueue(Sql& sql, JobKind kind, Id user, Id subject, bool may_be_prompt = false);

bool has_waiting_job(Sql& sql);

/// Begins a new attempt at the job whose turn it is.
std::optional<Job> claim_job(Sql& sql);

/// None that is waiting is prompt any longer.
void put_off_explanations(Sql& sql);

/// Puts it back in its place.
void release_job(Sql& sql, const Job& job);
void release_all_jobs(Sql& sql);

/// Removes it. False if this attempt is not the latest or the job has gone, in which case its
/// result must be dropped.
bool finish_job(Sql& sql, const Job& job);

std::int64_t count_jobs(Sql& sql, JobKind kind, std::optional<Id> user = {});
std::int64_t count_urgent_waiting(Sql& sql);

/// Counting stops there, since everyone in a long queue asks.
inline constexpr std::int64_t most_counted_ahead = 1000;

/// How many go before that submission's verdict.
std::int64_t jobs_ahead_of(Sql& sql, Id submission);

}  // namespace grader::server
