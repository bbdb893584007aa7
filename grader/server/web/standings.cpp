// A scoreboard's page.

#include "report/class_reports.hpp"
#include "server/web/progress.hpp"
#include "server/web/schedule_view.hpp"

namespace grader::server {
namespace {

/// As with cell_html, there are too many for a template.
std::string showing_html(const Showing& showing, Points full, bool is_icpc) {
  const bool is_solved = is_icpc ? showing.solved.has_value() : showing.points >= full;
  const char* tone = showing.attempts == 0 && !showing.points ? "" : "failed";
  if (showing.points > Points{}) tone = "partial";
  if (showing.pending > 0) tone = "pending";
  std::string mark = points_text(showing.points);
  if (is_icpc && showing.attempts > 0) {
    mark = is_solved ? (showing.attempts == 1 ? "+" : fmt::format("+{}", showing.attempts - 1))
                     : fmt::format("−{}", showing.attempts);
  }
  std::string aside = showing.solved ? std::to_string(*showing.solved) : "";
  if (showing.pending > 0 && !is_solved) aside = fmt::format("? {}", showing.pending);
  return fmt::format(R"(<td class="spot {}">{}<small>{}</small>)", is_solved ? "solved" : tone,
                     mark, aside);
}

Fields placing_row(const Call& call, const Placing& placing, const Assignment& rules) {
  const bool is_icpc = rules.board == Board::icpc;
  const Score& score = *placing.score;
  std::string cells;
  for (std::size_t i = 0; i < score.problems.size(); ++i)
    cells += showing_html(score.problems[i], rules.tasks[i].points, is_icpc);
  Fields fields(call.locale);
  fields.set("student", placing.line->student.name)
      .flag("contest", is_icpc)
      .set("total", is_icpc ? std::to_string(score.solved) : to_string(score.points))
      .set("penalty", std::to_string(score.penalty))
      .exact("cells", cells);
  return fields;
}

Response show_standings(Call& call) {
  const Scheduled& scheduled = call.assignment(call.parameters[0]);
  const Assignment& rules = *scheduled.rules;
  const Standings standings(call, scheduled);
  const Slice slice(call, standings.placings.size());
  std::string rows;
  for (std::size_t i = 0; i < standings.placings.size(); ++i) {
    const Placing& placing = standings.placings[i];
    const bool is_own = placing.line->student.id == call.user->id;
    if (!is_own && (i < slice.begin || i >= slice.end)) continue;
    rows += fmt::format(R"(<tr{}><td class="number tight">{})", is_own ? R"( class="own")" : "",
                        placing.rank);
    rows += row_html(call, *placing.line, "standings_row", standings.is_frozen,
                     [&] { return placing_row(call, placing, rules); });
  }
  std::vector<Fields> columns;
  for (std::size_t i = 0; i < rules.tasks.size(); ++i) {
    columns.emplace_back(call.locale)
        .set("letter", letter_for(i))
        .set("problem", rules.tasks[i].problem.title)
        .set("path", "/problems/" + percent_encoded(rules.tasks[i].problem.id));
  }
  Fields fields = schedule_fields(call, scheduled);
  slice.describe(call, fields);
  fields.exact("rows", rows)
      .set("columns", columns)
      .flag("private", rules.board == Board::none)
      .exact("freeze", rules.freeze <= call.request.arrived ? time_element(rules.freeze) : "")
      .flag("frozen", standings.is_frozen)
      // However many are watching, they ask for about 50 pages a second.
      .set("pause", std::max<std::size_t>(2000, 20 * standings.table->lines.size()));
  return page(call, "standings", rules.title + tr(": scoreboard", " 순위표"), fields, "problems");
}

}  // namespace

Routes standings_routes() {
  return {{"GET", "/assignments/{assignment}/standings", Access::member, show_standings, nullptr,
           Lane::tallying}};
}

}  // namespace grader::server
