// Whether each solution gets the verdict that it is meant to.

#include "authoring/checks.hpp"
#include "authoring/time_advice.hpp"
#include "base/display.hpp"
#include "judge/compile.hpp"
#include "judge/scoreboard.hpp"

namespace grader {
namespace {

/// Each costs more than the time limit, and the table learns little from further ones.
constexpr int timeouts_per_subtask = 2;

const std::map<std::string, std::string>& expectations() {
  static const std::map<std::string, std::string> by_folder{{"accepted", "AC"},
                                                            {"wrong_answer", "WA"},
                                                            {"time_limit_exceeded", "TLE"},
                                                            {"run_time_error", "RTE"},
                                                            {"memory_limit_exceeded", "MLE"},
                                                            {"output_limit_exceeded", "OLE"},
                                                            {"compile_error", "CE"},
                                                            {"partially_accepted", "partial"},
                                                            {"rejected", "rejected"}};
  return by_folder;
}

struct Solution {
  SolutionRow row;
  std::optional<Program> program;
};

class SolutionChecker {
 public:
  SolutionChecker(Bank& bank, const Work& work)
      : bank_(bank), problem_(bank.problem()), work_(work) {
    for (const Test& test : problem_.tests) tests_.push_back(&test);
  }

  Solution reference() const {
    Toolbox& tools = bank_.tests().tools();
    const Program& program = tools.program(
        tools.recipe(*problem_.reference, problem_.signature, work_.stop), work_.stop);
    return {{"reference/" + name_of(program.recipe), "AC"}, program};
  }

  Solution build(const ExampleSubmission& submission, const std::stop_token& stop) const {
    Solution solution{{(fs::path(submission.kind) / submission.path.filename()).string(), "?"}, {}};
    SolutionRow& row = solution.row;
    try {
      row.expected = expectation_of(submission);
      Workshop& workshop = bank_.workshop();
      Build build =
          compile_submission(read_submission({submission.path}, std::nullopt, workshop.config()),
                             problem_.signature, false, workshop, stop);
      solution.program = std::move(build.program);
      row.verdict = build.too_large ? Verdict::mle : Verdict::ce;
      row.message = verbatim(printable(shorten(trim(build.output), 600)));
      row.as_expected = to_string(row.verdict) == row.expected;
    } catch (const Error& error) {
      row.message = error.message();
    }
    return solution;
  }

  void judge(Solution& solution) const {
    if (!solution.program) return;
    SolutionRow& row = solution.row;
    work_.progress(tr("judging {}", "{} 채점 중", row.name));
    row.tests = results(*solution.program, bank_.limits());
    Scoreboard board(problem_, tests_);
    for (std::size_t i = 0; i < tests_.size(); ++i) board.record(i, row.tests[i].verdict);
    std::optional<std::size_t> decisive = board.decisive_test();
    for (std::size_t i = tests_.size(); i-- > 0;) {
      if (row.tests[i].verdict == Verdict::je) decisive = i;
    }
    Result result;
    result.subtasks = board.subtasks();
    result.verdict = row.verdict = decisive ? row.tests[*decisive].verdict : Verdict::ac;
    row.score = result.score().value_or(0);
    row.message = decisive
                      ? verbatim(row.tests[*decisive].name + ": ") + row.tests[*decisive].message
                      : Message{};
    const bool rejected = row.verdict != Verdict::ac && row.verdict != Verdict::je;
    row.as_expected = to_string(row.verdict) == row.expected ||
                      (row.expected == "rejected" && rejected) ||
                      (row.expected == "partial" && rejected && row.score > 0);
  }

  /// One that was stopped is given `limit` instead, if that is longer, to see what it needs.
  Timed timed(const Solution& solution, Duration limit) const {
    SolutionRow row = solution.row;
    Limits limits = bank_.limits();
    const auto is_slow = [](const TestResult& test) { return test.verdict == Verdict::tle; };
    if (limit > limits.time && std::any_of(row.tests.begin(), row.tests.end(), is_slow)) {
      work_.progress(tr("timing {}", "{}의 시간을 재는 중", row.name));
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
  static std::string expectation_of(const ExampleSubmission& submission) {
    if (expectations().contains(submission.kind)) return expectations().at(submission.kind);
    Strings folders;
    for (const auto& [folder, verdict] : expectations()) folders.push_back(folder);
    throw InputError(tr("{} is in no folder that names a verdict{}",
                        "{}이(가) 결과를 나타내는 폴더에 있지 않습니다{}", submission.path.string(),
                        suggestion(submission.kind, folders)));
  }

  std::vector<TestResult> results(const Program& program, const Limits& limits) const {
    Examiner examiner(bank_.tests(), program, limits);
    std::vector<TestResult> found;
    for (const Test* test : tests_) found.push_back({test->name, Verdict::skipped, {}, {}, {}});
    std::mutex mutex;
    std::map<std::size_t, std::set<std::size_t>> timeouts;
    const auto is_needless = [&](std::size_t i) {
      const std::lock_guard lock(mutex);
      const std::set<std::size_t>& own = timeouts[tests_[i]->subtask];
      return std::distance(own.begin(), own.lower_bound(i)) >= timeouts_per_subtask;
    };
    // Remembered results come back at once, so a second run would race ahead into tests that the
    // first never needed. They are therefore taken one at a time until one has to be run.
    const auto take = [&](std::size_t i, const std::stop_token& stop) {
      if (is_needless(i)) return;
      found[i] = bank_.result(examiner, program, i, stop);
      const std::lock_guard lock(mutex);
      if (found[i].verdict == Verdict::tle || found[i].verdict == Verdict::je)
        timeouts[tests_[i]->subtask].insert(i);
    };
    std::size_t next = 0;
    for (const int before = bank_.done(); next < tests_.size() && bank_.done() == before; ++next) {
      take(next, work_.stop);
    }
    work_.for_each(tests_.size() - next,
                   [&](std::size_t i, const std::stop_token& stop) { take(next + i, stop); });
    for (std::size_t i = 0; i < tests_.size(); ++i) {
      if (is_needless(i)) found[i] = {tests_[i]->name, Verdict::skipped, {}, {}, {}};
    }
    return found;
  }

  Bank& bank_;
  const Problem& problem_;
  const Work& work_;
  std::vector<const Test*> tests_;
};

Message surprise(const SolutionRow& row) {
  if (row.as_expected) return {};
  if (row.expected == "?") return row.message;
  const Message start = tr("{} gets {}, not {}", "{0}의 결과가 {2}이(가) 아니라 {1}입니다",
                           row.name, to_string(row.verdict), row.expected);
  if (row.verdict != Verdict::ac) return start + verbatim(": ") + row.message;
  return start + tr("; add a test that it fails, or move it",
                    ". 이 풀이가 틀리는 테스트를 추가하거나 폴더를 옮기세요");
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

}  // namespace

void check_solutions(Bank& bank, const Work& work, Verification& report) {
  const Problem& problem = bank.problem();
  const SolutionChecker checker(bank, work);
  std::vector<Solution> solutions(problem.submissions.size());
  work.for_each(solutions.size(), [&](std::size_t i, const std::stop_token& stop) {
    solutions[i] = checker.build(problem.submissions[i], stop);
  });
  if (problem.reference) solutions.insert(solutions.begin(), checker.reference());
  std::vector<Message> faults;
  for (Solution& solution : solutions) {
    checker.judge(solution);
    report.solutions.push_back(solution.row);
    faults.push_back(surprise(solution.row));
  }
  if (problem.reference) {
    report.checks.push_back(
        check_from("reference", {faults.front()},
                   tr("the reference passes the samples and every test",
                      "기준 풀이가 예제와 모든 테스트를 통과합니다"),
                   tr("the reference does not pass", "기준 풀이가 통과하지 못합니다")));
    faults.erase(faults.begin());
  }
  report.checks.push_back(
      faults.empty() ? Check{"submissions", Check::Status::skipped,
                             tr("there are no solutions in submissions/ to try",
                                "submissions/에 시험할 풀이가 없습니다")}
                     : check_from("submissions", faults,
                                  tr("each submission gets its verdict ({} in all)",
                                     "제출 {}개가 모두 예상한 결과를 받습니다", faults.size()),
                                  tr("a submission does not get its verdict",
                                     "예상과 다른 결과를 받는 제출이 있습니다")));
  report.time = advice_from(solutions, checker, bank.limits().time);
  if (report.time) report.checks.push_back(check_time_limit(*report.time));
}

}  // namespace grader
