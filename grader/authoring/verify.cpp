#include "authoring/verify.hpp"

#include "authoring/checks.hpp"
#include "authoring/unit_checks.hpp"
#include "judging/judge/prepare.hpp"
#include "problems/model/statement.hpp"

namespace grader {
namespace {

Check check_statement(const Problem& problem) {
  if (const Strings missing = missing_pictures(problem); !missing.empty()) {
    return {"statement", Check::Status::failed,
            tr("the statement shows a picture that is not there: {}", join(missing, ", "))};
  }
  const bool has_sample =
      problem.tests.empty() || problem.tests.front().sample || problem.is_interactive();
  if (!problem.statements.empty() && has_sample) {
    return {"statement", Check::Status::passed, tr("it has a statement")};
  }
  if (problem.origin.is_imported) return {};
  return {"statement", Check::Status::warning,
          problem.statements.empty()
              ? tr("there is no statement; add statement.en.md or statement.ko.md")
              : tr("there is no sample; add samples/1.in")};
}

}  // namespace

Duration SolutionRow::time() const {
  Duration longest{};
  for (const TestResult& test : tests) longest = std::max(longest, test.time);
  return longest;
}

bool Verification::passed() const {
  return std::none_of(checks.begin(), checks.end(),
                      [](const Check& check) { return check.status == Check::Status::failed; });
}

Check check_from(const std::string& id, std::vector<Message> faults, const Message& good,
                 const Message& bad) {
  std::erase(faults, Message{});
  if (faults.empty()) return {id, Check::Status::passed, good};
  return {id, Check::Status::failed, bad, std::move(faults)};
}

Verification verify(const Problem& problem, Workshop& workshop, const Work& work) {
  workshop.protection();
  Verification report;
  report.problem = problem.id;
  for (const Test& test : problem.tests) report.tests.push_back(test.name);
  const auto attempt = [&](const std::string& id, const Message& step,
                           const std::function<void()>& task) {
    work.progress(step);
    try {
      task();
    } catch (const Error& error) {
      report.checks.push_back({id,
                               Check::Status::failed,
                               tr("stopped while {}", step),
                               {problem.as_known(error.message())}});
    }
  };
  const auto run = [&](const std::string& id, const Message& step,
                       const std::function<Check()>& check) {
    attempt(id, step, [&] { report.checks.push_back(check()); });
  };

  const auto is_blank = [](const Check& check) { return check.summary.empty(); };
  report.checks.push_back(check_statement(problem));
  std::erase_if(report.checks, is_blank);
  if (!problem.skipped.empty()) {
    report.checks.push_back({"package", Check::Status::warning,
                             tr("parts of the package are skipped"), problem.skipped});
  }
  if (problem.framework() != nullptr) {
    attempt("submissions", tr("judging solutions"),
            [&] { check_in_framework(problem, workshop, work, report); });
    return report;
  }
  if (problem.description && !problem.has_answers() && !problem.origin.is_imported) {
    report.checks.push_back(
        {"reference", Check::Status::warning,
         tr("no tests are made from 'input'; name a 'reference' solution to answer them")});
  }
  TestSet tests(problem, workshop);
  attempt("reference", tr("compiling"), [&] {
    prepare_for_search(tests, work.jobs, work.stop);
    if (problem.reference && !problem.origin.is_imported)
      tests.tools().program(tests.reference(work.stop), work.stop);
  });
  if (!report.passed()) return report;
  InputAudit audit(tests);
  std::optional<TestSuite> suite;
  run("tests", tr("making the tests"), [&] {
    suite.emplace(tests, work, std::bind_front(&InputAudit::inspect, &audit));
    return audit.validity(*suite);
  });
  // A package's invalid test still has its answer, and judges have used it.
  const bool can_go_on = suite && problem.origin.is_imported &&
                         std::all_of(problem.tests.begin(), problem.tests.end(),
                                     [](const Test& test) { return test.answer.has_value(); });
  if (!report.passed() && !can_go_on) return report;
  if (!report.passed()) suite.emplace(tests, work);
  const auto made = Clock::now();

  run("bounds", tr("checking bounds"), [&] { return audit.bounds(work); });
  run("checker", tr("trying the checker"), [&] { return check_checker(*suite, work); });
  run("self_tests", tr("trying the validators"), [&] { return check_self_tests(*suite, work); });
  run("brute_force", tr("running the brute force"),
      [&] { return check_brute_force(*suite, work); });
  run("sanitizers", tr("running the sanitizers"), [&] { return check_sanitizers(*suite, work); });
  attempt("submissions", tr("judging solutions"), [&] { check_solutions(*suite, work, report); });
  run("generators", tr("running the generators again"),
      [&] { return check_generators(*suite, made, work); });
  std::erase_if(report.checks, is_blank);
  // Judges have run a package as it is, so what only an author could mend is not a failure.
  for (Check& check : report.checks) {
    if (problem.origin.is_imported && is_one_of(check.id, {"checker", "sanitizers"}))
      check.status = check.status == Check::Status::failed ? Check::Status::warning : check.status;
  }
  report.runs_done = suite->done();
  report.runs_reused = suite->reused();
  return report;
}

}  // namespace grader
