#include "authoring/time_limit.hpp"

#include "judging/judge/compile.hpp"
#include "judging/judge/schedule.hpp"
#include "problems/model/submitted.hpp"
#include "sandbox/shell_limits.hpp"
#include "support/base/hash.hpp"
#include "support/base/record.hpp"

namespace grader {
namespace {

/// A solution that needs longer than this on one test is taken to be broken here.
constexpr std::chrono::seconds longest_timing(60);

struct Pacesetter {
  const ExampleSubmission* example;
  std::optional<Submission> source;  ///< empty if its language is not configured
  std::vector<std::size_t> tests;
};

std::vector<Pacesetter> pacesetters_of(const Problem& problem, Workshop& workshop) {
  std::vector<Pacesetter> found;
  for (const ExampleSubmission& example : problem.submissions) {
    std::vector<std::size_t> tests;
    for (std::size_t i = 0; i < problem.tests.size(); ++i) {
      const auto bounds = [&](const Demand& demand) {
        return demand.bounds_time && demand.covers(i);
      };
      if (std::any_of(example.demands.begin(), example.demands.end(), bounds)) tests.push_back(i);
    }
    if (tests.empty()) continue;
    try {
      std::optional<Submission> source;
      if (is_supported(example.program, workshop.config()))
        source = read_tool(example.program, workshop.config());
      found.push_back({&example, std::move(source), std::move(tests)});
    } catch (const InputError& error) {
      workshop.log().warn(problem.as_known(error.message()));
    }
  }
  return found;
}

class Timer {
 public:
  Timer(TestSuite& suite, const Work& work) : suite_(suite), work_(work) {}

  std::string key_of(const Pacesetter& one) const {
    if (!one.source) return "no language";
    Hasher hasher;
    for (const std::size_t test : one.tests) hasher.add(std::to_string(test));
    try {
      hasher.add(suite_.workshop()
                     .plan(with_included(*one.source, suite_.problem()), std::nullopt, work_.stop)
                     .key);
    } catch (const JudgeError&) {
      hasher.add("no toolchain");
    }
    return hasher.digest();
  }

  /// Empty if none of them can be timed.
  std::optional<Duration> slowest(const std::vector<Pacesetter>& all) const {
    std::vector<std::optional<Program>> programs(all.size());
    work_.for_each(all.size(), [&](std::size_t i, const std::stop_token& stop) {
      const std::optional<Submission>& source = all[i].source;
      if (!source) {
        leave_out(all[i], tr("its language is not configured"));
        return;
      }
      try {
        programs[i] =
            compile_for(suite_.problem(), *source, false, suite_.workshop(), stop).program;
        if (!programs[i]) leave_out(all[i], verbatim("CE"));
      } catch (const JudgeError& error) {
        leave_out(all[i], error.message());
      }
    });
    std::optional<Duration> longest;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (programs[i]) longest = std::max(longest, time_of(all[i], *programs[i]));
    }
    return longest;
  }

 private:
  void leave_out(const Pacesetter& one, const Message& why) const {
    suite_.workshop().log().warn(
        tr("{} does not count for the time limit: {}", one.example->name, why));
  }

  std::optional<Duration> time_of(const Pacesetter& one, const Program& program) const {
    work_.progress(tr("timing {} for the time limit", one.example->name));
    Limits limits = suite_.limits();
    limits.time = longest_timing;
    TestRunner runner(suite_.tests(), program, limits);
    std::vector<TestResult> results(one.tests.size());
    run_in_order(results.size(), work_.jobs, work_.stop,
                 [&](std::size_t i, const std::stop_token& stop) {
                   results[i] = suite_.result(runner, program, one.tests[i], stop);
                   return results[i].verdict != Verdict::tle && results[i].verdict != Verdict::je;
                 });
    Duration longest{};
    for (const TestResult& result : results) {
      if (result.verdict == Verdict::je)
        throw JudgeError(verbatim(result.name + ": ") + result.message);
      if (result.verdict == Verdict::tle) {
        leave_out(one, verbatim(result.name + ": ") + result.message);
        return std::nullopt;
      }
      longest = std::max(longest, result.time);
    }
    const auto passed = [](const TestResult& result) { return result.verdict == Verdict::ac; };
    if (one.example->label != "AC" || std::any_of(results.begin(), results.end(), passed))
      return longest;
    leave_out(one, verbatim(results.front().name + ": ") + results.front().message);
    return std::nullopt;
  }

  TestSuite& suite_;
  const Work& work_;
};

}  // namespace

void settle_time_limit(Problem& problem, Workshop& workshop, const Work& work) {
  if (!problem.awaits_time_limit()) {
    problem.time_rule.reset();
    return;
  }
  workshop.protection();
  const std::vector<Pacesetter> pacesetters = pacesetters_of(problem, workshop);
  std::optional<std::string> slowest;
  if (!pacesetters.empty()) {
    TestSet tests(problem, workshop);
    TestSuite suite(tests, work);
    const Timer timer(suite, work);
    RunLimits bounds;
    bounds.memory = suite.limits().memory;
    Strings keys{"slowest run", suite.digest(), limits_key(bounds)};
    for (const Pacesetter& one : pacesetters) keys.push_back(timer.key_of(one));
    slowest = suite.remembered(keys, [&] {
      const std::optional<Duration> time = timer.slowest(pacesetters);
      return time ? std::optional(to_record(*time)) : std::nullopt;
    });
  }
  const auto [factor, step, fallback] = *problem.time_rule;
  if (slowest) {
    const Duration least = std::chrono::ceil<Duration>(from_record<Duration>(*slowest) * factor);
    problem.time_limit = std::max((least + step - Duration(1)) / step * step, step);
    return;
  }
  problem.time_rule.reset();
  problem.time_limit = fallback;
  workshop.log().warn(
      tr("{} states no time limit, and has no accepted submission that runs here to "
         "derive one from; it is {} unless --time-limit says otherwise",
         problem.id, to_string(problem.limits(workshop.config()).time)));
}

}  // namespace grader
