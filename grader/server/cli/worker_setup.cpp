#include "server/cli/worker_setup.hpp"

#include "judging/judge/schedule.hpp"

namespace grader::server {

WorkerSetup::WorkerSetup(const Invocation& invocation, Course& course, JudgingContext& context,
                         const std::optional<BrokerAddress>& broker, int seats)
    : invocation_(invocation), executor_(course.data, course.versions, context.workshop) {
  course.add_toolchains(installed_toolchains(context.config));
  const auto describe = [&invocation, &context, seats] {
    return this_machine(invocation, context, seats);
  };
  if (!broker) {
    course.database.write(release_all_jobs);
    local_ = std::make_unique<LocalWorkerPool>(course, executor_, seats, describe);
    return;
  }
  const ServerLimits& limits = context.config.server;
  const std::string settings = own_settings_digest(invocation);
  dispatcher_ = std::make_unique<BrokerDispatcher>(course, *broker, limits.job_deadline,
                                                   std::max(default_jobs() - seats, 1));
  api_ = std::make_unique<WorkerApiServer>(course, *dispatcher_, settings, limits.job_tries);
  if (seats == 0) return;
  worker_ = std::make_unique<Worker>(*api_, *broker, CheckInRequest{describe(), settings},
                                     callbacks_of(executor_, course.data), invocation.log);
}

void WorkerSetup::start() {
  if (local_) return local_->start(invocation_.stop);
  dispatcher_->start();
  if (!worker_) return;
  working_ = std::jthread([this](const std::stop_token& own) {
    std::stop_source either;
    const auto end = [&] { either.request_stop(); };
    const std::stop_callback from_outside(invocation_.stop, end);
    const std::stop_callback from_owner(own, end);
    worker_->run({}, either.get_token(), [] {});
  });
}

}  // namespace grader::server
