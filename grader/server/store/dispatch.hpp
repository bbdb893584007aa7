#pragma once

// The queue, as a server with a broker uses it. There JetStream decides who gets a job and when it
// is overdue, and these record what follows.

#include "server/store/jobs.hpp"

namespace grader::server {

/// What a job is about, as far as that decides which toolchains it needs.
struct JobSubject {
  Id job = 0;
  JobKind kind = JobKind::judge;
  std::string problem;
  std::optional<Id> assignment;
  std::string language;  ///< or an execution's needs
  std::string filename;

  void read(Row& row) { row.read(job, kind, problem, assignment, language, filename); }
};

/// The first that wait and have those needs, or none yet.
std::vector<JobSubject> waiting_subjects(Sql& sql, const std::optional<std::string>& needs,
                                         std::int64_t most);

/// Unless it is running.
void set_needs(Sql& sql, Id job, const std::string& needs);

/// Likewise, unless another replica has changed them from `before`.
void route_job(Sql& sql, Id job, const std::optional<std::string>& before,
               const std::string& needs);

/// Each that some job has, once.
Strings all_needs(Sql& sql);
std::vector<Job> waiting_jobs(Sql& sql, const std::string& needs, std::int64_t most);
std::vector<Job> running_jobs(Sql& sql);

void begin_attempt(Sql& sql, const Job& job, const std::string& ticket, const std::string& worker);
void set_heard(Sql& sql, const Job& job);
void set_failed_on(Sql& sql, const Job& job, const std::string& worker);
void set_losses(Sql& sql, Id job, const Strings& losses);

/// A prompt explanation that has not begun. 0 if there is none.
Id waiting_prompt_job(Sql& sql);

/// Whether a verdict or a run waits that has needs which `can_meet` accepts.
bool has_urgent_waiting(Sql& sql, const std::function<bool(const std::string&)>& can_meet);

struct QueueDepth {
  std::size_t priority = 0;
  std::string needs;
  std::int64_t waiting = 0;
  std::int64_t running = 0;

  void read(Row& row) { row.read(priority, needs, waiting, running); }
};

/// It holds for a server without a broker too, where nothing has needs.
std::vector<QueueDepth> queue_depths(Sql& sql);

}  // namespace grader::server
