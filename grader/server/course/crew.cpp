#include "server/course/crew.hpp"

#include "judge/result_codec.hpp"
#include "report/json.hpp"
#include "server/store/scratchpad.hpp"

namespace grader::server {
namespace {

/// After that it runs to its end, or a steady trickle of submissions would keep it from ending.
constexpr int most_postponements = 2;

/// With less, a judge error may well be the disk's.
constexpr std::uintmax_t least_room = 32 << 20;

Judging judging_of(const Judged& judged, const Order& order) {
  const Result& result = judged.result;
  const auto passed =
      std::count_if(result.tests.begin(), result.tests.end(),
                    [](const TestResult& test) { return test.verdict == Verdict::ac; });
  return {0,
          order.version,
          order.terms.rules(),
          judged.feedback,
          result.verdict,
          result.score().value_or(0),
          result.max_score(),
          static_cast<std::uint32_t>(passed),
          static_cast<std::uint32_t>(result.tests.size()),
          result.time().count() / 1000,
          result.memory().kib()};
}

}  // namespace

Crew::Crew(Course& course, Executor& executor, int size)
    : course_(course), executor_(executor), seats_(size) {}

Crew::~Crew() {
  stopping_.request_stop();
  for (Seat& seat : seats_) seat.thread = {};
}

void Crew::start(const std::stop_token& stop) {
  for (Seat& seat : seats_) {
    seat.thread = std::jthread([this, &seat, stop] {
      const std::stop_callback passing_on(stop, [&] { stopping_.request_stop(); });
      work(seat, stopping_.get_token());
    });
  }
}

bool Crew::lacks_room() const {
  std::error_code unknown;  // which gives the largest number
  return std::min(fs::space(fs::temp_directory_path(unknown), unknown).available,
                  fs::space(course_.data.path(), unknown).available) < least_room;
}

void Crew::wake() {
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
  for (Seat& seat : seats_) {
    const bool may_yield =
        seat.job && seat.job->kind == JobKind::explain && seat.job->attempt <= most_postponements;
    if (waiting > 0 && may_yield && seat.interruption.request_stop()) --waiting;
  }
}

int Crew::busy() const {
  const std::lock_guard lock(mutex_);
  return static_cast<int>(std::count_if(seats_.begin(), seats_.end(),
                                        [](const Seat& seat) { return seat.job.has_value(); }));
}

Clock::duration Crew::idle_time() const {
  if (busy() > 0) return {};
  const std::lock_guard lock(mutex_);
  return Clock::now() - last_busy_;
}

std::optional<Job> Crew::next_job(const std::stop_token& stop) {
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

void Crew::work(Seat& seat, const std::stop_token& stop) {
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
      if (job->kind == JobKind::explain) wake();  // a submission may have come since the claim
      carry_out(*job, interruption.get_token());
    } catch (const std::exception& error) {
      if (!interruption.stop_requested()) {
        course_.log.warn(
            tr("a job will be tried again: {}", "작업을 다시 시도합니다: {}", message_of(error)));
        sleep_until(Clock::now() + Seconds(5), stop);
      }
      persist([&](Sql& sql) { release_job(sql, *job); });
    }
    if (job->kind == JobKind::run) {
      course_.news.of_run(job->user, job->subject);
    } else if (job->kind == JobKind::rejudge) {
      course_.news.of_class();
    } else {
      course_.news.of_submission(job->user, job->subject);
    }
    lock.lock();
    seat.job.reset();
    last_busy_ = Clock::now();
    busy_microseconds_ += std::chrono::duration_cast<Duration>(last_busy_ - start).count();
  }
}

void Crew::persist(const std::function<void(Sql&)>& change) {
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

void Crew::carry_out(const Job& job, const std::stop_token& stop) {
  if (job.kind == JobKind::run) {
    run(job, stop);
  } else if (job.kind == JobKind::explain) {
    explain(job, stop);
  } else {
    judge(job, stop);
  }
}

Order Crew::order_for(const Entry& entry) {
  const auto syllabus = course_.syllabus();
  return {
      syllabus->offer(entry.problem)->record.version,
      syllabus->terms_for(entry.problem, entry.assignment, now()),
      unpack_solution(course_.database.read([&](Sql& sql) { return program_of(sql, entry.id); }))};
}

void Crew::judge(const Job& job, const std::stop_token& stop) {
  const Entry entry =
      course_.database.read([&](Sql& sql) { return find_submission(sql, job.subject).value(); });
  const Order order = order_for(entry);
  if (!job.rejudge) course_.news.of_submission(job.user, job.subject);
  Judged judged = executor_.judge(
      order,
      [&](const std::vector<TestResult>& tests) {
        if (!job.rejudge) course_.news.of_tests(job.user, job.subject, tests);
      },
      stop);
  is_stalled_ = judged.result.verdict == Verdict::je && lacks_room();
  if (is_stalled_) {
    throw JudgeError(tr("the disk for the data or for temporary files is full",
                        "데이터 또는 임시 파일이 있는 디스크가 가득 찼습니다"));
  }
  judged.result.problem = entry.problem;
  const StoredResult stored{encode_result(judged.result), judged.output};
  persist([&](Sql& sql) { commit_judging(sql, job, judging_of(judged, order), stored); });
  ++judged_;
  if (judged.result.verdict != Verdict::je) return;
  ++judge_errors_;
  course_.log.tell(tr("submission {} is a judge error: {}", "제출 {}에서 채점 오류: {}", entry.id,
                      judged.result.notes.empty() ? Message{} : judged.result.notes.back()));
}

void Crew::explain(const Job& job, const std::stop_token& stop) {
  const auto [entry, stored] = course_.database.read([&](Sql& sql) {
    const Entry found = find_submission(sql, job.subject).value();
    return std::pair(found, result_of(sql, found.judging.id));
  });
  std::optional<Result> result = decode_result(stored.result);
  if (result) {
    Order order = order_for(entry);
    order.version = entry.judging.version;
    order.terms.feedback = entry.judging.feedback;
    result->explanation =
        executor_.explain(order, {*result, order.terms.feedback, stored.output}, stop);
  }
  const std::string explained = result ? encode_result(*result) : stored.result;
  const Id judging = entry.judging.id;
  persist([&](Sql& sql) { commit_explanation(sql, job, judging, explained); });
}

void Crew::run(const Job& job, const std::stop_token& stop) {
  const OwnRun asked =
      course_.database.read([&](Sql& sql) { return find_run(sql, job.subject).value(); });
  const auto syllabus = course_.syllabus();
  const Offer* offer = syllabus->offer(asked.problem);
  if (offer == nullptr) return;  // the job went with it
  const Order order{offer->record.version, {}, unpack_solution(asked.program)};
  const std::string result = to_json(executor_.run(order, asked.input, stop), asked.locale);
  persist([&](Sql& sql) { commit_run(sql, job, result); });
}

}  // namespace grader::server
