#pragma once

#include "server/cli/judging.hpp"
#include "server/dispatch/local_worker_pool.hpp"
#include "server/dispatch/worker_api_server.hpp"

namespace grader::server {

/// Makes and owns what does one server's jobs: its own threads or, with a broker, a dispatcher and
/// perhaps a worker.
class WorkerSetup {
 public:
  /// `seats` are this machine's. Throws InputError.
  WorkerSetup(const Invocation& invocation, Course& course, JudgingContext& context,
              const std::optional<BrokerAddress>& broker, int seats);

  /// Call it once the problems are being served.
  void start();

  WorkerPool& pool() { return local_ ? static_cast<WorkerPool&>(*local_) : *dispatcher_; }

  /// Null without a broker.
  WorkerApiServer* api() { return api_.get(); }

 private:
  const Invocation& invocation_;
  JobExecutor executor_;
  std::unique_ptr<LocalWorkerPool> local_;
  std::unique_ptr<BrokerDispatcher> dispatcher_;
  std::unique_ptr<WorkerApiServer> api_;
  std::unique_ptr<Worker> worker_;
  std::jthread working_;
};

}  // namespace grader::server
