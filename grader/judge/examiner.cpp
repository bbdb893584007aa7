#include "judge/examiner.hpp"

#include "base/display.hpp"
#include "language/ending.hpp"

namespace grader {
namespace {

TestResult measured(const TimedRun& timed) {
  const Usage& usage = timed.result.usage;
  return {"", Verdict::ac, usage.cpu,        usage.peak,
          {}, timed.runs,  timed.borderline, usage.approximate};
}

}  // namespace

Examiner::Examiner(TestSet& tests, const Program& program, const Limits& limits)
    : tests_(tests),
      program_(program),
      workshop_(tests.workshop()),
      arbiter_(tests),
      quick_start_(program, workshop_),
      limits_(workshop_.limits_for(*program.recipe.language, limits)) {}

Trial Examiner::examine(const Test& test, const std::stop_token& stop) {
  try {
    return run(test.name, tests_.load(test, stop), stop);
  } catch (const Error& error) {
    return {{test.name, Verdict::je, {}, {}, error.message()}, std::nullopt};
  }
}

RunLimits Examiner::limits_on(const TestData& data) const {
  RunLimits limits = limits_;
  if (!tests_.problem().output_limit) {
    limits.output = std::max(limits.output, Bytes{2 * data.answer.size()});
  }
  return limits;
}

RunResult Examiner::attempt(const TestData& data, const RunLimits& limits, Timing timing,
                            const std::stop_token& stop) {
  if (tests_.problem().interactor) return arbiter_.converse(program_, data, limits, timing, stop);
  return workshop_.run(program_, {}, data.input, limits, stop, timing);
}

std::optional<Trial> Examiner::try_quickly(const TestData& data, const RunLimits& limits,
                                           const std::stop_token& stop) {
  if (tests_.problem().interactor) return std::nullopt;
  const auto is_right = [&](const Blob& given) { return !arbiter_.check(data, given, stop); };
  std::optional<RunResult> quick = quick_start_.attempt(data.input, limits, is_right, stop);
  if (!quick) return std::nullopt;
  return Trial{measured({std::move(*quick)}), std::nullopt};
}

Trial Examiner::run(const std::string& name, const TestData& data, const std::stop_token& stop) {
  const RunLimits limits = limits_on(data);
  std::optional<Trial> trial = try_quickly(data, limits, stop);
  if (!trial) {
    const auto once = [&](Timing timing) { return attempt(data, limits, timing, stop); };
    trial = conclude(timekeeper_.run(once, limits), data, limits, stop);
  }
  trial->result.name = name;
  return std::move(*trial);
}

Trial Examiner::glance(const TestData& data, Duration time, const std::stop_token& stop) {
  RunLimits limits = limits_on(data);
  limits.cpu = std::min(limits.cpu, time);
  limits.wall = apply(workshop_.config().wall, limits.cpu);
  if (auto trial = try_quickly(data, limits, stop)) return std::move(*trial);
  return conclude({attempt(data, limits, {}, stop)}, data, limits, stop);
}

Trial Examiner::conclude(TimedRun timed, const TestData& data, const RunLimits& limits,
                         const std::stop_token& stop) {
  RunResult& run = timed.result;
  Rejection rejection;
  if (run.partner) {
    rejection = arbiter_.ruling_on(run, data, stop);
  } else if (run.outcome == Outcome::finished) {
    rejection = arbiter_.check(data, run.returned, stop);
  }
  if (rejection && !run.partner_first &&
      contains_any(run.errors, program_.recipe.language->thread_crash)) {
    run.outcome = Outcome::failed;
  }
  Ending ending = ending_of(run, program_, limits);
  if (run.partner && !run.flooded && run.outcome == Outcome::wall) {
    ending.description =
        ending.description + tr("; flush the output after each line that you print",
                                ". 한 줄을 출력할 때마다 flush하세요");
  }
  TestResult result = measured(timed);
  result.verdict = verdict_of(ending.outcome);
  result.message = ending.description;
  if (result.verdict == Verdict::ac) {
    if (!rejection) return {result, std::nullopt};
    result.verdict = Verdict::wa;
    result.message = *rejection;
  }
  if (result.verdict == Verdict::rte && run.usage.stack_limit < limits.memory) {
    workshop_.log().warn(
        tr("this shell's hard limit (ulimit -Hs) holds the stack to {}, less than the "
           "memory limit, so deep recursion may fail here only",
           "셸의 한도(ulimit -Hs) 때문에 스택이 메모리 제한보다 작은 {}입니다. 깊은 "
           "재귀가 이 환경에서만 실패할 수 있습니다",
           to_string(run.usage.stack_limit)));
  }
  return {result, Failure{excerpt_of(data.input), excerpt_of(data.answer), excerpt_of(run.returned),
                          printable(run.errors), run.usage.read_input, run.partner != nullptr,
                          ending.outcome, run.returned}};
}

}  // namespace grader
