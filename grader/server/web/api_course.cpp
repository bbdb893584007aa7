// The API's problems, drafts, assignments and standings.

#include "server/store/scratchpad.hpp"
#include "server/web/api.hpp"
#include "server/web/progress.hpp"
#include "server/web/routes.hpp"
#include "server/web/statement_view.hpp"

namespace grader::server {
namespace {

Json problem_json(const Call& call, const Offer& offer, const OwnProgress& progress) {
  const Problem& problem = offer.problem();
  const Limits limits = problem.limits(offer.edition->config);
  return {{"id", offer.record.id},
          {"title", problem.title.in(call.locale)},
          {"aliases", problem.aliases},
          {"kind", problem.kind()},
          {"version", offer.record.version},
          {"time_limit_ms", millis(limits.time)},
          {"memory_limit_kib", limits.memory.kib()},
          {"score", number_of(progress.on(offer).points)},
          {"max_score", number_of(progress.worth_of(offer))}};
}

Response api_me(Call& call) {
  return json_reply({{"login", call.user->login},
                     {"name", call.user->name},
                     {"role", name_in_store(call.user->role)}});
}

Response api_problems(Call& call) {
  const OwnProgress progress(call);
  return json_reply(
      {{"problems",
        array_of(call.syllabus().offers_for(*call.user, call.request.arrived),
                 [&](const Offer* offer) { return problem_json(call, *offer, progress); })}});
}

Response api_problem(Call& call) {
  const Offer& offer = call.offer(call.parameters[0]);
  const Edition& edition = *offer.edition;
  const StatementView statement = statement_view(offer, call.locale);
  Json fields = problem_json(call, offer, OwnProgress(call));
  fields["statement"] = statement.markdown;
  fields["attachments"] = array_of(statement.attachments,
                                   [&](const std::string& file) { return path_of(offer, file); });
  fields["samples"] = array_of(edition.samples, [](const SampleView& sample) {
    return Json{{"input", sample.input}, {"answer", sample.answer}};
  });
  fields["languages"] =
      array_of(call.site.course.languages_of(edition), [&](const std::string& id) {
        const Language& language = edition.config.language(id);
        return Json{{"id", id},
                    {"name", language.name},
                    {"filename", usual_filename(language, edition.problem)},
                    {"extensions", language.extensions},
                    {"starter", starter_for(edition.problem, language)}};
      });
  return json_reply(fields);
}

Response api_drafts(Call& call) {
  const std::string& problem = call.offer(call.parameters[0]).record.id;
  const auto drafts = call.read([&](Sql& sql) { return drafts_of(sql, call.user->id, problem); });
  return json_reply({{"drafts", array_of(drafts, [](const Draft& draft) {
                        return Json{{"language", draft.language},
                                    {"source", draft.source},
                                    {"edited", draft.edited_ms}};
                      })}});
}

Response api_save_draft(Call& call) {
  const Offer& offer = call.offer(call.parameters[0]);
  const Config& config = offer.edition->config;
  const JsonBody body(call.request);
  const Draft draft{
      config.language(body.text("language")).id, replace_all(body.text("source"), {"\0", 1}, ""),
      std::min(body.whole_number("edited").value_or(INT64_MAX), now_in_milliseconds())};
  // A problem's page carries them all.
  check_source_size({std::ssize(draft.source)}, std::min(config.source_limit, kibibytes(128)));
  keep_pace(call, call.site.drafts);
  const auto save = [&](Sql& sql) {
    return save_draft(sql, call.user->id, offer.record.id, draft);
  };
  if (call.write(save, Durability::aside)) return {204};
  throw Refusal(409,
                tr("a later draft was saved elsewhere", "다른 곳에서 더 나중에 임시 저장했습니다"));
}

Json assignment_json(const Call& call, const Scheduled& scheduled, const OwnProgress& progress) {
  const Assignment& rules = *scheduled.rules;
  const bool is_visible = call.user->teaches() || scheduled.has_opened(call.request.arrived);
  const Marked marked = progress.in(scheduled);
  Json problems = Json::array();
  for (std::size_t i = 0; is_visible && i < rules.tasks.size(); ++i) {
    problems.push_back({{"id", rules.tasks[i].problem.id},
                        {"points", number_of(marked.cells[i].points)},
                        {"max_points", number_of(rules.tasks[i].points)},
                        {"attempts", marked.cells[i].attempts}});
  }
  return {{"id", scheduled.id()},
          {"title", rules.title.in(call.locale)},
          {"opens", time_value(rules.opens)},
          {"deadline", time_value(scheduled.deadline_of(*call.user))},
          {"takes_work", scheduled.takes_work(*call.user, call.request.arrived)},
          {"max_attempts", rules.max_attempts ? Json(*rules.max_attempts) : Json()},
          {"scoreboard", board_names().at(static_cast<std::size_t>(rules.board))},
          {"points", is_visible ? number_of(marked.so_far) : Json()},
          {"max_points", is_visible ? number_of(rules.points()) : Json()},
          {"problems", problems}};
}

Response api_assignments(Call& call) {
  const OwnProgress progress(call);
  return json_reply(
      {{"assignments", array_of(call.syllabus().timetable(), [&](const Scheduled* one) {
          return assignment_json(call, *one, progress);
        })}});
}

Response api_standings(Call& call) {
  const Scheduled& scheduled = call.assignment(call.parameters[0]);
  const Standings standings(call, scheduled);
  const auto limit = static_cast<std::size_t>(list_limit(call, 100));
  const std::size_t first = (optional_number(call.query, "page").value_or(1) - 1) * limit;
  const auto showing_json = [](const Showing& showing) {
    return Json{{"points", number_of(showing.points)},
                {"attempts", showing.attempts},
                {"pending", showing.pending},
                {"solved_minute", showing.solved ? Json(*showing.solved) : Json()}};
  };
  Json rows = Json::array();
  for (std::size_t i = first; i < std::min(first + limit, standings.placings.size()); ++i) {
    const auto& [rank, line, score] = standings.placings[i];
    const bool is_own = line->student.id == call.user->id;
    rows.push_back({{"rank", rank},
                    {"name", line->student.name},
                    {"user", is_own || call.user->teaches() ? Json(line->student.login) : Json()},
                    {"points", standings.is_icpc ? Json() : number_of(score->points)},
                    {"solved", standings.is_icpc ? Json(score->solved) : Json()},
                    {"penalty", standings.is_icpc ? Json(score->penalty) : Json()},
                    {"problems", array_of(score->problems, showing_json)}});
  }
  return json_reply({{"kind", standings.is_icpc ? "icpc" : "points"},
                     {"frozen", standings.is_frozen},
                     {"problems", scheduled.record.problems},
                     {"total", standings.placings.size()},
                     {"rows", std::move(rows)}});
}

}  // namespace

Routes api_course_routes() {
  return {{"GET", "/api/v1/me", Access::member, api_me},
          {"GET", "/api/v1/problems", Access::member, api_problems},
          {"GET", "/api/v1/problems/{problem}", Access::member, api_problem},
          {"GET", "/api/v1/problems/{problem}/drafts", Access::member, api_drafts},
          {"PUT", "/api/v1/problems/{problem}/drafts", Access::member, api_save_draft, nullptr,
           Lane::drafting, Load::source},
          {"GET", "/api/v1/assignments", Access::member, api_assignments},
          {"GET", "/api/v1/assignments/{assignment}/standings", Access::member, api_standings,
           nullptr, Lane::tallying}};
}

}  // namespace grader::server
