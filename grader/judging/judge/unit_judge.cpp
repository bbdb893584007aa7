#include "judging/judge/unit_judge.hpp"

#include "judging/judge/hints.hpp"
#include "judging/judge/reveal.hpp"
#include "judging/judge/schedule.hpp"
#include "judging/judge/unit_list.hpp"
#include "judging/unit/own_line.hpp"
#include "languages/family.hpp"
#include "problems/model/handed_in.hpp"
#include "problems/model/submitted.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

struct GroupRun {
  unit::Suite suite;
  std::vector<unit::CaseResult> found{};
  std::vector<FilePlace> places{};
};

class UnitJudge {
 public:
  UnitJudge(Result& result, TestSet& set, const Submission& submission, const std::stop_token& stop)
      : result_(result),
        set_(set),
        problem_(set.problem()),
        workshop_(set.workshop()),
        program_(with_included(submission, problem_)),
        stop_(stop) {}

  /// Safe to call from several threads.
  GroupRun run(const UnitTestGroup& group, const std::stop_token& stop) const {
    const unit::SuiteSources sources = sources_for(problem_, program_, group);
    GroupRun done{unit::build_suite(sources, workshop_, stop)};
    if (!done.suite.build.program) return done;
    const std::vector<unit::TestCase> cases = group.cases();
    done.found = unit::run_suite(done.suite, {&cases, group.left_out},
                                 unit_limits(set_, *program_.language), workshop_, stop);
    if (group.is_revealed)
      done.places =
          unit::own_lines(done.found, sources, *done.suite.build.program, workshop_, stop);
    return done;
  }

  /// Fills the rows from `first` on. Returns false for a compile error of the whole submission.
  bool record(const UnitTestGroup& group, const GroupRun& done, std::size_t first) {
    const auto& [suite, found, places] = done;
    if (group.is_revealed && first == 0) result_.compile_output = printable(suite.build.output);
    if (!suite.build.program) return refuse(suite.build, group, first);
    for (std::size_t i = 0; i < found.size(); ++i) {
      record_case(result_.tests[first + i], found[i]);
      if (!group.is_revealed) continue;  // even a line is the program's to choose
      TestResult& row = result_.tests[first + i];
      row.message = found[i].message;
      row.file = places[i].file;
      row.line = places[i].line;
      if (found[i].outcome == Outcome::failed) note_missing(found[i].message.en);
    }
    return true;
  }

 private:
  bool refuse(const Build& build, const UnitTestGroup& group, std::size_t first) {
    std::ranges::copy(build.notes, std::back_inserter(result_.notes));
    if (first == 0 && !group.is_revealed) {
      const Build alone =
          unit::build_suite({*problem_.framework(), program_}, workshop_, stop_).build;
      result_.compile_output = printable(alone.output);
    }
    if (first > 0 && group.is_revealed) result_.compile_output = printable(build.output);
    if (!group.is_revealed && !contains(lower_case(result_.compile_output), "error")) {
      result_.notes.push_back(
          tr("The program does not compile with the hidden tests. Check its names and "
             "types against the statement."));
    }
    note_missing(build.output);
    if (first == 0) {
      std::ranges::copy(compile_error_hints(program_, result_.compile_output,
                                            [](const Submission&) { return std::nullopt; }),
                        std::back_inserter(result_.notes));
      return false;
    }
    for (std::size_t i = 0; i < group.tests.size(); ++i) record_case(result_.tests[first + i], {});
    return true;
  }

  /// Only a name of the reference's is told, so no word of a hidden test is.
  void note_missing(const std::string& errors) {
    const Strings names = missing_names(errors);
    if (names.empty()) return;
    const Submission reference =
        with_included(read_solution(*problem_.reference, problem_, workshop_.config()), problem_);
    for (const std::string& name : names) {
      Strings homes;
      for (const SourceFile& file : reference.files) {
        if (!file.provided && mention_of(name, file, syntax_of(*program_.language)) > 0)
          homes.push_back(file.name);
      }
      if (homes.empty() || !is_called(name) || !noted_.insert(name).second) continue;
      result_.notes.push_back(
          tr("The tests use {0}, which is missing or has another form. It belongs in {1}.", name,
             join(homes, ", ")));
    }
  }

  /// A program could otherwise ask, by a compile error of its own, which names the reference has.
  bool is_called(const std::string& name) const {
    const bool has_hidden = !std::get<UnitTestProblem>(problem_.kind).hidden.empty();
    const unit::SuiteSources all = sources_for(problem_, program_, {has_hidden});
    const auto uses = [&](const SourceFile& file) {
      return mention_of(name, file, syntax_of(*program_.language)) > 0;
    };
    return std::ranges::any_of(all.tests, uses) || std::ranges::any_of(all.other_tests, uses);
  }

  Result& result_;
  TestSet& set_;
  const Problem& problem_;
  Workshop& workshop_;
  Submission program_;
  const std::stop_token& stop_;
  std::set<std::string> noted_;
};

}  // namespace

void judge_by_unit_tests(Result& result, TestSet& set, const Submission& submission,
                         const JudgeOptions& options, const std::stop_token& stop) {
  const Problem& problem = set.problem();
  std::vector<UnitTestGroup> groups = list_unit_tests(set, stop);
  std::erase_if(
      groups, [&](const UnitTestGroup& group) { return options.samples_only && group.is_hidden; });
  if (groups.empty()) throw InputError(tr("{} has no samples; leave out --samples", problem.id));
  for (const UnitTestGroup& group : groups) {
    for (const ListedTest& listed : group.tests) {
      TestResult& row = result.tests.emplace_back();
      row.name = group.is_revealed ? listed.name : numbered_name(result.tests.size() - 1);
      row.worth = listed.worth;
      row.is_hidden = group.is_hidden || !group.is_revealed;
    }
  }
  add_up_rows(result);
  result.verdict = Verdict::ce;
  if (const auto objection = objection_to(submission, problem))
    return result.notes.push_back(*objection);
  result.notes = renamings_of(submission, problem);
  UnitJudge judge(result, set, submission, stop);
  if (options.progress) options.progress(result.tests);
  std::vector<GroupRun> runs(groups.size());
  run_in_order(groups.size(), options.jobs, stop, [&](std::size_t i, const std::stop_token& own) {
    runs[i] = judge.run(groups[i], own);
    return runs[i].suite.build.program.has_value();
  });
  for (std::size_t i = 0, first = 0; i < groups.size(); first += groups[i++].tests.size()) {
    if (!judge.record(groups[i], runs[i], first)) return;
  }
  add_up_rows(result);
}

void record_case(TestResult& row, const unit::CaseResult& found) {
  row.verdict =
      found.passed || found.outcome != Outcome::finished ? verdict_of(found.outcome) : Verdict::wa;
  row.points = found.passed ? *row.worth : 0;
  row.time = found.time;
  row.memory = found.memory;
  row.memory_approximate = found.memory_approximate;
  row.runs = 1;
}

void add_up_rows(Result& result) {
  double points = 0;
  double best = 0;
  for (const TestResult& row : result.tests) {
    points += row.points.value_or(0);
    best += *row.worth;
  }
  result.points = rounded_score(points);
  result.best_points = rounded_score(best);
  const auto failed = std::ranges::find_if(result.tests, [](const TestResult& row) {
    return row.verdict != Verdict::ac && row.verdict != Verdict::skipped;
  });
  result.verdict = failed == result.tests.end() ? Verdict::ac : failed->verdict;
  if (failed != result.tests.end()) result.failed_test = failed - result.tests.begin();
}

}  // namespace grader
