#include "authoring/test_suite.hpp"

#include <fstream>
#include <numeric>

#include "judging/judge/result_fields.hpp"
#include "judging/judge/schedule.hpp"
#include "sandbox/shell_limits.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

/// Raise it whenever remembered results are written or decided differently.
constexpr const char* memo_version = "memo 4";

/// Times are remembered too, and a cache may be shared with another kind of machine.
std::string processor_model() {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    if (line.starts_with("model name") || line.starts_with("CPU part")) return line;
  }
  return "";
}

/// A result's own record leaves out its checker's remark.
struct RememberedResult {
  TestResult result;
  std::string remark;
};

void map_fields(Of<RememberedResult> auto& v, auto map) {
  map(v, Field{"result", v.result}, Field{"remark", v.remark});
}

}  // namespace

void Work::for_each(std::size_t count,
                    const std::function<void(std::size_t, const std::stop_token&)>& task) const {
  run_in_order(count, jobs, stop, [&](std::size_t i, const std::stop_token& own_stop) {
    task(i, own_stop);
    return true;
  });
}

TestSuite::TestSuite(TestSet& tests, const Work& work, const Inspect& inspect)
    : tests_(tests),
      output_judge_key_(OutputJudge(tests).key(work.stop)),
      entries_(problem().tests.size()) {
  std::mutex mutex;
  std::optional<Message> obstacle;
  work.for_each(entries_.size(), [&](std::size_t i, const std::stop_token& stop) {
    Entry& entry = entries_[i];
    entry.test = &problem().tests[i];
    // What keeps one described test from being made would hold up each of the others as long.
    const bool described = std::holds_alternative<DescribedInput>(entry.test->input);
    if (const std::lock_guard lock(mutex); described && obstacle) entry.fault = obstacle;
    if (entry.fault) return;
    bool has_input = false;
    try {
      const Blob input = tests.input_of(*entry.test, stop);
      has_input = true;
      if (inspect) entry.fault = inspect(*entry.test, input, stop);
      if (entry.fault) return;
      const TestData data = tests.load(*entry.test, stop);
      entry.digest = digest_of(data.input) + digest_of(data.answer) + entry.test->rules().digest();
      entry.size = data.input.size();
    } catch (const Error& error) {
      entry.fault = problem().as_known(error.message());
      if (const std::lock_guard lock(mutex); described && !has_input) obstacle = entry.fault;
    }
  });
  Hasher hasher;
  for (const Entry& entry : entries_) hasher.add(entry.digest);
  digest_ = hasher.digest();
}

std::vector<std::size_t> TestSuite::smallest_first() const {
  std::vector<std::size_t> order(entries_.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return entries_[a].size < entries_[b].size;
  });
  return order;
}

std::optional<std::string> TestSuite::remembered(
    const Strings& keys, const std::function<std::optional<std::string>()>& make) {
  static const std::string processor = processor_model();
  const std::string key =
      Hasher().add(memo_version).add(processor).add(output_judge_key_).add(keys).digest();
  if (const std::optional<Blob> found = workshop().cache().find(key)) {
    ++reused_;
    return found->text();
  }
  ++done_;
  std::optional<std::string> made = make();
  if (made) workshop().cache().store(key, Blob::of(*made));
  return made;
}

TestResult TestSuite::result(TestRunner& runner, const Program& program, std::size_t entry,
                             const std::stop_token& stop) {
  const Test& test = *entries_[entry].test;
  const std::string bounds = limits_key(runner.limits());
  std::optional<TestResult> fresh;
  const auto text = remembered({program.recipe.key, entries_[entry].digest, bounds}, [&] {
    fresh = runner.examine(test, stop).result;
    const bool lasting = fresh->verdict != Verdict::je && !fresh->borderline;
    return lasting ? std::optional(to_record(RememberedResult{*fresh, fresh->remark}))
                   : std::nullopt;
  });
  if (fresh) return *fresh;
  auto earlier = from_record<RememberedResult>(*text);
  earlier.result.name = test.name;
  earlier.result.remark = earlier.remark;
  return earlier.result;
}

}  // namespace grader
