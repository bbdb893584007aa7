// An instructor's page on the workers and the queue.

#include "server/web/view.hpp"

namespace grader::server {
namespace {

/// Time limits allow for about this much.
constexpr double slowest_fair_pace = 1.5;

std::string listed(const std::string& names) {
  return join(split_words(names), ", ");
}

Fields worker_row(const RequestContext& context, const WorkerRecord& worker,
                  std::int64_t best_pace) {
  const WorkerInfo& machine = worker.machine;
  const std::size_t held = split_words(machine.protections).size();
  Fields fields(context.locale);
  fields.set("worker", machine.name())
      .set("account", worker.login)
      .set("release", machine.release)
      .flag("silent", !worker.is_heard())
      .exact("seen", time_element(worker.seen))
      .flag(enum_name(machine.state), worker.is_heard())
      .set("load", fmt::format("{} / {}", worker.busy, machine.seats))
      .set("toolchains", listed(machine.toolchains))
      .set("pace", fmt::format("{:.1f} ms", static_cast<double>(machine.pace_us) / 1000))
      .flag("slow", static_cast<double>(machine.pace_us) >
                        slowest_fair_pace * static_cast<double>(best_pace))
      .set("jobs", std::to_string(machine.jobs))
      .set("mean", machine.jobs > 0
                       ? to_string(Duration(machine.busy_us / machine.jobs / 1000 * 1000))
                       : "")
      .set("sandbox", machine.sandbox)
      .set("cgroups", machine.cgroups == "none" ? "" : machine.cgroups)
      .set("held", fmt::format("{} / {}", held, held + split_words(machine.gaps).size()))
      .set("protections", listed(machine.protections))
      .set("gaps", listed(machine.gaps));
  return fields;
}

Fields depth_row(const RequestContext& context, const QueueDepth& depth,
                 const WorkerGroups& groups) {
  const std::array names{tr("Verdicts and runs"), tr("Explanations and clients' runs"),
                         tr("Rejudges"), tr("Explanations after a rejudge")};
  Fields fields(context.locale);
  fields.set("work", names.at(depth.priority))
      .set("needs", join(split_at(depth.needs, '-'), ", "))
      .set("waiting", std::to_string(depth.waiting))
      .set("running", std::to_string(depth.running))
      .flag("stuck", depth.waiting > 0 && seats_for(groups, depth.needs) == 0);
  return fields;
}

Response show_workers(RequestContext& context) {
  const std::vector<WorkerRecord> workers = context.site.workers.records();
  std::int64_t best_pace = INT64_MAX;
  for (const WorkerRecord& worker : workers) {
    if (worker.is_heard()) best_pace = std::min(best_pace, worker.machine.pace_us);
  }
  std::vector<Fields> rows;
  for (const WorkerRecord& worker : workers) rows.push_back(worker_row(context, worker, best_pace));
  std::vector<QueueDepth> depths = context.read(queue_depths);
  std::stable_sort(depths.begin(), depths.end(), [](const QueueDepth& a, const QueueDepth& b) {
    return a.priority < b.priority;
  });
  const WorkerGroups groups = groups_of(workers);
  std::vector<Fields> queues;
  for (const QueueDepth& depth : depths) queues.push_back(depth_row(context, depth, groups));
  const WorkerApiServer* worker_api = context.site.worker_api;
  Fields fields(context.locale);
  fields.set("workers", std::move(rows))
      .set("queues", std::move(queues))
      .flag("brokered", worker_api != nullptr)
      .flag("broker_down", worker_api != nullptr && !worker_api->has_broker());
  return page(context, "workers", tr("Workers"), fields, "workers");
}

}  // namespace

Routes worker_routes() {
  return {
      {"GET", "/manage/workers", Access::instructor, show_workers, nullptr, RequestPool::marks}};
}

}  // namespace grader::server
