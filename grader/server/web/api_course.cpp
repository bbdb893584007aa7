// The API's problems, drafts, assignments and standings.

#include "server/course/handout.hpp"
#include "server/store/drafts.hpp"
#include "server/web/api.hpp"
#include "server/web/editor_view.hpp"
#include "server/web/progress.hpp"
#include "server/web/routes.hpp"
#include "server/web/rubric_view.hpp"
#include "server/web/statement_view.hpp"

namespace grader::server {
namespace {

Json problem_json(const RequestContext& context, const PublishedProblem& published,
                  const OwnProgress& progress) {
  const Problem& problem = published.problem();
  const Limits limits = problem.limits(published.loaded->config);
  return {{"id", published.record.id},
          {"title", problem.title.in(context.locale)},
          {"aliases", problem.aliases},
          {"kind", problem.kind_name()},
          {"version", published.record.version},
          {"time_limit_ms", millis(limits.time)},
          {"memory_limit_kib", limits.memory.kib()},
          {"score", number_of(progress.on(published).points)},
          {"max_score", number_of(progress.worth_of(published))}};
}

Json sample_json(const SampleView& sample) {
  Json fields{{"input", sample.input}, {"answer", sample.answer}};
  if (!sample.arguments.empty()) fields["arguments"] = sample.arguments;
  for (const auto& [name, text] : sample.files)
    fields["files"].push_back({{"filename", name}, {"source", text}});
  return fields;
}

Json handout_json(RequestContext& context, const PublishedProblem& published) {
  const Reveal level =
      feedback_for(*context.user, published.record.id, context.content(), context.request.arrived);
  return {{"submit", published.problem().submit},
          {"starter", Json::parse(to_record(starting_tabs(*published.loaded)))},
          {"provided", array_of(readable_files(published.problem(), level),
                                [](const auto& file) { return file.first; })}};
}

Response api_me(RequestContext& context) {
  return json_reply({{"login", context.user->login},
                     {"name", context.user->name},
                     {"role", to_string(context.user->role)}});
}

Response api_problems(RequestContext& context) {
  const OwnProgress progress(context);
  return json_reply(
      {{"problems", array_of(context.content().problems_for(*context.user, context.request.arrived),
                             [&](const PublishedProblem* published) {
                               return problem_json(context, *published, progress);
                             })}});
}

Response api_problem(RequestContext& context) {
  const PublishedProblem& published = context.problem(context.parameters[0]);
  const LoadedVersion& loaded = *published.loaded;
  const StatementView statement = statement_view(published, context.locale);
  Json fields = problem_json(context, published, OwnProgress(context));
  fields["statement"] = statement.markdown;
  fields["attachments"] = array_of(
      statement.attachments, [&](const std::string& file) { return path_of(published, file); });
  fields["samples"] = array_of(loaded.samples, sample_json);
  if (!loaded.problem.submit.empty()) fields.update(handout_json(context, published));
  fields["languages"] =
      array_of(context.site.course.languages_of(loaded), [&](const std::string& id) {
        const Language& language = loaded.config.language(id);
        const SentFile first = loaded.problem.submit.empty()
                                   ? SentFile{usual_filename(language, loaded.problem),
                                              starter_for(loaded.problem, language)}
                                   : starting_tabs(loaded).front();
        return Json{{"id", id},
                    {"name", language.name},
                    {"filename", first.name},
                    {"extensions", language.extensions},
                    {"starter", first.bytes}};
      });
  return json_reply(fields);
}

Response api_drafts(RequestContext& context) {
  const std::string& problem = context.problem(context.parameters[0]).record.id;
  const auto drafts =
      context.read([&](Sql& sql) { return drafts_of(sql, context.user->id, problem); });
  return json_reply({{"drafts", array_of(drafts, [](const Draft& draft) {
                        return Json{{"language", draft.language},
                                    {"source", draft.source},
                                    {"edited", draft.edited_ms}};
                      })}});
}

Response api_save_draft(RequestContext& context) {
  const PublishedProblem& published = context.problem(context.parameters[0]);
  const Config& config = published.loaded->config;
  const JsonBody body(context.request);
  const Draft draft{
      config.language(body.text("language")).id, replace_all(body.text("source"), {"\0", 1}, ""),
      std::min(body.whole_number("edited").value_or(INT64_MAX), now_in_milliseconds())};
  // A problem's page carries them all.
  check_source_size({std::ssize(draft.source)}, std::min(config.source_limit, kibibytes(128)));
  limit_rate(context, context.site.drafts);
  const auto save = [&](Sql& sql) {
    return save_draft(sql, context.user->id, published.record.id, draft);
  };
  if (context.write(save, Durability::fleeting, Locking::nothing)) return {204};
  throw HttpError(409, tr("a later draft was saved elsewhere"));
}

Json assignment_json(const RequestContext& context, const CourseAssignment& assignment,
                     const OwnProgress& progress) {
  const Assignment& rules = *assignment.rules;
  const bool is_visible = context.user->teaches() || assignment.has_opened(context.request.arrived);
  const StudentMarks marks = progress.in(assignment);
  Json problems = Json::array();
  for (std::size_t i = 0; is_visible && i < rules.tasks.size(); ++i) {
    problems.push_back({{"id", rules.tasks[i].problem.id},
                        {"points", number_of(marks.cells[i].points)},
                        {"max_points", number_of(rules.tasks[i].points)},
                        {"attempts", marks.cells[i].attempts}});
  }
  return {{"id", assignment.id()},
          {"title", rules.title.in(context.locale)},
          {"opens", time_value(rules.opens)},
          {"deadline", time_value(assignment.deadline_of(*context.user))},
          {"takes_work", assignment.takes_work(*context.user, context.request.arrived)},
          {"max_attempts", rules.max_attempts ? Json(*rules.max_attempts) : Json()},
          {"scoreboard", to_string(rules.board)},
          {"points", is_visible ? number_of(marks.so_far) : Json()},
          {"to_come", is_visible ? number_of(points_to_come(assignment, marks)) : Json()},
          {"max_points", is_visible ? number_of(rules.points()) : Json()},
          {"problems", problems}};
}

Response api_assignments(RequestContext& context) {
  const OwnProgress progress(context);
  return json_reply({{"assignments", array_of(context.content().timetable(&*context.user),
                                              [&](const CourseAssignment* one) {
                                                return assignment_json(context, *one, progress);
                                              })}});
}

Response api_standings(RequestContext& context) {
  const CourseAssignment& assignment = context.assignment(context.parameters[0]);
  const Standings standings(context, assignment);
  const auto limit = static_cast<std::size_t>(list_limit(context, 100));
  const std::size_t first = (optional_number(context.query, "page").value_or(1) - 1) * limit;
  const auto cell_json = [](const ScoreboardCell& cell) {
    return Json{{"points", number_of(cell.points)},
                {"attempts", cell.attempts},
                {"pending", cell.pending},
                {"solved_minute", cell.solved ? Json(*cell.solved) : Json()}};
  };
  Json rows = Json::array();
  for (std::size_t i = first; i < std::min(first + limit, standings.scoreboard.size()); ++i) {
    const auto& [rank, row, score] = standings.scoreboard[i];
    const bool is_own = row->student.id == context.user->id;
    rows.push_back({{"rank", rank},
                    {"name", row->student.name},
                    {"user", is_own || context.user->teaches() ? Json(row->student.login) : Json()},
                    {"points", standings.is_icpc ? Json() : number_of(score->points)},
                    {"solved", standings.is_icpc ? Json(score->solved) : Json()},
                    {"penalty", standings.is_icpc ? Json(score->penalty) : Json()},
                    {"problems", array_of(score->problems, cell_json)}});
  }
  return json_reply({{"kind", standings.is_icpc ? "icpc" : "points"},
                     {"frozen", standings.is_frozen},
                     {"problems", assignment.record.problems},
                     {"total", standings.scoreboard.size()},
                     {"rows", std::move(rows)}});
}

}  // namespace

Routes api_course_routes() {
  return {{"GET", "/api/v1/me", Access::member, api_me},
          {"GET", "/api/v1/problems", Access::member, api_problems},
          {"GET", "/api/v1/problems/{problem}", Access::member, api_problem},
          {"GET", "/api/v1/problems/{problem}/drafts", Access::member, api_drafts},
          {"PUT", "/api/v1/problems/{problem}/drafts", Access::member, api_save_draft, nullptr,
           RequestPool::drafts, BodyLimit::source},
          {"GET", "/api/v1/assignments", Access::member, api_assignments},
          {"GET", "/api/v1/assignments/{assignment}/standings", Access::member, api_standings,
           nullptr, RequestPool::marks}};
}

}  // namespace grader::server
