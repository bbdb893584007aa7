// The front page, and an assignment's.

#include "server/web/progress.hpp"
#include "server/web/schedule_view.hpp"

namespace grader::server {
namespace {

Fields problem_row(const Call& call, const Offer& offer, const Cell& cell, Points full) {
  const Problem& problem = offer.problem();
  const Limits limits = problem.limits(offer.edition->config);
  Fields fields(call.locale);
  fields.exact("cell", cell_html(call, cell, full))
      .set("path", path_of(offer))
      .set("problem", problem.title)
      .set("alias", problem.aliases.empty() ? offer.record.id : problem.aliases.front())
      .set("limits", to_string(limits.time) + " · " + to_string(limits.memory))
      .set("attempts", cell.attempts == 0 ? "" : std::to_string(cell.attempts))
      .set("full", to_string(full));
  return fields;
}

/// Those that are running, by deadline; then those to come; then the past ones, the latest first.
std::vector<const Scheduled*> by_urgency(Call& call) {
  const Moment time = call.request.arrived;
  const auto order = [&](const Scheduled* one) {
    const Moment due = one->deadline_of(*call.user).value_or(Moment::max());
    return std::pair(due < time ? 2 : (one->has_opened(time) ? 0 : 1),
                     std::chrono::abs(due - time));
  };
  std::vector<const Scheduled*> all = call.syllabus().timetable();
  std::stable_sort(all.begin(), all.end(),
                   [&](const auto* a, const auto* b) { return order(a) < order(b); });
  return all;
}

Response show_home(Call& call) {
  const OwnProgress progress(call);
  std::vector<Fields> assignments;
  for (const Scheduled* one : by_urgency(call)) {
    assignments.emplace_back(schedule_fields(call, *one))
        .set("total", to_string(progress.in(*one).so_far))
        .set("full", to_string(one->rules->points()));
  }
  std::vector<Fields> problems;
  for (const Offer* offer : call.syllabus().offers_for(*call.user, call.request.arrived)) {
    problems.emplace_back(problem_row(call, *offer, progress.on(*offer), progress.worth_of(*offer)))
        .flag("hidden", !call.syllabus().is_released(*offer, call.request.arrived));
  }
  Fields fields(call.locale);
  fields.set("assignments", assignments).set("problems", problems);
  return page(call, "home", tr("Problems", "문제"), fields, "problems");
}

Response show_assignment(Call& call) {
  const Scheduled& scheduled = call.assignment(std::to_string(call.id(0)));
  const Assignment& rules = *scheduled.rules;
  const Marked marked = OwnProgress(call).in(scheduled);
  std::vector<Fields> problems;
  for (std::size_t i = 0; i < rules.tasks.size(); ++i) {
    const Offer& offer = *call.syllabus().offer(rules.tasks[i].problem.id);
    problems.emplace_back(problem_row(call, offer, marked.cells[i], rules.tasks[i].points))
        .set("letter", letter_for(i))
        .set("remark", marked.grade.marks[i].comment)
        .set("notes", marked.grade.marks[i].notes);
  }
  Fields fields = schedule_fields(call, scheduled);
  fields.set("problems", problems)
      .set("rules", rules_in_words(rules, nullptr))
      .set("total", to_string(marked.so_far))
      .set("worth", to_string(rules.points()))
      .flag("total_by_hand", marked.grade.overridden)
      .set("comment", marked.grade.comment);
  return page(call, "assignment", rules.title, fields, "problems");
}

}  // namespace

Routes overview_routes() {
  return {{"GET", "/", Access::member, show_home},
          {"GET", "/assignments/{assignment}", Access::member, show_assignment}};
}

}  // namespace grader::server
