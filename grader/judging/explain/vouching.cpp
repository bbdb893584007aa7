#include "judging/explain/vouching.hpp"

#include "judging/explain/counterexample.hpp"
#include "problems/model/submitted.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

bool fails_on(const Tool& solution, TestSet& tests, const TestData& data,
              const std::stop_token& stop) {
  const Problem& problem = tests.problem();
  try {
    const Recipe recipe = tests.workshop().plan(
        included_solution(solution, problem, tests.workshop().config()), problem.signature(), stop);
    TestRunner runner(tests, tests.tools().program(recipe, stop),
                      problem.limits(tests.workshop().config()));
    const Trial trial = runner.glance(data, runner.limits().cpu, stop);
    return trial.failure && !is_excess(trial.result.verdict);
  } catch (const Error&) {
    return false;  // it cannot be built here
  }
}

}  // namespace

std::optional<ReferenceAnswer> reference_answer(TestSet& tests, const Blob& input,
                                                const std::stop_token& stop) {
  const Recipe& recipe = tests.reference(stop);
  const RunLimits limits = tests.submission_limits(*recipe.language);
  Hasher hasher;
  hasher.add(fmt::format("easy answer {} {}", limits.cpu.count(), limits.memory.count));
  hasher.add(recipe.key).add(OutputJudge(tests).key(stop));
  hasher.add(tests.rules_or_usual(nullptr).run_digest());
  const std::string key = hasher.add(digest_of(input)).digest();
  const Cache& cache = tests.workshop().cache();
  // A reference that is near half the limit must not make an input a test only now and then.
  const std::string hard_key = Hasher().add("hard").add(key).digest();
  if (const std::optional<Blob> known = cache.find(key)) return ReferenceAnswer{*known, true};
  if (const std::optional<Blob> known = cache.find(hard_key)) return ReferenceAnswer{*known, false};
  const std::string too_slow_key = Hasher().add("too slow").add(key).digest();
  if (cache.find(too_slow_key)) return std::nullopt;

  const RunResult run =
      run_on(tests, tests.tools().program(recipe, stop), {input, Blob::of("")}, limits, {}, stop);
  if (run.outcome == Outcome::cpu) cache.store(too_slow_key, Blob::of("yes"));
  if (run.outcome != Outcome::finished) return std::nullopt;
  run.returned.seal();
  if (OutputJudge(tests).check({input, run.returned}, run.returned, stop).rejection)
    return std::nullopt;
  const bool is_easy =
      run.usage.cpu <= limits.cpu / 2 && run.usage.peak.count <= limits.memory.count / 4 * 3;
  cache.store(is_easy ? key : hard_key, run.returned);
  return ReferenceAnswer{run.returned, is_easy};
}

bool is_disputed(TestSet& tests, const TestData& data, const std::stop_token& stop) {
  constexpr std::chrono::seconds sanitized_time(10);
  const Problem& problem = tests.problem();
  int left = 2;
  for (const ExampleSubmission& example : problem.submissions) {
    if (example.label != "AC" || example.program.source == problem.reference->source) continue;
    if (left-- > 0 && fails_on(example.program, tests, data, stop)) return true;
  }
  const Submission reference =
      included_solution(*problem.reference, problem, tests.workshop().config());
  return SanitizedBuild(tests, reference)
      .examine(data, Outcome::finished, sanitized_time, stop)
      .has_value();
}

}  // namespace grader
