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
  Scorecard card{{}, Points{}, report.assignment.points(), {}};
  for (std::size_t i = 0; i < grade.marks.size(); ++i) {
    const Mark& mark = grade.marks[i];
    const Task& task = report.assignment.tasks[i];
    ScoredProblem problem{task.problem.id, {}, mark.points, task.points, mark.notes, {}};
    if (mark.summary) problem.result = report.student_result_of(*mark.summary, task);
    if (mark.standing != Standing::judge_error) problem.points = mark.points.value_or(Points{});
    if (mark.answer == nullptr) {
      problem.notes.push_back(
          tr("No program was found for {0}. Name its file after it, as in {0}.cpp.", problem.id));
    } else {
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
  if (!grade.comment.empty()) card.notes.push_back(verbatim(grade.comment));
  for (const SetAside& one : report.unmatched)
    card.notes.push_back(tr("{} was not graded: {}", one.file, one.reason));
  return card;
}

}  // namespace grader
