#include "authoring/unit_checks.hpp"

#include "authoring/checks.hpp"
#include "authoring/mutants.hpp"
#include "judging/judge/judge.hpp"
#include "judging/judge/unit_list.hpp"
#include "languages/family.hpp"
#include "problems/model/handed_in.hpp"
#include "problems/model/submitted.hpp"
#include "support/base/display.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

SolutionRow judged_row(const ExampleSubmission& example, TestSet& tests,
                       const std::stop_token& stop) {
  SolutionRow row{example.name, example.label.empty() ? "?" : example.label};
  try {
    const Submission source =
        read_solution(example.program, tests.problem(), tests.workshop().config());
    Result result = judge(tests, source, {.progress = {}}, stop);
    row.verdict = result.verdict;
    row.score = result.score().value_or(0);
    row.message =
        result.notes.empty() ? verbatim(shorten(result.compile_output, 600)) : result.notes.back();
    if (result.failed_test) {
      const TestResult& decisive = result.tests[*result.failed_test];
      row.message = verbatim(decisive.name + ": ") + decisive.message;
    }
    row.as_expected =
        row.expected == to_string(row.verdict) ||
        (row.expected == "partial" && row.score > 0 && row.score < result.max_score()) ||
        (row.expected == "rejected" && row.verdict != Verdict::ac && row.verdict != Verdict::je);
    row.tests = std::move(result.tests);
  } catch (const InputError& error) {
    row.message = error.message();
  }
  return row;
}

Message surprise_in(const SolutionRow& row) {
  if (row.as_expected) return {};
  if (row.expected == "?") return tr("{} is in no folder that names a verdict{}", row.name, "");
  const Message start = tr("{} gets {}, not {}", row.name, to_string(row.verdict), row.expected);
  return start + (row.verdict == Verdict::ac ? tr("; add a test that it fails, or move it")
                                             : verbatim(": ") + row.message);
}

/// Sources, with the tests that must notice a change to them.
struct UnitTrial {
  unit::SuiteSources sources;
  std::vector<unit::TestCase> cases;
  std::set<std::string> left_out{};
};

/// The files that are mutated are those that are not marked as provided.
std::vector<UnitTrial> trials_of(TestSet& tests, const std::stop_token& stop) {
  const Problem& problem = tests.problem();
  Submission reference =
      with_included(read_solution(*problem.reference, problem, tests.workshop().config()), problem);
  std::vector<UnitTrial> trials;
  if (const auto* writing = std::get_if<TestWritingProblem>(&problem.kind)) {
    UnitTrial& trial =
        trials.emplace_back(UnitTrial{sources_for(problem, *writing, std::move(reference)), {}});
    for (SourceFile& file : trial.sources.program.files)
      file.provided = !writing->correct.contains(file.name);
    trial.cases = passing_cases(tests, trial.sources, stop);
    return trials;
  }
  for (const UnitTestGroup& group : list_unit_tests(tests, stop))
    trials.push_back({sources_for(problem, reference, group), group.cases(), group.left_out});
  return trials;
}

Mutant::Fate fate_of(std::size_t file, const std::string& text, std::vector<UnitTrial> trials,
                     TestSet& tests, const std::stop_token& stop) {
  for (UnitTrial& trial : trials) {
    trial.sources.program.files[file].text = text;
    const unit::Suite suite = unit::build_suite(trial.sources, tests.workshop(), stop);
    if (!suite.build.program) return Mutant::Fate::discarded;
    const auto found = unit::run_suite(suite, {&trial.cases, trial.left_out, true},
                                       unit_limits(tests, *trial.sources.program.language),
                                       tests.workshop(), stop);
    if (!std::ranges::all_of(found, &unit::CaseResult::passed)) return Mutant::Fate::killed;
  }
  return Mutant::Fate::survived;
}

}  // namespace

void check_in_framework(Problem problem, Workshop& workshop, const Work& work,
                        Verification& report) {
  problem.reveal = Reveal::everything;
  TestSet tests(problem, workshop);
  if (problem.reference) {
    const std::string name = "reference/" + problem.reference->source.filename().string();
    const SolutionRow& row = report.solutions.emplace_back(
        judged_row({*problem.reference, name, {}, {}, "AC"}, tests, work.stop));
    report.checks.push_back(check_from("reference", {surprise_in(row)},
                                       tr("the reference passes every test"),
                                       tr("the reference does not pass")));
    for (const TestResult& test : row.tests) report.tests.push_back(test.name);
    if (!row.as_expected) return;
  }
  std::vector<SolutionRow> rows(problem.submissions.size());
  work.for_each(rows.size(), [&](std::size_t i, const std::stop_token& stop) {
    rows[i] = judged_row(problem.submissions[i], tests, stop);
  });
  std::vector<Message> faults;
  for (SolutionRow& row : rows) {
    faults.push_back(surprise_in(row));
    for (std::size_t i = report.tests.size(); i < row.tests.size(); ++i)
      report.tests.push_back(row.tests[i].name);
    report.solutions.push_back(std::move(row));
  }
  report.checks.push_back(
      faults.empty() ? Check{"submissions", Check::Status::skipped,
                             tr("there are no solutions in submissions/ to try")}
                     : check_from("submissions", faults,
                                  tr("each submission gets its verdict ({} in all)", faults.size()),
                                  tr("a submission does not get its verdict")));
}

Strengthening strengthen_unit_tests(Problem problem, Workshop& workshop,
                                    const StrengthenOptions& options, const Work& work) {
  const auto deadline = Clock::now() + options.time;
  problem.reveal = Reveal::everything;
  TestSet tests(problem, workshop);
  const std::vector<UnitTrial> trials = trials_of(tests, work.stop);
  const Submission& program = trials.front().sources.program;
  std::vector<std::pair<std::size_t, Mutation>> mutations;
  for (std::size_t file = 0; file < program.files.size(); ++file) {
    if (program.files[file].provided) continue;
    for (Mutation& mutation : mutations_of(program.files[file].text, syntax_of(*program.language)))
      mutations.emplace_back(file, std::move(mutation));
  }
  std::vector<Mutant::Fate> fates(mutations.size(), Mutant::Fate::untried);
  const auto try_all = [&](const std::stop_token& timed) {
    Work{work.jobs, timed}.for_each(
        mutations.size(), [&](std::size_t i, const std::stop_token& stop) {
          work.progress(tr("trying mutant {} of {}", i + 1, mutations.size()));
          const std::size_t file = mutations[i].first;
          const std::string text = mutations[i].second.applied_to(program.files[file].text);
          Hasher key;
          for (const UnitTrial& trial : trials)
            key.add(unit::key_of(trial.sources, workshop, stop));
          key.add(text).add(to_string(problem.limits(workshop.config()).time));
          fates[i] = from_record<Mutant::Fate>(
              tests
                  .remembered(
                      key.digest(),
                      [&] { return Blob::of(to_record(fate_of(file, text, trials, tests, stop))); })
                  .text());
        });
  };
  if (options.exhaust_time) until(deadline, work.stop, try_all);
  if (!options.exhaust_time) try_all(work.stop);
  Strengthening result;
  result.problem = problem.id;
  result.has_inputs = false;
  for (std::size_t i = 0; i < fates.size(); ++i) {
    const SourceFile& file = program.files[mutations[i].first];
    result.count(fates[i], report_on(mutations[i].second, file.name, file.text));
  }
  return result;
}

}  // namespace grader
