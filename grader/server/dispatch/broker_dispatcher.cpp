#include "server/dispatch/broker_dispatcher.hpp"

#include "server/store/settings.hpp"
#include "support/base/hash.hpp"

namespace grader::server {
namespace {

constexpr std::int64_t routed_at_once = 500;
constexpr Seconds reconciling_period(3);
constexpr Seconds rebuilding_period(60);

/// A message that no worker ever takes must not stay for good.
constexpr std::chrono::hours message_life(24);

std::string installation_of(Sql& sql) {
  if (setting(sql, "installation").empty()) set_setting(sql, "installation", random_name());
  return setting(sql, "installation");
}

}  // namespace

BrokerDispatcher::BrokerDispatcher(Course& course, BrokerAddress address, Duration deadline,
                                   int spare_seats)
    : WorkerPool(course),
      course_(course),
      deadline_(deadline),
      spare_seats_(spare_seats),
      subjects_{course.database.write(installation_of)},
      broker_(std::move(address),
              {subjects_.events(),
               [this](const BrokerMessage& message) { course_.events.receive(message.body); },
               [this] { on_connection(); }},
              course.log) {
  course_.events.set_relay([this](const std::string& text) {
    broker_.send({.subject = subjects_.events(), .reply_to = "", .body = text});
  });
}

BrokerDispatcher::~BrokerDispatcher() {
  course_.events.set_relay(nullptr);
}

void BrokerDispatcher::on_connection() {
  note_outage();
  must_rebuild_ = true;
  course_.events.events_missed();
  wake();
}

void BrokerDispatcher::start() {
  try_round();  // so that the first worker finds its queues
  thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

void BrokerDispatcher::wake() {
  const std::lock_guard lock(mutex_);
  is_wanted_ = true;
  woken_.notify_one();
}

void BrokerDispatcher::recount() {
  must_recount_ = true;
  wake();
}

WorkerPool::Load BrokerDispatcher::load() {
  Load sum;
  for (const WorkerRecord& worker : records()) {
    if (!worker.is_heard()) continue;
    sum.seats += worker.machine.seats;
    sum.busy += worker.busy;
  }
  return sum;
}

Clock::duration BrokerDispatcher::idle_time() const {
  const std::lock_guard lock(mutex_);
  return Clock::now() - last_busy_;
}

Strings BrokerDispatcher::queues_for(const Toolchains& toolchains) const {
  const std::lock_guard lock(mutex_);
  Strings queues;
  for (const std::string& needs : known_needs_) {
    for (std::size_t i = 0; i < work_classes.size() && meets(toolchains, needs); ++i)
      queues.push_back(queue_name(i, needs));
  }
  return queues;
}

void BrokerDispatcher::note_outage() {
  const std::lock_guard lock(mutex_);
  steady_since_ms_ = now_in_milliseconds();
}

bool BrokerDispatcher::is_steady_since(std::int64_t time_ms) const {
  const std::lock_guard lock(mutex_);
  return steady_since_ms_ <= time_ms && broker_.is_up();
}

void BrokerDispatcher::work(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const Clock::time_point start = Clock::now();
    try_round();
    // Under load, one round then serves many changes.
    sleep_until(Clock::now() + std::min<Clock::duration>(Clock::now() - start, Seconds(1)) / 2,
                stop);
    std::unique_lock lock(mutex_);
    woken_.wait_for(lock, stop, Seconds(1), [&] { return std::exchange(is_wanted_, false); });
  }
}

void BrokerDispatcher::try_round() {
  try {
    round();
    last_fault_.clear();
  } catch (const std::exception& error) {
    note_outage();
    must_rebuild_ = true;
    const Message fault = message_of(error);
    if (broker_.is_up() && std::exchange(last_fault_, fault.en) != fault.en)
      course_.log.tell(fault);
  }
}

void BrokerDispatcher::round() {
  const auto content = course_.content();
  refresh_workers(*content);
  route(std::nullopt, *content);
  std::vector<Job> waiting;
  std::set<std::string> all;
  course_.database.read([&](Sql& sql) {
    for (const std::string& needs : all_needs(sql)) {
      all.insert(needs);
      const std::int64_t seats = seats_for(groups_, needs);
      for (Job& job : waiting_jobs(sql, needs, seats == 0 ? 0 : seats + std::ssize(groups_)))
        waiting.push_back(std::move(job));
    }
  });
  make_queues(all);
  if (Clock::now() - reconciled_ > reconciling_period) reconcile(*content);
  for (const Job& job : next_in_line(std::move(waiting), groups_)) send_to_broker(job);
}

void BrokerDispatcher::refresh_workers(const CourseContent& content) {
  if (must_recount_.exchange(false) || Clock::now() - counted_ > std::chrono::milliseconds(900)) {
    const WorkerGroups earlier = std::exchange(groups_, groups_of(records()));
    if (seats_for(earlier, "") != seats_for(groups_, "")) course_.events.class_changed();
    counted_ = Clock::now();
    for (const WorkerGroup& group : groups_) course_.add_toolchains(group.toolchains);
  }
  if (revision_ == content.revision()) return;
  revision_ = content.revision();
  const std::set<std::string> foreseen = foreseen_needs(content);
  const std::lock_guard lock(mutex_);
  known_needs_.insert(foreseen.begin(), foreseen.end());
}

/// Works out the needs of the first jobs that have those, or none.
void BrokerDispatcher::route(const std::optional<std::string>& needs,
                             const CourseContent& content) {
  const auto changes_in = [&](Sql& sql) {
    std::vector<std::pair<Id, std::string>> changes;
    for (const JobSubject& subject : waiting_subjects(sql, needs, routed_at_once)) {
      if (std::string own = needs_of(subject, content, groups_); own != needs)
        changes.emplace_back(subject.job, std::move(own));
    }
    return changes;
  };
  const auto changes = course_.database.look_up(changes_in);
  const std::int64_t seen = std::ssize(changes);
  if (seen == 0) return;
  course_.database.write(
      [&](Sql& sql) {
        for (const auto& [job, own] : changes) route_job(sql, job, needs, own);
      },
      Durability::fleeting, Locking::rows);
  if (seen == routed_at_once) wake();
}

void BrokerDispatcher::make_queues(const std::set<std::string>& all) {
  std::unique_lock lock(mutex_);
  known_needs_.insert(all.begin(), all.end());
  if (!all.empty() && !groups_.empty()) last_busy_ = Clock::now();
  const std::set<std::string> wanted = known_needs_;
  lock.unlock();
  if (must_rebuild_.exchange(false) || Clock::now() - rebuilt_ > rebuilding_period) {
    made_needs_.clear();
    reconciled_ = {};
    broker_.make_stream(subjects_.stream(), subjects_.jobs() + ">", message_life);
    rebuilt_ = Clock::now();
  }
  for (const std::string& needs : wanted) {
    for (std::size_t i = 0; i < work_classes.size() && !made_needs_.contains(needs); ++i) {
      const std::string queue = queue_name(i, needs);
      broker_.make_consumer(subjects_.stream(), queue, subjects_.jobs() + queue + ".*", deadline_);
    }
    made_needs_.insert(needs);
  }
}

void BrokerDispatcher::send_to_broker(const Job& job) {
  const std::string subject =
      fmt::format("{}{}.{}", subjects_.jobs(), queue_name(job.priority, job.needs.value()), job.id);
  if (!offered_.contains(subject)) broker_.store_once(subject);
  offered_.insert(subject);
}

/// A server without a broker may have left it. Or it is an explanation whose worker has died, and
/// which others could do with less.
void BrokerDispatcher::release_if_stranded(Id id) {
  const auto found = course_.database.read([&](Sql& sql) { return find_job(sql, id); });
  if (found && (!found->needs || (adds_to_result(found->kind) &&
                                  now_in_milliseconds() - found->heard_ms > 2 * deadline_ms())))
    course_.database.write([&](Sql& sql) { release_job(sql, *found); });
}

/// Makes good what the broker may have lost, and what no worker can take as it stands.
void BrokerDispatcher::reconcile(const CourseContent& content) {
  reconciled_ = Clock::now();
  offered_.clear();
  const auto [running, all, prompt] = course_.database.read([](Sql& sql) {
    return std::tuple(running_jobs(sql), all_needs(sql), waiting_prompt_job(sql));
  });
  for (const Job& job : running) {
    if (job.needs) send_to_broker(job);
    if (!job.needs || seats_for(groups_, *job.needs) == 0) release_if_stranded(job.id);
  }
  for (const std::string& needs : all) {
    if (seats_for(groups_, needs) == 0) route(needs, content);
  }
  if (prompt != 0 && std::exchange(prompt_job_, prompt) == prompt)
    course_.database.write(put_off_explanations);
}

}  // namespace grader::server
