#pragma once

#include <list>

#include "judging/judge/own_run.hpp"
#include "judging/judge/result.hpp"
#include "server/store/data_folder.hpp"
#include "server/versions/version_cache.hpp"
#include "server/worker/execution_runner.hpp"
#include "server/worker/job_spec.hpp"

namespace grader::server {

/// Does jobs, each on the calling thread. Safe to share between threads.
class JobExecutor {
 public:
  /// `data` holds the versions. `workshop` has the machine's own settings.
  JobExecutor(DataFolder data, VersionCache& versions, Workshop& workshop)
      : data_(std::move(data)),
        versions_(versions),
        cache_(workshop.cache()),
        sandbox_(workshop.sandbox()),
        log_(workshop.log()),
        executions_(workshop) {}

  /// A JE has failed twice, and reveals everything so that the instructor can see why. It throws
  /// Cancelled, and always does once `stop` is requested, since whatever is stopping the process
  /// may have disturbed the run too. It throws StoreError if a version is out of reach or a disk is
  /// full.
  JobOutcome carry_out(const JobSpec& spec, const Progress& progress, const std::stop_token& stop);

 private:
  /// A version under certain rules, with its programs built and its tests loaded.
  struct Session;

  std::shared_ptr<Session> session_for(const JobSpec& spec);
  void forget(const std::shared_ptr<Session>& session);
  Result judge_once(const JobSpec& spec, const Progress& progress, const std::stop_token& stop);

  JobOutcome judge(const JobSpec& spec, const Progress& progress, const std::stop_token& stop);
  JobOutcome explain(const JobSpec& spec, const std::stop_token& stop);
  JobOutcome diagnose(const JobSpec& spec, const std::stop_token& stop);
  JobOutcome execute(const JobSpec& spec, const std::stop_token& stop);
  JobOutcome run(const JobSpec& spec, const std::stop_token& stop);

  DataFolder data_;
  VersionCache& versions_;
  const Cache& cache_;
  Sandbox& sandbox_;
  const Log& log_;
  ExecutionRunner executions_;
  std::mutex mutex_;
  std::list<std::shared_ptr<Session>> sessions_;  ///< the last used first
};

}  // namespace grader::server
