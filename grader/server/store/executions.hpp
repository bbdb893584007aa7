#pragma once

// The runs and the files of the execution APIs' clients. A client finds only its own.

#include "server/store/jobs.hpp"

namespace grader::server {

struct NewExecution {
  std::string token;
  std::string needs;
  std::string execution;  ///< its record
  std::string attributes;
  std::string callback;
};

struct ExecutionRecord {
  Id id = 0;
  std::string token;
  Moment created;
  std::optional<Moment> finished;
  bool is_running = false;
  std::string callback;
  int callback_tries = 0;
  std::string attributes;
  std::string result;  ///< its record, or empty until it has run

  void read(Row& row) {
    row.read(id, token, created, finished, is_running, callback, callback_tries, attributes,
             result);
  }
};

/// Of the runs that have not finished.
struct Backlog {
  std::int64_t count = 0;
  std::int64_t bytes = 0;

  void read(Row& row) { row.read(count, bytes); }
};

/// It locks the client, so that its quota holds across replicas.
Backlog backlog_of(Sql& sql, Id client);
void add_execution(Sql& sql, Id client, const NewExecution& execution);
std::optional<ExecutionRecord> find_execution(Sql& sql, Id client, const std::string& token);

/// Its record, or empty if it has run or gone.
std::string waiting_execution(Sql& sql, Id id);
bool commit_execution(Sql& sql, const Job& job, const std::string& result);

/// With its job, if it has one.
void remove_execution(Sql& sql, Id id);

/// Those whose callback is due.
std::vector<ExecutionRecord> owed_callbacks(Sql& sql, std::int64_t most);

/// Counts a try, and sets the next. False if another replica has counted this one.
bool begin_callback(Sql& sql, const ExecutionRecord& record, std::optional<Moment> next);
void end_callbacks(Sql& sql, Id id);

/// Those that ended before `oldest`, or that lie beyond `room` of their client's newer ones.
std::vector<Id> expired_executions(Sql& sql, Moment oldest, Bytes room);

/// The client's oldest files go, as far as `room` demands.
void put_client_file(Sql& sql, Id client, const std::string& name, std::string_view content,
                     Bytes room);
std::optional<std::string> client_file(Sql& sql, Id client, const std::string& name);
void expire_client_files(Sql& sql, Moment oldest);

}  // namespace grader::server
