#pragma once

#include <list>

#include "judge/own_run.hpp"
#include "judge/result.hpp"
#include "server/store/data_folder.hpp"
#include "server/worker/brief.hpp"
#include "server/worker/library.hpp"

namespace grader::server {

/// Does jobs, each on the calling thread. Safe to share between threads.
class Executor {
 public:
  /// `data` holds the library.
  Executor(DataFolder data, Library& library, const Cache& cache, Sandbox& sandbox, const Log& log)
      : data_(std::move(data)), library_(library), cache_(cache), sandbox_(sandbox), log_(log) {}

  /// A JE has failed twice, and reveals everything so that the instructor can see why. It throws
  /// Cancelled, and always does once `stop` is requested, since whatever is stopping the process
  /// may have disturbed the run too. It throws StoreError if a version is out of reach or a disk is
  /// full.
  Findings carry_out(const Brief& brief, const Progress& progress, const std::stop_token& stop);

 private:
  /// A version under certain terms, with its programs built and its tests loaded.
  struct Session;

  std::shared_ptr<Session> session_for(const Order& order);
  void forget(const std::shared_ptr<Session>& session);
  Result judge_once(const Order& order, const Progress& progress, const std::stop_token& stop);

  Findings judge(const Brief& brief, const Progress& progress, const std::stop_token& stop);
  Findings explain(const Brief& brief, const std::stop_token& stop);
  RunView run(const Brief& brief, const std::stop_token& stop);

  DataFolder data_;
  Library& library_;
  const Cache& cache_;
  Sandbox& sandbox_;
  const Log& log_;
  std::mutex mutex_;
  std::list<std::shared_ptr<Session>> sessions_;  ///< the last used first
};

}  // namespace grader::server
