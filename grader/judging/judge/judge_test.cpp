#include <gmock/gmock.h>

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <set>
#include <thread>

#include "judging/judge/run_repeater.hpp"
#include "judging/judge/schedule.hpp"
#include "sandbox/helper/stopwatch.hpp"
#include "support/base/error.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

/// Blocks until `stop` is requested. The deadline only turns a hang into a failure.
bool await_stop(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, 1min, [] { return false; });
  return stop.stop_requested();
}

TEST(Schedule, TakesNoMoreJobsThanItHasProcessors) {
  std::jthread([] {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
    EXPECT_EQ(default_jobs(), 1);
  }).join();
}

TEST(Schedule, OneJobRunsInOrderUntilATaskFails) {
  std::vector<std::size_t> ran;
  const auto task = [&](std::size_t i, const std::stop_token&) {
    ran.push_back(i);
    return i != 2;
  };
  run_in_order(0, 4, {}, task);
  run_in_order(9, 1, {}, task);
  EXPECT_EQ(ran, (std::vector<std::size_t>{0, 1, 2}));
}

TEST(Schedule, RunsEachTaskOnceOnAtMostTheThreadsAllowed) {
  std::mutex mutex;
  std::vector<int> runs(500);
  std::set<std::thread::id> threads;
  run_in_order(runs.size(), 3, {}, [&](std::size_t i, const std::stop_token&) {
    std::this_thread::yield();
    const std::lock_guard lock(mutex);
    ++runs.at(i);
    threads.insert(std::this_thread::get_id());
    return true;
  });
  EXPECT_EQ(runs, std::vector<int>(500, 1));
  EXPECT_LE(threads.size(), 3U);
}

TEST(Schedule, AFailureCallsOffLaterTasksButNoEarlierOne) {
  std::stop_source later_begun;
  std::stop_source later_ended;
  std::atomic<int> begun = 0;
  run_in_order(9, 3, {}, [&](std::size_t i, const std::stop_token& stop) {
    ++begun;
    if (i == 0) {
      EXPECT_TRUE(await_stop(later_ended.get_token()));
      EXPECT_FALSE(stop.stop_requested());
      return true;
    }
    if (i == 1) return !await_stop(later_begun.get_token());
    later_begun.request_stop();
    EXPECT_TRUE(await_stop(stop));
    later_ended.request_stop();
    throw JudgeError(verbatim("of no account once called off"));
  });
  EXPECT_EQ(begun, 3);
}

TEST(Schedule, AnExceptionStopsTheOthersAndIsPassedOn) {
  const auto task = [](std::size_t i, const std::stop_token& stop) -> bool {
    if (i == 1) throw JudgeError(verbatim("broken"));
    EXPECT_TRUE(await_stop(stop));
    throw Cancelled();
  };
  EXPECT_THROW(run_in_order(9, 2, {}, task), JudgeError);
}

TEST(Schedule, StoppingReachesRunningTasksAndBeginsNoMore) {
  std::stop_source source;
  std::atomic<int> begun = 0;
  const auto task = [&](std::size_t i, const std::stop_token& stop) {
    ++begun;
    if (i == 1) source.request_stop();
    EXPECT_TRUE(await_stop(stop));
    return true;
  };
  EXPECT_THROW(run_in_order(9, 2, source.get_token(), task), Cancelled);
  EXPECT_THROW(run_in_order(9, 2, source.get_token(), task), Cancelled);
  EXPECT_EQ(begun, 2);
}

constexpr RunLimits limits{1s, 3s, mebibytes(100), mebibytes(1), mebibytes(1), 8};
constexpr Bytes too_much_output = limits.output + Bytes{1};

Usage killed_for(Intervention intervention) {
  Usage usage;
  usage.intervention = intervention;
  usage.signal = SIGKILL;
  return usage;
}

TEST(Classify, ReachingALimitIsNotPassingIt) {
  Usage usage;
  usage.cpu = limits.cpu;
  usage.peak = limits.memory;
  EXPECT_EQ(classify(usage, limits.output, limits), Outcome::finished);
  usage.exit_code = 137;
  EXPECT_EQ(classify(usage, limits.output, limits), Outcome::failed);
}

TEST(Classify, MemoryComesBeforeOutputCpuWallTasksAndDisk) {
  Usage usage;
  usage.signal = SIGXFSZ;
  EXPECT_EQ(classify(usage, {}, limits), Outcome::disk);
  usage.intervention = Intervention::tasks;
  EXPECT_EQ(classify(usage, {}, limits), Outcome::tasks);
  usage.intervention = Intervention::wall;
  EXPECT_EQ(classify(usage, {}, limits), Outcome::wall);
  usage.cpu = limits.cpu + 1us;
  EXPECT_EQ(classify(usage, {}, limits), Outcome::cpu);
  EXPECT_EQ(classify(usage, too_much_output, limits), Outcome::output);
  usage.peak = limits.memory + Bytes{1};
  EXPECT_EQ(classify(usage, too_much_output, limits), Outcome::memory);
}

TEST(Classify, AKillByTheHelperIsNeverACrash) {
  EXPECT_EQ(classify(killed_for(Intervention::none), {}, limits), Outcome::failed);
  EXPECT_EQ(classify(killed_for(Intervention::memory), {}, limits), Outcome::memory);
  EXPECT_EQ(classify(killed_for(Intervention::output), {}, limits), Outcome::output);
  EXPECT_EQ(classify(killed_for(Intervention::cpu), {}, limits), Outcome::cpu);
  EXPECT_EQ(classify(killed_for(Intervention::wall), {}, limits), Outcome::wall);
  EXPECT_EQ(classify(killed_for(Intervention::tasks), {}, limits), Outcome::tasks);
  EXPECT_EQ(classify(killed_for(Intervention::disk), {}, limits), Outcome::disk);
}

TEST(Classify, AStackOverflowTakesEvidence) {
  Usage usage;
  usage.signal = SIGSEGV;
  usage.stack_limit = limits.memory;
  usage.peak = usage.last_heap = mebibytes(95);
  EXPECT_EQ(classify(usage, {}, limits), Outcome::failed);
  usage.last_heap = mebibytes(1);
  usage.peak = mebibytes(101);
  EXPECT_EQ(classify(usage, {}, limits), Outcome::stack_overflow);
  usage.peak = mebibytes(10);
  usage.last_stack = mebibytes(90);
  EXPECT_EQ(classify(usage, {}, limits), Outcome::stack_overflow);
  usage.peak = mebibytes(2);
  EXPECT_EQ(classify(usage, {}, limits), Outcome::failed);
}

TEST(Classify, TheLimitPassedFirstCountsAndACgroupsKillIsMemory) {
  const RunLimits allowed{1s, 3s, mebibytes(64), mebibytes(1), mebibytes(1), 8};
  Usage usage;
  usage.signal = SIGKILL;
  usage.out_of_memory = OutOfMemory::run;
  EXPECT_EQ(classify(usage, {}, allowed), Outcome::memory);
  usage.late = true;
  EXPECT_EQ(classify(usage, mebibytes(2), allowed), Outcome::cpu);
}

TEST(Doubts, FallOnlyOnWhatTheMachineCouldHaveCaused) {
  const RunLimits allowed{1s, 3s, mebibytes(64), mebibytes(1), mebibytes(1), 8};
  const auto doubt = [&](Outcome outcome, Duration cpu, Duration wall, Duration queued,
                         bool had_company = false, int signal = 0) {
    RunResult result{outcome, {}, Blob::of(""), Blob::of(""), "", had_company};
    result.usage.cpu = cpu;
    result.usage.wall = wall;
    result.usage.queued = queued;
    result.usage.signal = signal;
    return doubt_about(result, allowed);
  };
  EXPECT_EQ(doubt(Outcome::finished, 999ms, 2s, 1s, true), RerunReason::none);
  EXPECT_EQ(doubt(Outcome::cpu, 1400ms, 1400ms, 0s), RerunReason::near_limit);
  EXPECT_EQ(doubt(Outcome::cpu, 1555ms, 1600ms, 0s), RerunReason::none);
  EXPECT_EQ(doubt(Outcome::cpu, 1555ms, 1600ms, 0s, true), RerunReason::crowded);
  EXPECT_EQ(doubt(Outcome::cpu, 1555ms, 3s, 1400ms), RerunReason::crowded);
  EXPECT_EQ(doubt(Outcome::wall, 1ms, 3005ms, 1ms, true), RerunReason::none);
  EXPECT_EQ(doubt(Outcome::failed, 1ms, 1ms, 0s, false, SIGKILL), RerunReason::killed);
  EXPECT_EQ(doubt(Outcome::failed, 1ms, 1ms, 0s, false, SIGTERM), RerunReason::killed);
  EXPECT_EQ(doubt(Outcome::failed, 1ms, 1ms, 0s, true, SIGSEGV), RerunReason::none);
}

TEST(Stopwatch, ChargesComputingAndSleepButNotWaitingForAProcessor) {
  const auto queued = [](Duration step, const std::function<bool(int)>& is_ready, Duration cpu) {
    helper::Stopwatch stopwatch;
    for (int i = 1; i <= 100; ++i) stopwatch.sample(i * step, is_ready(i));
    return stopwatch.queued(100 * step, cpu);
  };
  EXPECT_EQ(queued(10ms, [](int) { return true; }, 100ms), 900ms);
  EXPECT_EQ(queued(10ms, [](int) { return true; }, 2s), 0s);
  EXPECT_EQ(queued(10ms, [](int) { return false; }, 0s), 10ms);
  EXPECT_EQ(queued(10ms, [](int i) { return i < 50; }, 50ms), 450ms);
  EXPECT_EQ(queued(10ms, [](int i) { return i % 2 == 0; }, 0s), 1s);
  EXPECT_GT(queued(1s, [](int) { return false; }, 0s), 75s);
}

TEST(Gate, ARunThatIsToBeAloneHasNoCompany) {
  Gate gate;
  std::atomic<int> inside = 0;
  run_in_order(400, 4, {}, [&](std::size_t i, const std::stop_token& stop) {
    const bool alone = i % 7 == 0;
    const Gate::Pass pass(gate, alone, stop);
    ++inside;
    std::this_thread::sleep_for(100us);
    EXPECT_TRUE(!alone || (inside == 1 && !pass.had_company()));
    --inside;
    return true;
  });
  const Gate::Pass first(gate, false, {});
  EXPECT_FALSE(first.had_company());
  std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW(Gate::Pass(gate, true, stop.get_token()), Cancelled);
  EXPECT_TRUE(Gate::Pass(gate, false, {}).had_company());
  EXPECT_TRUE(first.had_company());
}

TEST(Verdicts, FollowFromOutcomes) {
  const std::pair<Outcome, const char*> verdicts[] = {
      {Outcome::finished, "AC"}, {Outcome::failed, "RTE"}, {Outcome::stack_overflow, "RTE"},
      {Outcome::memory, "MLE"},  {Outcome::output, "OLE"}, {Outcome::cpu, "TLE"},
      {Outcome::wall, "TLE"},    {Outcome::tasks, "RTE"},  {Outcome::disk, "OLE"}};
  for (const auto& [outcome, code] : verdicts) EXPECT_EQ(to_string(verdict_of(outcome)), code);
}

TEST(Verdicts, AJudgeErrorHasNoScore) {
  Result result;
  result.verdict = Verdict::je;
  EXPECT_FALSE(result.score());
  result.verdict = Verdict::ce;
  EXPECT_EQ(result.score(), 0);
  result.verdict = Verdict::ac;
  EXPECT_EQ(result.score(), 100);
}

}  // namespace
}  // namespace grader
