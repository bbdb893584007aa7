// A scoreboard's page.

#include "reports/class_reports.hpp"
#include "server/web/assignment_view.hpp"
#include "server/web/progress.hpp"

namespace grader::server {
namespace {

/// As with cell_html, there are too many for a template.
std::string scoreboard_cell_html(const ScoreboardCell& cell, Points full, bool is_icpc) {
  const bool is_solved = is_icpc ? cell.solved.has_value() : cell.points >= full;
  const char* tone = cell.attempts == 0 && !cell.points ? "" : "failed";
  if (cell.points > Points{}) tone = "partial";
  if (cell.pending > 0) tone = "pending";
  std::string mark = points_text(cell.points);
  if (is_icpc && cell.attempts > 0) {
    mark = is_solved ? (cell.attempts == 1 ? "+" : fmt::format("+{}", cell.attempts - 1))
                     : fmt::format("−{}", cell.attempts);
  }
  std::string aside = cell.solved ? std::to_string(*cell.solved) : "";
  if (cell.pending > 0 && !is_solved) aside = fmt::format("? {}", cell.pending);
  return fmt::format(R"(<td class="spot {}">{}<small>{}</small>)", is_solved ? "solved" : tone,
                     mark, aside);
}

Fields scoreboard_row(const RequestContext& context, const ScoreboardRow& ranked,
                      const Assignment& rules) {
  const bool is_icpc = rules.board == Board::icpc;
  const ScoreboardScore& score = *ranked.score;
  std::string cells;
  for (std::size_t i = 0; i < score.problems.size(); ++i)
    cells += scoreboard_cell_html(score.problems[i], rules.tasks[i].points, is_icpc);
  Fields fields(context.locale);
  fields.set("student", ranked.row->student.name)
      .flag("contest", is_icpc)
      .set("total", is_icpc ? std::to_string(score.solved) : to_string(score.points))
      .set("penalty", std::to_string(score.penalty))
      .exact("cells", cells);
  return fields;
}

Response show_standings(RequestContext& context) {
  const CourseAssignment& assignment = context.assignment(context.parameters[0]);
  const Assignment& rules = *assignment.rules;
  const Standings standings(context, assignment);
  const ListPage list_page(context, standings.scoreboard.size());
  std::string rows;
  for (std::size_t i = 0; i < standings.scoreboard.size(); ++i) {
    const ScoreboardRow& ranked = standings.scoreboard[i];
    const bool is_own = ranked.row->student.id == context.user->id;
    if (!is_own && (i < list_page.begin || i >= list_page.end)) continue;
    rows += fmt::format(R"(<tr{}><td class="number tight">{})", is_own ? R"( class="own")" : "",
                        ranked.rank);
    const RowHtmlCache::Key key{"standings_row", assignment.id(), ranked.row->student.id,
                                context.locale, standings.is_frozen};
    rows += context.site.rows.get(key, ranked.row->serial, [&] {
      return row_html(key, scoreboard_row(context, ranked, rules));
    });
  }
  std::vector<Fields> columns;
  for (std::size_t i = 0; i < rules.tasks.size(); ++i) {
    columns.emplace_back(context.locale)
        .set("letter", letter_for(i))
        .set("problem", rules.tasks[i].problem.title)
        .set("path", "/problems/" + percent_encoded(rules.tasks[i].problem.id));
  }
  Fields fields = assignment_fields(context, assignment);
  list_page.describe(context, fields);
  fields.exact("rows", rows)
      .set("columns", columns)
      .flag("private", rules.board == Board::none)
      .exact("freeze", rules.freeze <= context.request.arrived ? time_element(rules.freeze) : "")
      .flag("frozen", standings.is_frozen)
      // However many are watching, they ask for about 50 pages a second.
      .set("pause", std::max<std::size_t>(2000, 20 * standings.table->rows.size()));
  return page(context, "standings", rules.title + tr(": scoreboard"), fields, "problems");
}

}  // namespace

Routes standings_routes() {
  return {{"GET", "/assignments/{assignment}/standings", Access::member, show_standings, nullptr,
           RequestPool::marks}};
}

}  // namespace grader::server
