// `/healthz` and `/metrics`. Anyone may ask, so they name no user and no problem.

#include "server/web/metrics.hpp"

#include "server/store/settings.hpp"
#include "server/web/routes.hpp"

namespace grader::server {
namespace {

std::string family(const char* name, const char* type, const char* help) {
  return fmt::format("# HELP grader_{0} {2}\n# TYPE grader_{0} {1}\n", name, type, help);
}

template <typename Number>
std::string metric(const char* name, const char* type, const char* help, Number value) {
  return family(name, type, help) + fmt::format("grader_{} {}\n", name, value);
}

double in_seconds(Duration time) {
  return std::chrono::duration<double>(time).count();
}

std::string label(const char* name, const std::string& value) {
  return fmt::format("{}=\"{}\"", name,
                     replace_all(replace_all(value, "\\", "\\\\"), "\"", "\\\""));
}

std::string depth_metrics(const std::vector<QueueDepth>& depths) {
  std::array<std::int64_t, work_classes.size()> waiting{};
  for (const QueueDepth& depth : depths) waiting.at(class_of(depth.priority)) += depth.waiting;
  std::string text = family("queue_depth", "gauge", "Jobs that have not begun.");
  for (std::size_t i = 0; i < waiting.size(); ++i)
    text +=
        fmt::format("grader_queue_depth{{{}}} {}\n", label("class", work_classes[i]), waiting[i]);
  return text;
}

std::string worker_metrics(const std::vector<WorkerRecord>& workers) {
  std::string text;
  const auto each = [&](const char* name, const char* type, const char* help, auto value_of) {
    text += family(name, type, help);
    for (const WorkerRecord& worker : workers) {
      text += fmt::format("grader_{}{{{}}} {}\n", name, label("worker", worker.machine.name()),
                          value_of(worker));
    }
  };
  each("worker_up", "gauge", "Whether it takes work.",
       [](const auto& one) { return one.takes_work() ? 1 : 0; });
  each("worker_seats", "gauge", "Jobs that it can run at once.",
       [](const auto& one) { return one.machine.seats; });
  each("worker_running", "gauge", "Jobs that it has.", [](const auto& one) { return one.busy; });
  each("worker_speed_test_seconds", "gauge", "Its time for one fixed piece of work.",
       [](const auto& one) { return in_seconds(Duration(one.machine.pace_us)); });
  each("worker_jobs_total", "counter", "Jobs that it has done.",
       [](const auto& one) { return one.machine.jobs; });
  each("worker_job_seconds_total", "counter", "Its time on those.",
       [](const auto& one) { return in_seconds(Duration(one.machine.busy_us)); });
  text += family("worker_protection", "gauge", "Whether that protection held when it was tried.");
  for (const auto& [machine, login, seen, busy] : workers) {
    for (const std::string& name : split_words(machine.protections + " " + machine.gaps)) {
      text +=
          fmt::format("grader_worker_protection{{{},{},{}}} {}\n", label("worker", machine.name()),
                      label("sandbox", machine.sandbox), label("protection", name),
                      is_one_of(name, split_words(machine.gaps)) ? 0 : 1);
    }
  }
  return text;
}

Response show_health(RequestContext& context) {
  try {
    Database& database = context.site.course.database;
    database.read(content_revision);
    if (database.is_full())
      database.write([](Sql& sql) { set_setting(sql, "probe", to_iso(now(), "")); });
  } catch (const StoreError& error) {
    return {503, plain_type, error.is_full() ? "the disk is full\n" : "the database has failed\n"};
  }
  if (context.site.workers.is_stalled()) return {503, plain_type, "the disk is full\n"};
  return {200, plain_type, "ok\n"};
}

Response show_metrics(RequestContext& context) {
  const Site& site = context.site;
  std::string text = family("jobs", "gauge", "Jobs that are queued or running.");
  context.read([&](Sql& sql) {
    for (const auto& kind : table_of<JobKind>())
      text +=
          fmt::format("grader_jobs{{kind=\"{}\"}} {}\n", kind.name, count_jobs(sql, kind.value));
    const std::vector<SubmissionRecord> latest = list_submissions(sql, {}, 1);
    text += metric("submissions_total", "counter", "Submissions ever stored.",
                   latest.empty() ? 0 : latest.front().id);
  });
  text += depth_metrics(context.read(queue_depths));
  if (site.worker_api != nullptr) {
    text += metric("broker_up", "gauge", "Whether the broker is in reach.",
                   site.worker_api->has_broker() ? 1 : 0);
    text += worker_metrics(site.workers.records());
  }
  const WorkerPool::Load load = site.workers.load();
  std::error_code unused;
  text += metric("judgings_total", "counter", "Verdicts given.", site.workers.recorder.judged());
  text += metric("judge_errors_total", "counter", "Verdicts that were JE.",
                 site.workers.recorder.judge_errors());
  text += metric("workers", "gauge", "Jobs that can run at once.", load.seats);
  text += metric("workers_busy", "gauge", "Jobs that are running.", load.busy);
  text += metric("worker_busy_seconds_total", "counter", "Time spent on finished jobs.",
                 in_seconds(site.workers.recorder.busy_time()));
  text += metric("connections", "gauge", "Open connections.", site.listener.connections());
  text += metric("event_streams", "gauge", "Open streams of events.", site.listener.streams());
  text += metric("disk_free_bytes", "gauge", "Room left for the data folder.",
                 fs::space(site.course.data.path(), unused).available);
  return {200, "text/plain; version=0.0.4; charset=utf-8", text + site.requests.text()};
}

}  // namespace

void RequestCounts::add(int status, Duration time) {
  ++by_class_.at(status / 100);
  const auto fits = [&](int bound) { return time <= std::chrono::milliseconds(bound); };
  ++by_time_.at(std::find_if(bounds_ms.begin(), bounds_ms.end(), fits) - bounds_ms.begin());
  microseconds_ += time.count();
}

std::string RequestCounts::text() const {
  std::string text = family("http_requests_total", "counter", "Requests answered.");
  for (std::size_t i = 2; i < by_class_.size(); ++i)
    text +=
        fmt::format("grader_http_requests_total{{status=\"{}xx\"}} {}\n", i, by_class_[i].load());
  text += family("http_request_seconds", "histogram", "Time taken to make a reply.");
  std::int64_t count = 0;
  for (std::size_t i = 0; i < by_time_.size(); ++i) {
    count += by_time_[i];
    text += fmt::format("grader_http_request_seconds_bucket{{le=\"{}\"}} {}\n",
                        i < bounds_ms.size() ? fmt::format("{}", bounds_ms[i] / 1000.0) : "+Inf",
                        count);
  }
  return text + fmt::format(
                    "grader_http_request_seconds_sum {}\n"
                    "grader_http_request_seconds_count {}\n",
                    in_seconds(Duration(microseconds_)), count);
}

Routes operator_routes() {
  return {{"GET", "/healthz", Access::anyone, show_health},
          {"GET", "/metrics", Access::anyone, show_metrics}};
}

}  // namespace grader::server
