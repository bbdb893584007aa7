#include "server/staff/dispatcher.hpp"

#include "base/hash.hpp"
#include "server/store/settings.hpp"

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

Dispatcher::Dispatcher(Course& course, BrokerAddress address, Duration deadline, int spare_seats)
    : course_(course),
      deadline_(deadline),
      spare_seats_(spare_seats),
      subjects_{course.database.write(installation_of)},
      broker_(std::move(address),
              {subjects_.news(), [this](const Letter& letter) { course_.news.hear(letter.body); },
               [this] { on_connection(); }},
              course.log) {
  course_.news.relay_by(
      [this](const std::string& text) { broker_.send({subjects_.news(), "", text}); });
}

Dispatcher::~Dispatcher() {
  course_.news.relay_by(nullptr);
}

void Dispatcher::on_connection() {
  note_outage();
  must_rebuild_ = true;
  course_.news.of_gap();
  wake();
}

void Dispatcher::start() {
  try_round();  // so that the first worker finds its queues
  thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

void Dispatcher::wake() {
  const std::lock_guard lock(mutex_);
  is_wanted_ = true;
  woken_.notify_one();
}

void Dispatcher::recount() {
  must_recount_ = true;
  wake();
}

Workforce::Load Dispatcher::load() {
  Load sum;
  for (const WorkerRecord& worker : roster()) {
    if (!worker.is_heard()) continue;
    sum.seats += worker.machine.seats;
    sum.busy += worker.busy;
  }
  return sum;
}

Clock::duration Dispatcher::idle_time() const {
  const std::lock_guard lock(mutex_);
  return Clock::now() - last_busy_;
}

Strings Dispatcher::queues_for(const Toolchains& toolchains) const {
  const std::lock_guard lock(mutex_);
  Strings queues;
  for (const std::string& needs : known_needs_) {
    for (std::size_t i = 0; i < work_classes.size() && meets(toolchains, needs); ++i)
      queues.push_back(queue_name(i, needs));
  }
  return queues;
}

void Dispatcher::note_outage() {
  const std::lock_guard lock(mutex_);
  steady_since_ms_ = wall_ms();
}

bool Dispatcher::is_steady_since(std::int64_t time_ms) const {
  const std::lock_guard lock(mutex_);
  return steady_since_ms_ <= time_ms && broker_.is_up();
}

void Dispatcher::work(const std::stop_token& stop) {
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

void Dispatcher::try_round() {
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

void Dispatcher::round() {
  const auto syllabus = course_.syllabus();
  take_stock(*syllabus);
  route(std::nullopt, *syllabus);
  std::vector<Slot> waiting;
  std::set<std::string> all;
  course_.database.read([&](Sql& sql) {
    for (const std::string& needs : all_needs(sql)) {
      all.insert(needs);
      const std::int64_t seats = seats_for(pools_, needs);
      for (Slot& slot : waiting_slots(sql, needs, seats == 0 ? 0 : seats + std::ssize(pools_)))
        waiting.push_back(std::move(slot));
    }
  });
  make_queues(all);
  if (Clock::now() - reconciled_ > reconciling_period) reconcile(*syllabus);
  for (const Slot& slot : next_in_line(std::move(waiting), pools_)) offer(slot);
}

void Dispatcher::take_stock(const Syllabus& syllabus) {
  if (must_recount_.exchange(false) || Clock::now() - counted_ > std::chrono::milliseconds(900)) {
    const Pools earlier = std::exchange(pools_, pools_of(roster()));
    if (seats_for(earlier, "") != seats_for(pools_, "")) course_.news.of_class();
    counted_ = Clock::now();
    for (const Pool& pool : pools_) course_.add_toolchains(pool.toolchains);
  }
  if (revision_ == syllabus.revision()) return;
  revision_ = syllabus.revision();
  const std::set<std::string> foreseen = foreseen_needs(syllabus);
  const std::lock_guard lock(mutex_);
  known_needs_.insert(foreseen.begin(), foreseen.end());
}

/// Works out the needs of the first jobs that have those, or none.
void Dispatcher::route(const std::optional<std::string>& needs, const Syllabus& syllabus) {
  const auto changes_in = [&](Sql& sql) {
    std::vector<std::pair<Id, std::string>> changes;
    for (const Errand& errand : waiting_errands(sql, needs, routed_at_once)) {
      if (std::string own = needs_of(errand, syllabus, pools_); own != needs)
        changes.emplace_back(errand.job, std::move(own));
    }
    return changes;
  };
  const std::int64_t seen = std::ssize(course_.database.read(changes_in));
  if (seen == 0) return;
  // Anew, since every replica sees the same ones, and another may have had its turn first.
  course_.database.write([&](Sql& sql) {
    for (const auto& [job, own] : changes_in(sql)) set_needs(sql, job, own);
  });
  if (seen == routed_at_once) wake();
}

void Dispatcher::make_queues(const std::set<std::string>& all) {
  std::unique_lock lock(mutex_);
  known_needs_.insert(all.begin(), all.end());
  if (!all.empty() && !pools_.empty()) last_busy_ = Clock::now();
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

void Dispatcher::offer(const Slot& slot) {
  const std::string subject = fmt::format("{}{}.{}", subjects_.jobs(),
                                          queue_name(slot.priority, slot.needs.value()), slot.job);
  if (!offered_.contains(subject)) broker_.store_once(subject);
  offered_.insert(subject);
}

/// A server without a broker may have left it. Or it is an explanation whose worker has died, and
/// which others could do with less.
void Dispatcher::release_if_stranded(Id job) {
  const auto found = course_.database.read([&](Sql& sql) { return find_engagement(sql, job); });
  if (found && (!found->slot.needs || (found->job.kind == JobKind::explain &&
                                       wall_ms() - found->heard_ms > 2 * deadline_ms())))
    course_.database.write([&](Sql& sql) { release_job(sql, found->job); });
}

/// Makes good what the broker may have lost, and what no worker can take as it stands.
void Dispatcher::reconcile(const Syllabus& syllabus) {
  reconciled_ = Clock::now();
  offered_.clear();
  const auto [running, all, prompt] = course_.database.read([](Sql& sql) {
    return std::tuple(running_slots(sql), all_needs(sql), waiting_prompt_job(sql));
  });
  for (const Slot& slot : running) {
    if (slot.needs) offer(slot);
    if (!slot.needs || seats_for(pools_, *slot.needs) == 0) release_if_stranded(slot.job);
  }
  for (const std::string& needs : all) {
    if (seats_for(pools_, needs) == 0) route(needs, syllabus);
  }
  if (prompt != 0 && std::exchange(prompt_job_, prompt) == prompt)
    course_.database.write(put_off_explanations);
}

}  // namespace grader::server
