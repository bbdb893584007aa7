#pragma once

// The queue. Verdicts and runs come first, then explanations and clients' runs, then diagnoses and
// rejudges. Within each of these, users take turns, so that one with many jobs delays another by a
// single job.

#include "server/store/sql.hpp"

namespace grader::server {

enum class JobKind { judge, run, explain, rejudge, diagnose, execute };

inline NameTable<JobKind> name_table(JobKind) {
  using enum JobKind;
  return {{judge, "judge"},     {run, "run"},           {explain, "explain"},
          {rejudge, "rejudge"}, {diagnose, "diagnose"}, {execute, "execute"}};
}

/// Whether such a job starts from a stored result, and adds to it.
inline bool adds_to_result(JobKind kind) {
  return kind == JobKind::explain || kind == JobKind::diagnose;
}

/// One piece of work in the queue, and its latest attempt.
struct Job {
  Id id = 0;
  JobKind kind = JobKind::judge;
  Id user = 0;
  Id subject = 0;  ///< a submission, a run or an execution
  std::optional<Id> rejudge;
  int attempt = 0;           ///< only the latest may store a result
  std::size_t priority = 0;  ///< the lowest goes first
  std::int64_t turn = 0;     ///< likewise, within a priority
  bool is_running = false;

  // Only a server with a broker uses these.
  std::optional<std::string> needs;  ///< toolchains; empty until they have been worked out
  std::string ticket;                ///< which only that attempt's worker knows
  std::string worker;
  std::int64_t started_ms = 0;
  std::int64_t heard_ms = 0;
  std::string failed_on;  ///< a worker whose judge error awaits a second opinion
  Strings losses;         ///< the tickets of attempts whose workers were not heard of again

  static constexpr const char* columns =
      "id, kind, user_id, subject, rejudge_id, attempt, priority, turn, running, needs, ticket, "
      "worker, started_ms, heard_ms, failed_on, losses";

  bool goes_before(const Job& other) const {
    return std::tie(priority, turn, id) < std::tie(other.priority, other.turn, other.id);
  }

  bool gives_verdict() const { return kind == JobKind::judge || kind == JobKind::rejudge; }
  bool is_urgent() const { return kind == JobKind::judge || kind == JobKind::run; }

  /// Whether it is an explanation of a verdict that a rejudge gave.
  bool follows_rejudge() const { return priority == 3; }

  /// An explanation makes way for a verdict twice. Then it runs to its end, or a
  /// steady trickle of submissions would keep it from ending. A diagnosis and a client's run always
  /// make way.
  bool may_yield() const {
    return kind == JobKind::diagnose || kind == JobKind::execute ||
           (kind == JobKind::explain && attempt <= 2);
  }
  void read(Row& row);
};

void enqueue(Sql& sql, JobKind kind, Id user, Id subject);

/// For the verdict that `judged` gave. An explanation that nothing else is ahead of is prompt: its
/// submission counts as running until it ends or has to wait.
void enqueue_explanation(Sql& sql, const Job& judged);

/// Does nothing while another job adds to that submission's result.
void enqueue_diagnosis(Sql& sql, Id submission);

std::optional<Job> find_job(Sql& sql, Id id);

/// Likewise, and nothing else changes it until the transaction ends.
std::optional<Job> lock_job(Sql& sql, Id id);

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
