// Whether each solution gets the verdict that it is meant to.

#include "authoring/checks.hpp"
#include "authoring/expectation.hpp"
#include "authoring/time_advice.hpp"
#include "judging/judge/compile.hpp"
#include "problems/model/handed_in.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

/// Each costs more than the time limit, and the table learns little from further ones.
constexpr int timeouts_per_subtask = 2;

struct Solution {
  ExampleSubmission example;
  SolutionRow row;
  std::optional<Program> program;
  Message breach{};  ///< of its demands
};

class SolutionChecker {
 public:
  SolutionChecker(TestSuite& suite, const Work& work)
      : suite_(suite), problem_(suite.problem()), work_(work) {
    for (const Test& test : problem_.tests) tests_.push_back(&test);
  }

  Solution reference() const {
    const Program& program =
        suite_.tests().tools().program(suite_.tests().reference(work_.stop), work_.stop);
    const std::string name = "reference/" + (problem_.provided.empty() && problem_.submit.empty()
                                                 ? name_of(program.recipe)
                                                 : problem_.reference->source.filename().string());
    return {{{}, name, {"AC"}}, {name, "AC"}, program};
  }

  Solution build(const ExampleSubmission& submission, const std::stop_token& stop) const {
    Solution solution{
        submission, {submission.name, submission.label.empty() ? "?" : submission.label}, {}};
    SolutionRow& row = solution.row;
    try {
      if (submission.label.empty()) throw misplaced(submission);
      Workshop& workshop = suite_.workshop();
      Build build =
          compile_for(problem_, read_solution(submission.program, problem_, workshop.config()),
                      false, workshop, stop);
      solution.program = std::move(build.program);
      row.verdict = build.too_large ? Verdict::mle : Verdict::ce;
      row.message = trim(build.output).empty() && !build.notes.empty()
                        ? build.notes.front()
                        : verbatim(printable(shorten(trim(build.output), 600)));
    } catch (const InputError& error) {
      row.message = problem_.as_known(error.message());
      // Packages try their judges with sources that are binary, or too large.
      if (problem_.origin.is_imported) row.verdict = Verdict::ce;
    } catch (const Error& error) {
      row.message = error.message();
    }
    row.as_expected = is_one_of(to_string(row.verdict), submission.outcomes);
    return solution;
  }

  void judge(Solution& solution) const {
    if (!solution.program) return;
    work_.progress(tr("judging {}", solution.row.name));
    if (!assess(solution, true)) assess(solution, false);
  }

  /// One that was stopped is given `limit` instead, if that is longer, to see what it needs.
  Timed timed(const Solution& solution, Duration limit) const {
    SolutionRow row = solution.row;
    Limits limits = suite_.limits();
    const auto is_slow = [](const TestResult& test) { return test.verdict == Verdict::tle; };
    if (limit > limits.time && std::any_of(row.tests.begin(), row.tests.end(), is_slow)) {
      work_.progress(tr("timing {}", row.name));
      limits.time = limit;
      row.tests = results(*solution.program, limits);
    }
    const Allowance<Duration>& allowance = solution.program->recipe.language->time;
    const Duration allowed = apply(allowance, limits.time);
    const Duration stopped_at = allowed + overtime_for(allowed);
    // A run that waits or sleeps uses little processor time, and is stopped by the wall clock.
    const bool cut_short =
        std::any_of(row.tests.begin(), row.tests.end(), [&](const TestResult& test) {
          return is_slow(test) && (test.time >= stopped_at || test.time <= allowed);
        });
    return {row.name, cut_short ? stopped_at : row.time(), allowance, cut_short};
  }

 private:
  static InputError misplaced(const ExampleSubmission& submission) {
    Strings folders;
    for (const auto& [folder, verdict] : verdict_folders()) folders.push_back(folder);
    return InputError(tr("{} is in no folder that names a verdict{}",
                         submission.program.source.string(),
                         suggestion(fs::path(submission.name).parent_path().string(), folders)));
  }

  /// Returns false if it was `sparing`, and the tests that it left out may change the outcome.
  bool assess(Solution& solution, bool sparing) const {
    SolutionRow& row = solution.row;
    row.tests = results(*solution.program, suite_.limits(), sparing);
    Scorer scorer(problem_, tests_);
    for (std::size_t i = 0; i < tests_.size(); ++i) scorer.record(i, row.tests[i]);
    std::optional<std::size_t> decisive = scorer.decisive_test();
    for (std::size_t i = tests_.size(); i-- > 0;) {
      if (row.tests[i].verdict == Verdict::je) decisive = i;
    }
    row.verdict = decisive ? row.tests[*decisive].verdict : Verdict::ac;
    row.score = scorer.score();
    row.message = decisive
                      ? verbatim(row.tests[*decisive].name + ": ") + row.tests[*decisive].message
                      : Message{};
    Expectation expectation(problem_, scorer, row.tests, row.verdict);
    const std::optional<Message> shortfall = expectation.shortfall(solution.example);
    row.as_expected = !shortfall;
    solution.breach = shortfall.value_or(Message{});
    const auto is_skipped = [](const TestResult& test) { return test.verdict == Verdict::skipped; };
    return row.verdict == Verdict::je ||
           std::none_of(row.tests.begin(), row.tests.end(), is_skipped) ||
           !expectation.may_gain_by_more(solution.example);
  }

  /// Whether its group's result stands once one of its tests has failed.
  bool ends_at_failure(const Test& test) const {
    return problem_.subtasks.empty() || problem_.subtasks[test.subtask].tally.stops;
  }

  std::vector<TestResult> results(const Program& program, const Limits& limits,
                                  bool sparing = true) const {
    TestRunner runner(suite_.tests(), program, limits);
    std::vector<TestResult> found;
    for (const Test* test : tests_) found.push_back({test->name, Verdict::skipped, {}, {}, {}});
    std::mutex mutex;
    std::map<std::size_t, std::set<std::size_t>> timeouts;
    const auto is_needless = [&](std::size_t i) {
      const std::lock_guard lock(mutex);
      const std::set<std::size_t>& own = timeouts[tests_[i]->subtask];
      // A package's time limit may be many seconds.
      const int most = !problem_.origin.is_imported ? timeouts_per_subtask : 1;
      return sparing && ends_at_failure(*tests_[i]) &&
             std::distance(own.begin(), own.lower_bound(i)) >= most;
    };
    // Remembered results come back at once, so a second run would race ahead into tests that the
    // first never needed. They are therefore taken one at a time until one has to be run.
    const auto take = [&](std::size_t i, const std::stop_token& stop) {
      if (is_needless(i)) return;
      found[i] = suite_.result(runner, program, i, stop);
      const std::lock_guard lock(mutex);
      if (found[i].verdict == Verdict::tle || found[i].verdict == Verdict::je)
        timeouts[tests_[i]->subtask].insert(i);
    };
    std::size_t next = 0;
    for (const int before = suite_.done(); next < tests_.size() && suite_.done() == before;
         ++next) {
      take(next, work_.stop);
    }
    work_.for_each(tests_.size() - next,
                   [&](std::size_t i, const std::stop_token& stop) { take(next + i, stop); });
    for (std::size_t i = 0; i < tests_.size(); ++i) {
      if (is_needless(i)) found[i] = {tests_[i]->name, Verdict::skipped, {}, {}, {}};
    }
    return found;
  }

  TestSuite& suite_;
  const Problem& problem_;
  const Work& work_;
  std::vector<const Test*> tests_;
};

Message surprise(const Solution& solution) {
  const SolutionRow& row = solution.row;
  if (row.as_expected) return {};
  if (!solution.breach.empty()) return verbatim(row.name + ": ") + solution.breach;
  if (row.expected == "?") return row.message;
  const Message start = tr("{} gets {}, not {}", row.name, to_string(row.verdict), row.expected);
  if (row.verdict != Verdict::ac)
    return start + (row.expected == "partial" ? tr(" (score {})", row.score) : Message{}) +
           verbatim(": ") + row.message;
  return start + tr("; add a test that it fails, or move it");
}

std::optional<TimeAdvice> advice_from(const std::vector<Solution>& solutions,
                                      const SolutionChecker& checker, Duration current) {
  constexpr int patience = 5;
  std::vector<Timed> accepted;
  std::vector<Timed> too_slow;
  for (const Solution& solution : solutions) {
    if (!solution.program || solution.row.expected != "AC") continue;
    if (!solution.row.as_expected && solution.row.verdict != Verdict::tle) return std::nullopt;
    accepted.push_back(checker.timed(solution, patience * current));
    if (accepted.back().cut_short) return std::nullopt;
  }
  if (accepted.empty()) return std::nullopt;
  const Duration least = least_limit(accepted);
  for (const Solution& solution : solutions) {
    if (!solution.program || solution.row.expected != "TLE") continue;
    too_slow.push_back(checker.timed(
        solution, least > current ? std::chrono::ceil<std::chrono::seconds>(least) : current));
  }
  return advise_on_time(current, accepted, too_slow);
}

/// By the package's own factors.
Check check_margins(const std::vector<Solution>& solutions, const SolutionChecker& checker,
                    Duration limit, TimeMargins margins) {
  constexpr double widest = 5;  // each too slow solution is run for that long again
  const auto roomy = std::chrono::ceil<Duration>(limit * std::min(margins.too_slow, widest));
  Check check{"time_margins", Check::Status::warning,
              tr("some submissions are nearer to the time limit than the package allows")};
  for (const Solution& solution : solutions) {
    const SolutionRow& row = solution.row;
    const bool is_slow = row.expected == "TLE";
    if (!solution.program || !row.as_expected || (!is_slow && row.expected != "AC")) continue;
    const Timed timed = checker.timed(solution, is_slow ? roomy : limit);
    const bool is_near = is_slow ? timed.time < apply(timed.allowance, roomy)
                                 : timed.time * margins.accepted > apply(timed.allowance, limit);
    if (is_near && !timed.cut_short)
      check.details.push_back(verbatim(row.name + ": " + to_string(timed.time)));
  }
  return check.details.empty() ? Check{} : check;
}

Check check_full_scores(const std::vector<Solution>& solutions) {
  Check check{"full_score", Check::Status::warning,
              tr("the package accepts some submissions that fail a test and lose points")};
  for (const Solution& solution : solutions) {
    const SolutionRow& row = solution.row;
    if (row.as_expected && row.expected == "AC" && row.verdict != Verdict::ac)
      check.details.push_back(verbatim(row.name + ": ") + row.message);
  }
  return check;
}

}  // namespace

void check_solutions(TestSuite& suite, const Work& work, Verification& report) {
  const Problem& problem = suite.problem();
  const SolutionChecker checker(suite, work);
  const bool is_native = !problem.origin.is_imported;
  std::vector<const ExampleSubmission*> examples;
  Check skipped{"skipped_submissions", Check::Status::warning, tr("some submissions are skipped")};
  for (const ExampleSubmission& example : problem.submissions) {
    const bool supported = is_supported(example.program, suite.workshop().config());
    if (is_native || (supported && !example.label.empty())) {
      examples.push_back(&example);
    } else {
      skipped.details.push_back(verbatim(example.name + ": ") +
                                (supported ? tr("nothing says what it should get")
                                           : tr("its language is not supported")));
    }
  }
  if (!skipped.details.empty()) report.checks.push_back(skipped);
  std::vector<Solution> solutions(examples.size());
  work.for_each(solutions.size(), [&](std::size_t i, const std::stop_token& stop) {
    solutions[i] = checker.build(*examples[i], stop);
  });
  // A package's reference is among its submissions.
  if (problem.reference && is_native) solutions.insert(solutions.begin(), checker.reference());
  std::vector<Message> faults;
  for (Solution& solution : solutions) {
    checker.judge(solution);
    report.solutions.push_back(solution.row);
    faults.push_back(surprise(solution));
  }
  if (problem.reference && is_native) {
    report.checks.push_back(check_from("reference", {faults.front()},
                                       tr("the reference passes the samples and every test"),
                                       tr("the reference does not pass")));
    faults.erase(faults.begin());
  }
  report.checks.push_back(
      faults.empty() ? Check{"submissions", Check::Status::skipped,
                             tr("there are no solutions in submissions/ to try")}
                     : check_from("submissions", faults,
                                  tr("each submission gets its verdict ({} in all)", faults.size()),
                                  tr("a submission does not get its verdict")));
  if (const Check check = check_full_scores(solutions); !check.details.empty())
    report.checks.push_back(check);
  if (problem.time_rule) {
    report.checks.push_back({"time_limit", Check::Status::passed,
                             tr("the time limit is {}, derived from the submissions' times",
                                to_string(suite.limits().time))});
  }
  if (problem.time_margins)
    report.checks.push_back(
        check_margins(solutions, checker, suite.limits().time, *problem.time_margins));
  if (!is_native) return;
  report.time = advice_from(solutions, checker, suite.limits().time);
  if (report.time) report.checks.push_back(check_time_limit(*report.time));
}

}  // namespace grader
