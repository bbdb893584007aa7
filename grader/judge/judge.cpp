#include "judge/judge.hpp"

#include <algorithm>
#include <mutex>

#include "base/display.hpp"
#include "judge/checkup.hpp"
#include "judge/compile.hpp"
#include "judge/hints.hpp"
#include "judge/quick_start.hpp"
#include "judge/schedule.hpp"
#include "judge/timekeeper.hpp"
#include "language/ending.hpp"
#include "testset/test_set.hpp"

namespace grader {
namespace {

Excerpt excerpt_of(const Blob& data) {
  constexpr std::int64_t longest = 2000;
  return {printable(shorten(data.read(0, longest + 4), longest)), data.size() <= longest};
}

struct Trial {
  TestResult result;
  std::optional<Failure> failure;
};

/// Runs one program on a problem's tests.
class Examiner {
 public:
  Examiner(const Problem& problem, const Program& program, Workshop& workshop)
      : problem_(problem),
        program_(program),
        workshop_(workshop),
        tests_(problem, workshop),
        quick_start_(program, workshop),
        timekeeper_(program, workshop),
        limits_(workshop.limits_for(*program.recipe.language, problem.limits(workshop.config()))) {}

  Trial examine(const Test& test, const std::stop_token& stop) {
    try {
      return run(test, tests_.load(test, stop), stop);
    } catch (const Error& error) {
      return {{test.name, Verdict::je, {}, {}, error.message()}, std::nullopt};
    }
  }

 private:
  Trial run(const Test& test, const TestData& data, const std::stop_token& stop) {
    RunLimits limits = limits_;
    if (!problem_.output_limit)
      limits.output = std::max(limits.output, Bytes{2 * data.answer.size()});
    const auto is_right = [&](const Blob& given) {
      return !compare(data.answer, given, problem_.comparison);
    };
    std::optional<RunResult> quick = quick_start_.attempt(data.input, limits, is_right, stop);
    auto [run, runs, borderline] =
        quick ? TimedRun{std::move(*quick)} : timekeeper_.run(data.input, limits, stop);
    std::optional<Difference> difference;
    if (run.outcome == Outcome::finished)
      difference = compare(data.answer, run.returned, problem_.comparison);
    if (difference && contains_any(run.errors, program_.recipe.language->thread_crash))
      run.outcome = Outcome::failed;
    const Ending ending = ending_of(run, program_, limits);
    TestResult result{test.name,      verdict_of(ending.outcome), run.usage.cpu,
                      run.usage.peak, ending.description,         runs,
                      borderline,     run.usage.approximate};
    if (result.verdict == Verdict::ac) {
      if (!difference) return {result, std::nullopt};
      result.verdict = Verdict::wa;
      result.message = difference->description;
    }
    if (result.verdict == Verdict::rte && run.usage.stack_limit < limits.memory) {
      workshop_.log().warn(
          tr("this shell's hard limit (ulimit -Hs) holds the stack to {}, less than the "
             "memory limit, so deep recursion may fail here only",
             "셸의 한도(ulimit -Hs) 때문에 스택이 메모리 제한보다 작은 {}입니다. 깊은 "
             "재귀가 이 환경에서만 실패할 수 있습니다",
             to_string(run.usage.stack_limit)));
    }
    return {result, Failure{0, excerpt_of(data.input), excerpt_of(data.answer),
                            excerpt_of(run.returned), printable(run.errors), run.usage.read_input}};
  }

  const Problem& problem_;
  const Program& program_;
  Workshop& workshop_;
  TestSet tests_;
  QuickStart quick_start_;
  Timekeeper timekeeper_;
  RunLimits limits_;
};

std::vector<const Test*> select_tests(const Problem& problem, bool samples_only) {
  std::vector<const Test*> tests;
  for (const Test& test : problem.tests) {
    if (test.sample || !samples_only) tests.push_back(&test);
  }
  if (!tests.empty()) return tests;
  throw InputError(tr("{} has no samples; leave out --samples",
                      "{}에는 예제가 없습니다. --samples를 빼세요", problem.id));
}

void describe_language(Result& result, const Language& language, const Problem& problem,
                       const Workshop& workshop) {
  const RunLimits limits = workshop.limits_for(language, problem.limits(workshop.config()));
  result.language = language.id;
  result.language_name = language.name;
  result.time_limit = limits.cpu;
  result.memory_limit = limits.memory;
}

void run_tests(Result& result, Examiner& examiner, const std::vector<const Test*>& tests,
               const JudgeOptions& options, const std::stop_token& stop) {
  std::mutex mutex;
  std::size_t first_failed = tests.size();
  if (options.progress) options.progress(result.tests);
  run_in_order(tests.size(), options.jobs, stop,
               [&](std::size_t i, const std::stop_token& own_stop) {
                 Trial trial = examiner.examine(*tests[i], own_stop);
                 const bool passed = trial.result.verdict == Verdict::ac;
                 const std::lock_guard lock(mutex);
                 result.tests[i] = std::move(trial.result);
                 if (!passed && i < first_failed) {
                   first_failed = i;
                   result.failure = std::move(trial.failure);
                 }
                 if (options.progress) options.progress(result.tests);
                 return passed || options.run_all;
               });
  result.verdict = first_failed < tests.size() ? result.tests[first_failed].verdict : Verdict::ac;
  if (result.verdict == Verdict::je) result.notes.push_back(result.tests[first_failed].message);
  if (result.failure) result.failure->test = first_failed;
  // Later tests that happened to finish are dropped, so that the result does not depend on timing.
  for (std::size_t i = first_failed + 1; i < tests.size() && !options.run_all; ++i) {
    result.tests[i] = {tests[i]->name, Verdict::skipped, {}, {}, {}};
  }
  const auto borderline = std::find_if(result.tests.begin(), result.tests.end(),
                                       [](const TestResult& test) { return test.borderline; });
  if (borderline != result.tests.end()) {
    result.notes.push_back(verbatim(borderline->name + ": ") + borderline_note(borderline->runs));
  }
}

}  // namespace

Result judge(const Problem& problem, const Submission& submission, const JudgeOptions& options,
             Workshop& workshop, const std::stop_token& stop) {
  const std::vector<const Test*> tests = select_tests(problem, options.samples_only);
  Result result;
  result.problem = problem.id;
  result.file = submission.files.front().name;
  describe_language(result, *submission.language, problem, workshop);
  result.tests.reserve(tests.size());
  for (const Test* test : tests) result.tests.push_back({test->name, Verdict::skipped, {}, {}, {}});
  try {
    result.sandbox = to_string(workshop.protection().mode);
    result.cgroups = cgroup_name(workshop.protection().cgroup_version);
    const Build build =
        compile_submission(submission, problem.signature, options.strict, workshop, stop);
    result.compile_output = printable(build.output);
    result.notes = build.notes;
    result.verdict = Verdict::ce;
    if (build.too_large) {
      result.verdict = Verdict::mle;
      result.tests.front().verdict = Verdict::mle;
      result.tests.front().message = oversized_globals(result.memory_limit);
    }
    if (!build.program) return result;
    describe_language(result, *build.program->recipe.language, problem, workshop);
    Examiner examiner(problem, *build.program, workshop);
    run_tests(result, examiner, tests, options, stop);
    if (result.tests.front().verdict == Verdict::rte ||
        result.tests.front().verdict == Verdict::mle) {
      require_working_language(*build.program->recipe.language, false, workshop, stop);
    }
  } catch (const Cancelled&) {
    if (options.interrupted) options.interrupted(result.tests);
    throw;
  } catch (const JudgeError& error) {
    result.verdict = Verdict::je;
    result.notes.push_back(error.message());
    if (result.failure) result.tests[result.failure->test].verdict = Verdict::je;
    result.failure.reset();
  }
  if (result.failure) {
    const std::vector<Message> hints = failure_hints(submission, result);
    result.notes.insert(result.notes.end(), hints.begin(), hints.end());
  }
  return result;
}

}  // namespace grader
