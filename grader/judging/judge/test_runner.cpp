#include "judging/judge/test_runner.hpp"

#include "judging/judge/right_answers.hpp"
#include "judging/judge/spacing.hpp"
#include "languages/arguments.hpp"
#include "languages/ending.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

TestResult measured(const TimedRun& timed) {
  const Usage& usage = timed.result.usage;
  return {"", Verdict::ac, usage.cpu,        usage.peak,
          {}, timed.runs,  timed.borderline, usage.approximate};
}

Message describe_holdup(Holdup holdup, Duration limit) {
  const Message cause =
      holdup == Holdup::deadlock
          ? tr("; the interactor was waiting for a line, as when the output is not flushed")
          : Message{};
  return tr("the exchange with the interactor had not ended after {}{}", to_string(limit), cause);
}

/// A function that cannot even take a test's values is wrong for that test.
Trial if_arguments_fit(const TestData& data, const std::function<Trial()>& attempt) {
  try {
    return attempt();
  } catch (const ArgumentMisfit& misfit) {
    return {{"", Verdict::wa, {}, {}, misfit.message()},
            Failure{excerpt_of(data.input), excerpt_of(data.answer), {}, "", true}};
  }
}

}  // namespace

TestRunner::TestRunner(TestSet& tests, const Program& program, const Limits& limits)
    : tests_(tests),
      program_(program),
      workshop_(tests.workshop()),
      output_judge_(tests),
      quick_start_(program, tests),
      leaks_(tests, program),
      limits_(workshop_.limits_for(*program.recipe.language, limits)) {}

Trial TestRunner::examine(const Test& test, const std::stop_token& stop) {
  try {
    const TestData data = tests_.load(test, stop);
    Trial trial = run(test.name, data, stop);
    trial.result.is_only_spacing =
        trial.result.verdict == Verdict::wa && trial.failure &&
        differs_only_in_spacing(tests_, data, trial.failure->output, stop) &&
        !leaks_.leak_on(data, limits_on(data), stop);
    if (trial.doubt) trial.result.verdict = Verdict::je;
    return trial;
  } catch (const EncodingError&) {
    throw;
  } catch (const Error& error) {
    return {{test.name, Verdict::je, {}, {}, error.message()}, std::nullopt};
  }
}

RunLimits TestRunner::limits_on(const TestData& data) const {
  RunLimits limits = limits_;
  if (!tests_.problem().output_limit) {
    limits.output = std::max(limits.output, Bytes{2 * data.answer.size()});
  }
  return limits;
}

std::optional<Trial> TestRunner::try_quickly(const TestData& data, const RunLimits& limits,
                                             const std::stop_token& stop) {
  if (tests_.problem().is_interactive() || tests_.problem().conventions.passes > 1)
    return std::nullopt;
  CheckerResult ruling;
  const auto is_right = [&](const Blob& given) {
    ruling = output_judge_.check(data, given, stop);
    return !ruling.rejection;
  };
  std::optional<RunResult> quick = quick_start_.attempt(data, limits, is_right, stop);
  if (!quick) return std::nullopt;
  return conclude({std::move(*quick)}, ruling, data, limits);
}

Trial TestRunner::all_passes(TestData data, const RunLimits& limits,
                             const std::function<TimedRun(const Attempt&)>& timed,
                             const std::stop_token& stop) {
  if (auto trial = try_quickly(data, limits, stop)) return std::move(*trial);
  const Problem& problem = tests_.problem();
  Files feedback;
  TestResult earlier;
  for (int pass = 1; pass <= problem.conventions.passes; ++pass) {
    TimedRun once = timed([&](Timing timing) {
      return problem.is_interactive()
                 ? output_judge_.converse(program_, data, {limits, timing, feedback}, stop)
                 : run_on(tests_, program_, data, limits, timing, stop);
    });
    CheckerResult ruling;
    if (once.result.partner) {
      ruling = output_judge_.ruling_on(once.result, data, stop);
    } else if (once.result.outcome == Outcome::finished) {
      ruling = output_judge_.check(data, once.result.returned, stop, feedback);
      if (!problem.checker)
        weigh_further_items(ruling, program_.recipe, data.answer, once.result.returned);
    }
    if (once.result.outcome == Outcome::finished && (!ruling.rejection || ruling.points > 0)) {
      if (const auto leak = leaks_.leak_on(data, limits_on(data), stop)) {
        Trial leaked = conclude(std::move(once), {leak}, data, limits);
        leaked.result.verdict = Verdict::rte;
        return leaked;
      }
    }
    Trial trial = conclude(std::move(once), ruling, data, limits);
    TestResult& result = trial.result;
    result.time = std::max(result.time, earlier.time);
    result.memory = std::max(result.memory, earlier.memory);
    result.borderline |= earlier.borderline;
    if (trial.failure && pass > 1) result.message = tr("pass {}: ", pass) + result.message;
    if (trial.failure || !ruling.next_input) return trial;
    earlier = result;
    data.input = *ruling.next_input;
    feedback = std::move(ruling.feedback);
  }
  throw JudgeError(tr("the problem's checker asks for more than its {} validation_passes",
                      problem.conventions.passes));
}

Trial TestRunner::run(const std::string& name, const TestData& data, const std::stop_token& stop) {
  const RunLimits limits = limits_on(data);
  Trial trial = if_arguments_fit(data, [&] {
    return all_passes(
        data, limits, [&](const Attempt& once) { return repeater_.run(once, limits); }, stop);
  });
  trial.result.name = name;
  return trial;
}

Trial TestRunner::glance(const TestData& data, Duration time, const std::stop_token& stop) {
  RunLimits limits = limits_on(data);
  limits.cpu = std::min(limits.cpu, time);
  limits.wall = apply(workshop_.config().wall, limits.cpu);
  return if_arguments_fit(data, [&] {
    return all_passes(data, limits, [](const Attempt& once) { return TimedRun{once({})}; }, stop);
  });
}

Trial TestRunner::conclude(TimedRun timed, const CheckerResult& ruling, const TestData& data,
                           const RunLimits& limits) {
  RunResult& run = timed.result;
  const Rejection& rejection = ruling.rejection;
  if (rejection && !run.partner_first &&
      contains_any(run.errors, program_.recipe.language->thread_crash)) {
    run.outcome = Outcome::failed;
  }
  Ending ending = ending_of(run, program_, limits);
  if (run.partner && run.outcome == Outcome::wall)
    ending.description = describe_holdup(run.holdup, limits.wall);
  TestResult result = measured(timed);
  result.verdict = verdict_of(ending.outcome);
  result.message = ending.description;
  result.remark = ruling.remark;
  if (result.verdict == Verdict::ac) {
    result.points = ruling.points;
    if (!rejection) return {result, std::nullopt};
    result.verdict = Verdict::wa;
    result.message = *rejection;
  }
  if (result.verdict == Verdict::rte && run.usage.stack_limit < limits.memory) {
    workshop_.log().warn(
        tr("this shell's hard limit (ulimit -Hs) holds the stack to {}, less than the "
           "memory limit, so deep recursion may fail here only",
           to_string(run.usage.stack_limit)));
  }
  const Failure failure{excerpt_of(data.input),
                        excerpt_of(data.answer),
                        excerpt_of(run.returned),
                        printable(run.errors),
                        run.usage.read_input,
                        run.partner != nullptr,
                        ending.outcome,
                        run.returned,
                        run.usage.signal == 0 ? run.usage.exit_code : 0};
  if (result.verdict != Verdict::wa || !ruling.is_undecided) return {result, failure};
  result.verdict = Verdict::ac;
  return {result, std::nullopt, failure};
}

}  // namespace grader
