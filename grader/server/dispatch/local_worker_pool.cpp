#include "server/dispatch/local_worker_pool.hpp"

namespace grader::server {

LocalWorkerPool::LocalWorkerPool(Course& course, JobExecutor& executor, int size,
                                 std::function<WorkerInfo()> describe)
    : WorkerPool(course),
      course_(course),
      executor_(executor),
      describe_(std::move(describe)),
      seats_(size) {}

LocalWorkerPool::~LocalWorkerPool() {
  stopping_.request_stop();
  for (Seat& seat : seats_) seat.thread = {};
}

void LocalWorkerPool::start(const std::stop_token& stop) {
  for (Seat& seat : seats_) {
    seat.thread = std::jthread([this, &seat, stop] {
      const std::stop_callback passing_on(stop, [&] { stopping_.request_stop(); });
      work(seat, stopping_.get_token());
    });
  }
}

std::vector<WorkerRecord> LocalWorkerPool::records() {
  WorkerInfo machine = machine_.get("", std::cref(describe_));
  machine.state = is_stalled() ? WorkerState::stalled : WorkerState::working;
  machine.jobs = jobs_;
  machine.busy_us = recorder.busy_time().count();
  return {{machine, "", now(), busy()}};
}

void LocalWorkerPool::wake() {
  std::int64_t waiting = 0;
  try {
    waiting = course_.database.read(count_urgent_waiting);
  } catch (const StoreError& error) {
    course_.log.warn(error.message());  // the job is stored, so its request must not fail
  }
  const std::lock_guard lock(mutex_);
  ++wakings_;
  woken_.notify_all();
  for (const Seat& seat : seats_)
    waiting -= !seat.job || seat.interruption.stop_requested() ? 1 : 0;
  for (const JobKind kind : {JobKind::diagnose, JobKind::execute, JobKind::explain}) {
    for (Seat& seat : seats_) {
      const bool yields =
          waiting > 0 && seat.job && seat.job->kind == kind && seat.job->may_yield();
      if (yields && seat.interruption.request_stop()) --waiting;
    }
  }
}

int LocalWorkerPool::busy() const {
  const std::lock_guard lock(mutex_);
  return static_cast<int>(std::count_if(seats_.begin(), seats_.end(),
                                        [](const Seat& seat) { return seat.job.has_value(); }));
}

Clock::duration LocalWorkerPool::idle_time() const {
  if (busy() > 0) return {};
  const std::lock_guard lock(mutex_);
  return Clock::now() - last_busy_;
}

std::optional<Job> LocalWorkerPool::next_job(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const std::uint64_t seen = wakings_;
  lock.unlock();
  std::optional<Job> job;
  try {
    if (course_.database.read(has_waiting_job)) {
      course_.database.write([&](Sql& sql) { job = claim_job(sql); }, Durability::relaxed);
      return job;
    }
  } catch (const StoreError& error) {
    course_.log.warn(error.message());
    // The claim may have been committed all the same.
    if (job && error.is_out_of_reach()) persist([&](Sql& sql) { release_job(sql, *job); });
  }
  lock.lock();
  woken_.wait_for(lock, stop, Seconds(1), [&] { return wakings_ != seen; });
  return std::nullopt;
}

void LocalWorkerPool::work(Seat& seat, const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const std::optional<Job> job = next_job(stop);
    if (!job) continue;
    const Clock::time_point start = Clock::now();
    std::stop_source interruption;
    const std::stop_callback passing_on(stop, [&] { interruption.request_stop(); });
    std::unique_lock lock(mutex_);
    seat.job = job;
    seat.interruption = interruption;
    lock.unlock();
    try {
      if (job->may_yield()) wake();  // a submission may have come since the claim
      carry_out(*job, interruption.get_token());
    } catch (const std::exception& error) {
      if (!interruption.stop_requested()) {
        course_.log.warn(tr("a job will be tried again: {}", message_of(error)));
        sleep_until(Clock::now() + Seconds(5), stop);
      }
      persist([&](Sql& sql) { release_job(sql, *job); });
    }
    recorder.announce(*job);
    lock.lock();
    seat.job.reset();
    last_busy_ = Clock::now();
    recorder.add_busy_time(std::chrono::duration_cast<Duration>(last_busy_ - start));
  }
}

void LocalWorkerPool::persist(const std::function<void(Sql&)>& change) {
  const std::stop_token stop = stopping_.get_token();
  do {
    try {
      course_.database.write(change);
      return;
    } catch (const StoreError& error) {
      course_.log.warn(error.message());
    }
    sleep_until(Clock::now() + Seconds(1), stop);
  } while (!stop.stop_requested());
}

void LocalWorkerPool::carry_out(const Job& job, const std::stop_token& stop) {
  const std::optional<JobSpec> spec = spec_for(job, course_, *course_.content());
  if (!spec) return;
  const bool is_watched = job.kind == JobKind::judge;
  if (is_watched) recorder.announce(job);
  const auto progress = [&](const Strings& verdicts) {
    if (is_watched) course_.events.tests_judged(job.user, job.subject, verdicts);
  };
  JobOutcome outcome;
  try {
    outcome = executor_.carry_out(*spec, progress, stop);
    is_stalled_ = false;
  } catch (const StoreError& error) {
    is_stalled_ = error.is_full();
    throw;
  }
  const std::optional<Result> result = verdict_in(outcome, job);
  persist(recorder.transaction_for(job, outcome, result));
  recorder.count(job, result);
  ++jobs_;
}

}  // namespace grader::server
