// Marks a student's own tests by the faulty versions that they catch.

#include <span>

#include "judging/judge/reveal.hpp"
#include "judging/judge/unit_judge.hpp"
#include "judging/judge/unit_list.hpp"
#include "judging/unit/cutting.hpp"
#include "judging/unit/own_line.hpp"
#include "problems/model/submitted.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

class TestMarker {
 public:
  TestMarker(Result& result, TestSet& set, const Submission& submission,
             const std::stop_token& stop)
      : result_(result),
        problem_(set.problem()),
        own_(std::get<TestWritingProblem>(problem_.kind)),
        workshop_(set.workshop()),
        limits_(unit_limits(set, *submission.language)),
        stop_(stop),
        correct_(sources_for(problem_, own_, with_included(submission, problem_))) {}

  void mark() {
    const unit::Suite suite = unit::build_suite(correct_, workshop_, stop_);
    result_.compile_output = shown_part(suite.build.output);
    result_.notes = suite.build.notes;
    if (!suite.build.program) return;
    try_correct(suite);
    std::size_t row = 1;
    for (const auto& [name, files] : own_.faulty) try_faulty(name, files, result_.tests[row++]);
    if (!sound_.empty() && !passes(suite, sound_)) is_unsteady_ = true;
    for (TestResult& test : is_unsteady_ ? std::span(result_.tests) : std::span<TestResult>{}) {
      record_case(test, {});
      test.message = {};
    }
    if (is_unsteady_)
      result_.tests.front().message =
          tr("a test gave different results on the same code, so none counts");
    add_up_rows(result_);
  }

 private:
  bool shows_all() const { return problem_.reveal == Reveal::everything; }

  /// Without the lines that quote the correct version, which may answer another problem.
  std::string shown_part(const std::string& output) const {
    if (shows_all() || own_.settings.framework == Framework::pytest) return printable(output);
    std::string kept;
    for (const std::string_view line : split_lines(output)) {
      const auto is_about = [&](const SourceFile& file) {
        return line.starts_with(file.name + ":");
      };
      if (std::ranges::any_of(correct_.tests, is_about)) kept.append(line).append("\n");
    }
    return printable(kept);
  }

  /// A test that fails here is wrong itself, and catches nothing.
  void try_correct(const unit::Suite& suite) {
    const auto found = unit::run_suite(suite, {.most_limits = 1}, limits_, workshop_, stop_);
    const auto places = unit::own_lines(found, correct_, *suite.build.program, workshop_, stop_);
    TestResult& row = result_.tests.front();
    record_case(row, {.test = {}, .passed = true});
    for (std::size_t i = 0; i < found.size(); ++i) {
      found[i].passed ? sound_.push_back(found[i].test) : void(unsound_.insert(found[i].test.id));
      if (found[i].passed || found[i].was_skipped || row.verdict != Verdict::ac) continue;
      record_case(row, found[i]);
      row.message = found[i].test.name.empty() && found[i].outcome == Outcome::failed
                        ? tr("the tests cannot be loaded or set up; check the imports")
                        : tr("{} fails on the correct version", name_to_show(found[i].test));
      if (shows_all() || found[i].outcome == Outcome::cpu)
        row.message = row.message + verbatim(": ") + found[i].message;
      row.file = places[i].file;
      row.line = places[i].line;
    }
    unsound_.erase("");
    if (row.verdict != Verdict::ac || !sound_.empty()) return;
    record_case(row, {});
    row.message = tr("no test was found");
  }

  /// A test can read the code that it runs on, so its name is told only as it stands in its file.
  Message name_to_show(const unit::TestCase& test) const {
    std::string name = unit::function_of(test);
    if (own_.settings.framework == Framework::googletest) name.erase(0, name.find('.') + 1);
    const auto holds_it = [&](const SourceFile& file) { return contains(file.text, name); };
    return !name.empty() && std::ranges::any_of(correct_.tests, holds_it) ? verbatim(name)
                                                                          : tr("a test");
  }

  std::optional<unit::TestCase> first_failure(const unit::Suite& suite,
                                              const std::vector<unit::TestCase>& cases) {
    for (const unit::CaseResult& found :
         unit::run_suite(suite, {&cases, unsound_, true, 8}, limits_, workshop_, stop_)) {
      if (!found.passed && !found.was_skipped && found.has_run) return found.test;
    }
    return std::nullopt;
  }

  bool passes(const unit::Suite& suite, const std::vector<unit::TestCase>& cases) {
    return !first_failure(suite, cases);
  }

  void try_faulty(const std::string& name, const NamedFiles& files, TestResult& row) {
    unit::SuiteSources sources = correct_;
    provide(sources.program, files, problem_);
    std::optional<unit::TestCase> catcher;
    if (!sound_.empty()) {
      const unit::Suite suite = unit::build_suite(sources, workshop_, stop_);
      if (!suite.build.program && shows_all())
        throw JudgeError(tr("the faulty version {} does not compile:\n{}", name,
                            shorten(printable(suite.build.output), 2000)));
      if (suite.build.program) catcher = first_failure(suite, sound_);
      // One that fails by chance would otherwise catch any version.
      if (catcher && passes(suite, sound_)) is_unsteady_ = true;
    }
    record_case(row, {.test = {}, .passed = catcher.has_value()});
    row.message = catcher ? tr("caught by {}", name_to_show(*catcher))
                          : tr("no test fails on this faulty version");
  }

  Result& result_;
  const Problem& problem_;
  const TestWritingProblem& own_;
  Workshop& workshop_;
  RunLimits limits_;
  const std::stop_token& stop_;
  unit::SuiteSources correct_;
  std::vector<unit::TestCase> sound_;  ///< the tests that pass on the correct version
  std::set<std::string> unsound_;
  bool is_unsteady_ = false;
};

}  // namespace

void judge_student_tests(Result& result, TestSet& set, const Submission& submission,
                         const std::stop_token& stop) {
  const Problem& problem = set.problem();
  const auto& faulty = std::get<TestWritingProblem>(problem.kind).faulty;
  TestResult& first = result.tests.emplace_back();
  first.name = "correct";
  first.worth = 0;
  for (const auto& [name, files] : faulty) {
    TestResult& row = result.tests.emplace_back();
    row.name = problem.reveal == Reveal::everything ? "faulty/" + name
                                                    : numbered_name(result.tests.size() - 1);
    row.worth = problem.best_score / static_cast<double>(faulty.size());
    row.is_hidden = true;
  }
  add_up_rows(result);
  result.verdict = Verdict::ce;
  if (const auto objection = objection_to(submission, problem))
    return result.notes.push_back(*objection);
  TestMarker(result, set, submission, stop).mark();
  for (TestResult& row : result.tests) {
    if (problem.reveal == Reveal::verdict) row.message = {};
  }
}

}  // namespace grader
