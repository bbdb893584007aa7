// An instructor's page on the workers and the queue.

#include "server/web/view.hpp"

namespace grader::server {
namespace {

/// Time limits allow for about this much.
constexpr double slowest_fair_pace = 1.5;

std::string listed(const std::string& names) {
  return join(split_words(names), ", ");
}

Fields worker_row(const Call& call, const WorkerRecord& worker, std::int64_t best_pace) {
  const Machine& machine = worker.machine;
  const std::size_t held = split_words(machine.protections).size();
  Fields fields(call.locale);
  fields.set("worker", machine.name())
      .set("account", worker.login)
      .set("release", machine.release)
      .flag("silent", !worker.is_heard())
      .exact("seen", time_element(worker.seen))
      .flag(name_in_store(machine.state).c_str(), worker.is_heard())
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

Fields depth_row(const Call& call, const Depth& depth, const Pools& pools) {
  const std::array names{tr("Verdicts and runs", "채점과 실행"), tr("Explanations", "원인 분석"),
                         tr("Rejudges", "재채점"),
                         tr("Explanations after a rejudge", "재채점 뒤의 원인 분석")};
  Fields fields(call.locale);
  fields.set("work", names.at(depth.priority))
      .set("needs", join(split_at(depth.needs, '-'), ", "))
      .set("waiting", std::to_string(depth.waiting))
      .set("running", std::to_string(depth.running))
      .flag("stuck", depth.waiting > 0 && seats_for(pools, depth.needs) == 0);
  return fields;
}

Response show_workers(Call& call) {
  const std::vector<WorkerRecord> workers = call.site.workforce.roster();
  std::int64_t best_pace = INT64_MAX;
  for (const WorkerRecord& worker : workers) {
    if (worker.is_heard()) best_pace = std::min(best_pace, worker.machine.pace_us);
  }
  std::vector<Fields> rows;
  for (const WorkerRecord& worker : workers) rows.push_back(worker_row(call, worker, best_pace));
  std::vector<Depth> depths = call.read(queue_depths);
  std::stable_sort(depths.begin(), depths.end(),
                   [](const Depth& a, const Depth& b) { return a.priority < b.priority; });
  const Pools pools = pools_of(workers);
  std::vector<Fields> queues;
  for (const Depth& depth : depths) queues.push_back(depth_row(call, depth, pools));
  const FrontOffice* office = call.site.office;
  Fields fields(call.locale);
  fields.set("workers", std::move(rows))
      .set("queues", std::move(queues))
      .flag("brokered", office != nullptr)
      .flag("broker_down", office != nullptr && !office->has_broker());
  return page(call, "workers", tr("Workers", "워커"), fields, "workers");
}

}  // namespace

Routes worker_routes() {
  return {{"GET", "/manage/workers", Access::instructor, show_workers, nullptr, Lane::tallying}};
}

}  // namespace grader::server
