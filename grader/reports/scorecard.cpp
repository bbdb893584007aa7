#include "reports/ci.hpp"
#include "reports/text.hpp"

namespace grader {

std::string Scorecard::text_of(const ScoredProblem& problem, Locale locale) const {
  const TextStyle plain{locale};
  Page page(plain);
  if (problem.result)
    page.add(verdict_text(*problem.result, plain) +
             details_text(*problem.result, plain, shows_data) +
             diagnosis_text(*problem.result, plain));
  add_notes(page, problem.notes);
  return page.text();
}

bool ScoredProblem::has_rows() const {
  return result && result->has_unit_tests() && result->verdict != Verdict::ce &&
         result->verdict != Verdict::je;
}

std::vector<ScoredTest> scored_tests(const ScoredProblem& problem, Points step) {
  if (!problem.has_rows()) return {};
  const auto steps_in = [&](Points points) { return points.share(1, step.hundredths); };
  const auto weight_of = [&](const TestResult& test) {
    return problem.counts_tests ? 1 : test.worth.value_or(0);
  };
  std::vector<ScoredTest> rows;
  double whole = 0;
  for (const TestResult& test : problem.result->tests) {
    rows.push_back({&test, {}, {}});
    whole += weight_of(test);
  }
  // Running sums are rounded, so nothing is lost. Those that passed go first, and hold the points.
  const auto passed = [](const ScoredTest& row) { return row.test->verdict == Verdict::ac; };
  std::ranges::stable_partition(rows, passed);
  double weight = 0;
  Points given;
  Points room;
  for (ScoredTest& row : rows) {
    weight += weight_of(*row.test);
    const Points sum = Points::of(whole > 0 ? steps_in(problem.full).value() * weight / whole : 0);
    row.full = {sum.hundredths - std::exchange(given, sum).hundredths};
    if (passed(row)) room = sum;
  }
  const Points earned = std::min(steps_in(problem.points.value_or(Points{})), room);
  Points filled;
  given = {};
  for (ScoredTest& row : rows) {
    filled = std::min(filled + row.full, room);
    const Points sum = earned.share(filled.hundredths, room.hundredths);
    row.points = {(sum.hundredths - std::exchange(given, sum).hundredths) * step.hundredths};
    row.full.hundredths *= step.hundredths;
  }
  std::ranges::sort(rows, {}, &ScoredTest::test);
  return rows;
}

Scorecard scorecard_of(const Result& result, std::map<std::string, std::string> paths,
                       bool shows_data) {
  const std::optional<Points> points =
      result.score() ? std::optional(Points::of(*result.score())) : std::nullopt;
  const Points full = std::isfinite(result.max_score()) ? Points::of(result.max_score())
                                                        : points.value_or(Points{});
  return {
      {{result.problem, result, points, full, {}, std::move(paths)}}, points, full, {}, shows_data};
}

Scorecard scorecard_of(const Grade& grade, const ClassReport& report, const fs::path& folder) {
  Scorecard card{{}, Points{}, report.assignment.automatic_points(), {}};
  for (std::size_t i = 0; i < grade.marks.size(); ++i) {
    const Mark& mark = grade.marks[i];
    const Task& task = report.assignment.tasks[i];
    ScoredProblem problem{task.problem.id, {}, mark.points, task.points, mark.notes, {}};
    if (mark.summary) problem.result = report.student_result_of(*mark.summary, task);
    if (mark.standing != Standing::judge_error) problem.points = mark.points.value_or(Points{});
    problem.counts_tests = task.partial == PartialCredit::tests &&
                           std::holds_alternative<UnitTestProblem>(task.problem.kind);
    if (mark.answer == nullptr && task.problem.submit.empty()) {
      problem.notes.push_back(
          tr("No program was found for {0}. Name its file after it, as in {0}.cpp.", problem.id));
    } else if (mark.answer != nullptr) {
      for (const Answer::File& file : mark.answer->files)
        problem.paths[file.name] =
            (is_folder(folder) ? folder / file.item->path : folder).lexically_normal();
    }
    if (!mark.comment.empty()) problem.notes.push_back(verbatim(mark.comment));
    card.total =
        card.total && problem.points ? std::optional(*card.total + *problem.points) : std::nullopt;
    card.problems.push_back(std::move(problem));
  }
  if (grade.overridden) card.total = grade.total;
  if (!report.assignment.rubric.empty() && !grade.overridden) {
    const Points rubric{report.assignment.points().hundredths - card.full.hundredths};
    card.notes.push_back(
        tr("This score leaves out the {} points of the rubric, which a person marks.",
           to_string(rubric)));
  }
  if (grade.overridden) card.full = report.assignment.points();
  if (!grade.comment.empty()) card.notes.push_back(verbatim(grade.comment));
  for (const SetAside& one : report.unmatched)
    card.notes.push_back(tr("{} was not graded: {}", one.file, one.reason));
  return card;
}

}  // namespace grader
