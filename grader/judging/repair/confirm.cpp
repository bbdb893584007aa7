#include "judging/repair/confirm.hpp"

#include "judging/judge/judge.hpp"
#include "judging/judge/schedule.hpp"

namespace grader::repair {

std::optional<int> Confirmer::confirm(const std::string& text,
                                      const std::vector<const Example*>& examples,
                                      const std::stop_token& stop) const {
  constexpr std::size_t most_unseen = 16;
  TestSet& tests = subject_.tests();
  Workshop& workshop = tests.workshop();
  const Submission changed = subject_.with_text(text);
  const Result result = judge(tests, changed, {.jobs = jobs_, .progress = {}}, stop);
  if (result.verdict != Verdict::ac) return std::nullopt;
  const Build build = workshop.build(changed, tests.problem().signature(), stop);
  if (!build.program) return std::nullopt;
  TestRunner runner(tests, *build.program, tests.problem().limits(workshop.config()));
  std::atomic<bool> has_failed = false;
  const auto passes = [&](const TestData& data, const std::stop_token& own) {
    if (runner.glance(data, runner.limits().cpu, own).failure) has_failed = true;
    return !has_failed;
  };
  run_in_order(examples.size(), jobs_, stop, [&](std::size_t i, const std::stop_token& own) {
    return passes(examples[i]->data(), own);
  });
  std::atomic<int> unseen = 0;
  if (has_failed) return std::nullopt;
  budget_.step(std::min(1.0, budget_.share_spent() + 0.15), [&](const std::stop_token& timed) {
    run_in_order(most_unseen, jobs_, timed, [&](std::size_t i, const std::stop_token& own) {
      const std::optional<TestData> data = examples_.unseen(i, own);
      if (data && passes(*data, own)) ++unseen;
      return !has_failed;
    });
  });
  return has_failed ? std::nullopt : std::optional(unseen.load());
}

}  // namespace grader::repair
