#include "judging/explain/claim_tester.hpp"

#include "judging/judge/reveal.hpp"
#include "judging/judge/schedule.hpp"
#include "judging/variants/batch.hpp"
#include "problems/testset/fresh_inputs.hpp"
#include "support/base/hash.hpp"

namespace grader {

namespace {

std::string run_key(const TestData& data, const TestSet& tests) {
  return digest_of(data.input) + tests.rules_or_usual(data.rules).run_digest();
}

}  // namespace

std::vector<ClaimTester::Source> ClaimTester::other_inputs(const std::stop_token& now) const {
  constexpr std::size_t fresh_count = 16;
  constexpr std::size_t stride = 7;  // the series starts with many tiny ones
  constexpr std::size_t most_bytes = 3000;
  TestSet& tests = input_runner_.tests();
  std::vector<Source> sources;
  for (const Test& test : tests.problem().tests) {
    if (!is_revealed(test, tests.problem().reveal)) continue;
    sources.emplace_back([&](const std::stop_token& stop) { return tests.load(test, stop); });
  }
  FreshInputs fresh(tests);
  Strings texts;
  for (std::size_t i = 0; fresh_inputs_ && fresh.exist() && i < fresh_count; ++i) {
    try {
      if (const auto input = fresh.at(i * stride, now, most_bytes)) texts.push_back(input->text());
    } catch (const Error& error) {
      input_runner_.note_obstacle(error);
    }
  }
  if (BatchRunner* batches = input_runner_.batches()) batches->run_ahead(texts, now);
  for (const std::string& text : texts) {
    sources.emplace_back([this, text](const std::stop_token& stop) -> std::optional<TestData> {
      if (input_runner_.glance(text, stop).verdict == Verdict::skipped) return {};
      return input_runner_.data_for(Blob::of(text), stop);
    });
  }
  return sources;
}

void ClaimTester::for_each_input(const std::vector<Source>& sources, const Visit& visit,
                                 const std::stop_token& stop) const {
  run_in_order(sources.size(), jobs_, stop, [&](std::size_t i, const std::stop_token& own_stop) {
    try {
      const std::optional<TestData> data = sources[i](own_stop);
      return !data || visit(*data, own_stop);
    } catch (const Error&) {
      return true;  // the problem's own programs failed, which says nothing of the claim
    }
  });
}

bool ClaimTester::is_thorough() const {
  TestSet& tests = input_runner_.tests();
  const auto is_open = [&](const Test& test) { return is_revealed(test, tests.problem().reveal); };
  return std::ranges::all_of(tests.problem().tests, is_open) ||
         (fresh_inputs_ && FreshInputs(tests).exist());
}

std::set<std::string> ClaimTester::known_inputs() const {
  std::set<std::string> known{run_key(shown_.data, input_runner_.tests())};
  if (lead_.data) known.insert(run_key(*lead_.data, input_runner_.tests()));
  return known;
}

std::optional<Message> ClaimTester::confirmed(const Message& note, const Program& program,
                                              const Claim& claim) {
  if (!holds_on_known(program, claim, Duration::max())) return std::nullopt;
  return confirmed_on_others(note, program, claim);
}

bool ClaimTester::holds_on_known(const Program& program, const Claim& claim, Duration time) {
  TestSet& tests = input_runner_.tests();
  TestRunner runner(tests, program, tests.problem().limits(tests.workshop().config()));
  bool holds = false;
  budget_.needed_step(1, [&](const auto& stop) {
    const auto test = [&](const TestData& data) {
      return claim(data, runner.glance(data, time, stop), stop);
    };
    holds = test(shown_.data) && (known_inputs().size() == 1 || test(*lead_.data));
  });
  return holds;
}

std::optional<Message> ClaimTester::confirmed_on_others(const Message& note, const Program& program,
                                                        const Claim& claim) {
  TestSet& tests = input_runner_.tests();
  TestRunner runner(tests, program, tests.problem().limits(tests.workshop().config()));
  std::mutex mutex;
  std::set<std::string> seen = known_inputs();
  std::atomic<int> held = static_cast<int>(seen.size());
  std::atomic<bool> refuted = false;
  BatchRunner own(tests, program);
  BatchRunner* usual = input_runner_.batches();
  BatchRunner& batches = usual != nullptr && usual->runs(program) ? *usual : own;
  Strings small_ones;
  const auto note_small = [&](const TestData& data, const std::stop_token& /*stop*/) {
    const std::lock_guard lock(mutex);
    small_ones.push_back(data.input.read(0, repair::largest_input + 1));
    return true;
  };
  const auto test = [&](const TestData& data, const std::stop_token& stop) {
    const std::string key = run_key(data, tests);
    if (const std::lock_guard lock(mutex); !seen.insert(key).second) return true;
    const Trial trial =
        batches.glance(data, [&] { return runner.glance(data, runner.limits().cpu, stop); }, stop);
    if (trial.result.verdict == Verdict::tle) return true;
    ++held;
    if (!claim(data, trial, stop)) refuted = true;
    return !refuted;
  };
  bool is_preparing = false;
  budget_.step(std::min(1.0, budget_.share_spent() + 0.4), [&](const auto& stop) {
    is_preparing = true;
    const std::vector<Source> sources = other_inputs(stop);
    if (usual != nullptr) {
      for_each_input(sources, note_small, stop);
      std::ranges::stable_sort(small_ones, {}, &std::string::size);
      batches.run_ahead(std::move(small_ones), stop);
    }
    is_preparing = false;
    for_each_input(sources, test, stop);
  });
  if (refuted || is_preparing) return std::nullopt;
  const Message count = counted(held.load(), "input");
  if (tests.problem().reveal == Reveal::everything) return note + tr(" (Checked on {}.)", count);
  return note + tr(" (Checked on {}, and on no hidden test.)", count);
}

std::optional<Program> ClaimTester::build(const Submission& changed) {
  std::optional<Program> program;
  Workshop& workshop = input_runner_.tests().workshop();
  budget_.needed_step(1, [&](const auto& stop) {
    program = workshop.build(changed, input_runner_.tests().problem().signature(), stop).program;
  });
  return program;
}

std::optional<RunResult> ClaimTester::run(const Program& program) {
  std::optional<RunResult> result;
  budget_.needed_step(1, [&](const auto& stop) {
    result = run_on(input_runner_.tests(), program, shown_.data, input_runner_.limits(), {}, stop);
  });
  return result;
}

bool ClaimTester::is_right(const TestData& data, const Blob& output,
                           const std::stop_token& stop) const {
  return !OutputJudge(input_runner_.tests()).check(data, output, stop).rejection;
}

}  // namespace grader
