#pragma once

// What workers last said of themselves. It is shown, and it sizes what is offered to them, but no
// job's safety rests on it.

#include "server/store/sql.hpp"

namespace grader::server {

enum class WorkerState { working, finishing, stalled, gone };

inline NameTable<WorkerState> name_table(WorkerState) {
  using enum WorkerState;
  return {{working, "working"}, {finishing, "finishing"}, {stalled, "stalled"}, {gone, "gone"}};
}

/// One process that judges. Its lists are names with spaces between.
struct WorkerInfo {
  std::string id;
  std::string host;
  std::string release;
  WorkerState state = WorkerState::working;
  int seats = 0;
  std::string toolchains;
  std::string sandbox;
  std::string cgroups;
  std::string protections;   ///< that held when it tried them
  std::string gaps;          ///< and those that did not
  std::int64_t pace_us = 0;  ///< the processor time of one fixed piece of work
  std::int64_t jobs = 0;
  std::int64_t busy_us = 0;  ///< on those

  std::string name() const { return host + "-" + id.substr(0, 6); }
};

struct WorkerRecord {
  WorkerInfo machine;
  std::string login;  ///< empty for a server's own
  Moment seen{};
  std::int64_t busy = 0;

  static constexpr Seconds check_in_period{10};

  bool is_heard() const { return now() - seen <= 3 * check_in_period; }
  bool takes_work() const { return is_heard() && machine.state == WorkerState::working; }
  void read(Row& row);
};

/// Returns whether it was unknown. One that has gone, or has long been silent, is forgotten.
bool note_worker(Sql& sql, const WorkerInfo& machine, std::optional<Id> user);

/// By host.
std::vector<WorkerRecord> all_workers(Sql& sql);

}  // namespace grader::server
