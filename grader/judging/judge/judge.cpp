#include "judging/judge/judge.hpp"

#include <algorithm>
#include <mutex>

#include "judging/judge/checkup.hpp"
#include "judging/judge/compile.hpp"
#include "judging/judge/hints.hpp"
#include "judging/judge/prepare.hpp"
#include "judging/judge/provided_notes.hpp"
#include "judging/judge/reveal.hpp"
#include "judging/judge/schedule.hpp"
#include "judging/judge/scorer.hpp"
#include "judging/judge/test_runner.hpp"
#include "judging/judge/unit_judge.hpp"
#include "judging/judge/unit_list.hpp"
#include "languages/ending.hpp"
#include "problems/model/submitted.hpp"
#include "support/base/display.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

std::vector<const Test*> select_tests(const Problem& problem, bool samples_only) {
  if (problem.lacks_interactor) {
    throw InputError(
        tr("{} is interactive, and its samples cannot be replayed; to judge it, write "
           "an interactor and name it in problem.yaml as interactor:",
           problem.id));
  }
  std::vector<const Test*> tests;
  for (const Test& test : problem.tests) {
    if (test.sample || !samples_only) tests.push_back(&test);
  }
  if (!tests.empty() || !samples_only) return tests;
  throw InputError(tr("{} has no samples; leave out --samples", problem.id));
}

void describe_language(Result& result, const Language& language, const Problem& problem,
                       const Workshop& workshop) {
  const RunLimits limits = workshop.limits_for(language, problem.limits(workshop.config()));
  result.language = language.id;
  result.language_name = language.name;
  result.time_limit = limits.cpu;
  result.memory_limit = limits.memory;
}

Coverage coverage_of(TestSet& test_set, const std::vector<const Test*>& tests,
                     const std::stop_token& stop) {
  const bool samples_only = std::all_of(tests.begin(), tests.end(), std::mem_fn(&Test::sample));
  Coverage coverage{static_cast<int>(tests.size()), samples_only,
                    test_set.has_full_size(samples_only, stop)};
  if (samples_only && !coverage.full_size) coverage.full_size = false;  // samples are made small
  return coverage;
}

void run_tests(Result& result, const Problem& problem, TestRunner& runner,
               const std::vector<const Test*>& tests, const JudgeOptions& options,
               const std::stop_token& stop) {
  std::mutex mutex;
  constexpr std::size_t most_failures = 64;  // each holds a descriptor
  Scorer scorer(problem, tests, !options.samples_only);
  std::map<std::size_t, Failure> failures;
  std::map<std::size_t, Failure> doubts;  // only the first is kept
  if (options.progress) options.progress(result.tests);
  run_in_order(tests.size(), options.jobs, stop,
               [&](std::size_t i, const std::stop_token& own_stop) {
                 std::unique_lock lock(mutex);
                 if (!options.run_all && !scorer.needs(i)) return true;
                 lock.unlock();
                 Trial trial = runner.examine(*tests[i], own_stop);
                 // After a doubt the tests go on, since a later one may fail for certain.
                 TestResult counted = trial.result;
                 if (trial.doubt) counted.verdict = Verdict::ac;
                 const bool passed = counted.verdict == Verdict::ac;
                 lock.lock();
                 scorer.record(i, counted);
                 if (trial.doubt) doubts.emplace(i, std::move(*trial.doubt));
                 if (doubts.size() > 1) doubts.erase(std::prev(doubts.end()));
                 conceal(trial.result, *tests[i], i, problem.reveal);
                 result.tests[i] = std::move(trial.result);
                 if (trial.failure && scorer.needs(i))
                   failures.emplace(i, std::move(*trial.failure));
                 if (failures.size() > most_failures) failures.erase(std::prev(failures.end()));
                 if (options.progress) options.progress(result.tests);
                 return passed || options.run_all || !problem.subtasks.empty();
               });
  // Tests that happened to run needlessly are dropped, so that the result does not depend on
  // timing.
  for (std::size_t i = 0; i < tests.size() && !options.run_all; ++i) {
    if (!scorer.needs(i)) result.tests[i] = not_run(*tests[i], i, problem.reveal);
  }
  scorer.fill(result);
  std::optional<std::size_t> decisive = scorer.decisive_test();
  // With subtasks, a doubt leaves the score unknown whatever else has failed.
  if (!doubts.empty() && scorer.needs(doubts.begin()->first) &&
      (!decisive || problem.is_scored())) {
    decisive = doubts.begin()->first;
    failures = std::move(doubts);
  }
  result.verdict = decisive ? result.tests[*decisive].verdict : Verdict::ac;
  if (result.verdict == Verdict::je) result.notes.push_back(result.tests[*decisive].message);
  if (decisive && failures.contains(*decisive)) {
    result.failure = std::move(failures.at(*decisive));
    result.failed_test = decisive;
  }
}

Result judge_in_framework(TestSet& test_set, const Submission& submission,
                          const JudgeOptions& options, const std::stop_token& stop) {
  const Problem& problem = test_set.problem();
  Workshop& workshop = test_set.workshop();
  Result result;
  result.problem = problem.id;
  result.file = submission.files.front().name;
  describe_language(result, *submission.language, problem, workshop);
  const RunLimits limits = unit_limits(test_set, *submission.language);
  result.time_limit = limits.cpu;
  result.memory_limit = limits.memory;
  try {
    result.sandbox = to_string(workshop.protection().mode);
    result.cgroups = cgroup_name(workshop.protection().cgroup_version);
    std::holds_alternative<UnitTestProblem>(problem.kind)
        ? judge_by_unit_tests(result, test_set, submission, options, stop)
        : judge_student_tests(result, test_set, submission, stop);
  } catch (const JudgeError& error) {
    result.verdict = Verdict::je;
    result.notes.push_back(error.message());
  }
  return result;
}

}  // namespace

Result judge(const Problem& problem, const Submission& submission, const JudgeOptions& options,
             Workshop& workshop, const std::stop_token& stop) {
  TestSet test_set(problem, workshop);
  return judge(test_set, submission, options, stop);
}

Result judge(TestSet& test_set, const Submission& submission, const JudgeOptions& options,
             const std::stop_token& stop) {
  const Problem& problem = test_set.problem();
  if (problem.framework() != nullptr)
    return judge_in_framework(test_set, submission, options, stop);
  Workshop& workshop = test_set.workshop();
  const std::vector<const Test*> tests = select_tests(problem, options.samples_only);
  Result result;
  result.problem = problem.id;
  result.file = submission.files.front().name;
  describe_language(result, *submission.language, problem, workshop);
  result.tests.reserve(tests.size());
  for (const Test* test : tests)
    result.tests.push_back(not_run(*test, result.tests.size(), problem.reveal));
  Scorer(problem, tests, !options.samples_only).fill(result);
  try {
    result.sandbox = to_string(workshop.protection().mode);
    result.cgroups = cgroup_name(workshop.protection().cgroup_version);
    Build build;
    const auto compile = [&](const std::stop_token& own_stop) {
      build = compile_for(problem, submission, options.strict, workshop, own_stop);
      return build.program.has_value();
    };
    prepare_for_tests(test_set, tests, options.jobs, compile, stop);
    result.compile_output = printable(build.output);
    result.notes = build.notes;
    result.verdict = Verdict::ce;
    if (build.too_large && !tests.empty()) {
      result.verdict = Verdict::mle;
      result.tests.front().verdict = Verdict::mle;
      result.tests.front().message = oversized_globals(result.memory_limit);
    }
    if (!build.program) return result;
    describe_language(result, *build.program->recipe.language, problem, workshop);
    result.verdict = Verdict::ac;
    if (tests.empty()) return result;  // `stress` may have only a generator
    TestRunner runner(test_set, *build.program, problem.limits(workshop.config()));
    run_tests(result, problem, runner, tests, options, stop);
    if (result.verdict == Verdict::ac) result.coverage = coverage_of(test_set, tests, stop);
    if (result.tests.front().verdict == Verdict::rte ||
        result.tests.front().verdict == Verdict::mle) {
      require_working_language(*build.program->recipe.language, problem.is_function(), false,
                               workshop, stop, problem.limits(workshop.config()).memory);
    }
  } catch (const Cancelled&) {
    if (options.interrupted) options.interrupted(result.tests);
    throw;
  } catch (const JudgeError& error) {
    result.verdict = Verdict::je;
    result.notes.push_back(error.message());
    if (result.failed_test) result.tests[*result.failed_test].verdict = Verdict::je;
    result.failed_test.reset();
    result.failure.reset();
  }
  if (!result.failed_test) return result;
  if (result.verdict == Verdict::wa) {
    constexpr std::int64_t telling_length = 4096;
    result.wrong_output =
        Hasher().add(split_words(result.failure->output.read(0, telling_length))).digest();
  }
  if (is_revealed(*tests[*result.failed_test], problem.reveal)) {
    const auto misfit =
        problem.provided.empty() || result.verdict != Verdict::rte
            ? std::nullopt
            : misfit_in_run(with_included(submission, problem), result.failure->errors);
    for (const auto& note : {misfit, local_file_hint(problem, submission, *result.failure),
                             how_it_ran(*tests[*result.failed_test])}) {
      if (note) result.notes.push_back(*note);
    }
  } else {
    result.failure.reset();
  }
  return result;
}

}  // namespace grader
