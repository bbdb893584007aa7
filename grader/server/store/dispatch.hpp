#pragma once

// The queue, as a server with a broker uses it. There JetStream decides who gets a job and when it
// is overdue, and these record what follows.

#include "server/store/jobs.hpp"

namespace grader::server {

inline std::int64_t wall_ms() {
  const auto time = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(time).count();
}

/// A job's place in line.
struct Slot {
  std::size_t priority = 0;
  std::int64_t turn = 0;
  Id job = 0;
  std::optional<std::string> needs;  ///< empty until they have been worked out

  auto operator<=>(const Slot&) const = default;
  void read(Row& row) { row.read(priority, turn, job, needs); }
};

/// A job, and its latest attempt.
struct Engagement {
  Job job;
  Slot slot;
  bool is_running = false;
  std::string ticket;  ///< which only that attempt's worker knows
  std::string worker;
  std::int64_t started_ms = 0;
  std::int64_t heard_ms = 0;
  std::string failed_on;  ///< a worker whose judge error awaits a second opinion
  Strings losses;         ///< the tickets of attempts whose workers were not heard of again

  void read(Row& row);
};

/// What decides a job's needs.
struct Errand {
  Id job = 0;
  JobKind kind = JobKind::judge;
  std::string problem;
  std::optional<Id> assignment;
  std::string language;
  std::string filename;

  void read(Row& row) { row.read(job, kind, problem, assignment, language, filename); }
};

/// The first that wait and have those needs, or none yet.
std::vector<Errand> waiting_errands(Sql& sql, const std::optional<std::string>& needs,
                                    std::int64_t most);

/// Unless it is running.
void set_needs(Sql& sql, Id job, const std::string& needs);

/// Each that some job has, once.
Strings all_needs(Sql& sql);
std::vector<Slot> waiting_slots(Sql& sql, const std::string& needs, std::int64_t most);
std::vector<Slot> running_slots(Sql& sql);

std::optional<Engagement> find_engagement(Sql& sql, Id job);
void begin_attempt(Sql& sql, const Job& job, const std::string& ticket, const std::string& worker);
void set_heard(Sql& sql, const Job& job);
void set_failed_on(Sql& sql, const Job& job, const std::string& worker);
void set_losses(Sql& sql, Id job, const Strings& losses);

/// A prompt explanation that has not begun. 0 if there is none.
Id waiting_prompt_job(Sql& sql);

/// Whether a verdict or a run waits that has needs which `can_meet` accepts.
bool has_urgent_waiting(Sql& sql, const std::function<bool(const std::string&)>& can_meet);

struct Depth {
  std::size_t priority = 0;
  std::string needs;
  std::int64_t waiting = 0;
  std::int64_t running = 0;

  void read(Row& row) { row.read(priority, needs, waiting, running); }
};

/// It holds for a server without a broker too, where nothing has needs.
std::vector<Depth> queue_depths(Sql& sql);

}  // namespace grader::server
