// The API's submissions, runs and events.

#include "report/json.hpp"
#include "report/text.hpp"
#include "server/course/disclosure.hpp"
#include "server/store/scratchpad.hpp"
#include "server/web/api.hpp"
#include "server/web/routes.hpp"

namespace grader::server {
namespace {

Json entry_json(const Entry& entry) {
  const Judging& judging = entry.judging;
  const bool is_judged = judging.id != 0;
  const bool is_scored = is_judged && judging.verdict != Verdict::je;
  return {{"id", entry.id},
          {"status", name_in_store(entry.status)},
          {"user", entry.login},
          {"problem", entry.problem},
          {"assignment", entry.assignment ? Json(*entry.assignment) : Json()},
          {"filename", entry.filename},
          {"language", entry.language},
          {"submitted", time_value(entry.submitted)},
          {"verdict", is_judged ? Json(to_string(judging.verdict)) : Json()},
          {"score", is_scored ? score_value(judging.score) : Json()},
          {"max_score", is_judged ? score_value(judging.max_score) : Json()},
          {"problem_version", or_null(judging.version)},
          {"explaining", entry.explaining}};
}

Response api_submit(Call& call) {
  const Id id = submit(call, JsonBody(call.request).sending());
  return json_reply({{"id", id}}, 202).with("Location", fmt::format("/api/v1/submissions/{}", id));
}

Response api_submissions(Call& call) {
  const Selection selection = selection_in(call, call.query);
  const std::int64_t limit = list_limit(call, 50);
  std::vector<Entry> entries =
      call.read([&](Sql& sql) { return list_submissions(sql, selection, limit + 1); });
  const bool has_more = std::ssize(entries) > limit;
  if (has_more) entries.pop_back();
  return json_reply({{"submissions", array_of(entries, entry_json)},
                     {"next_before", has_more ? Json(entries.back().id) : Json()}});
}

Response api_submission(Call& call) {
  const std::string& text = call.query["text"];
  if (!is_one_of(text, {"", "plain", "colour"}))
    throw InputError(tr("'text' is plain or colour", "'text'는 plain 또는 colour입니다"));
  const Syllabus& syllabus = call.syllabus();
  return call.read([&](Sql& sql) {
    const Entry entry = call.entry(sql, call.id(0));
    const std::optional<Result> result = result_for(sql, entry, *call.user, syllabus);
    Json fields = entry_json(entry);
    fields["ahead"] = entry.status == Status::queued ? Json(jobs_ahead_of(sql, entry.id)) : Json();
    fields["progress"] = result ? Strings{} : call.site.course.news.progress_of(entry.id);
    fields["result"] = result ? Json::parse(to_json(*result, call.locale)) : Json();
    if (result && !text.empty()) {
      const TextStyle style{call.locale, text == "colour"};
      fields["text"] = {{"verdict", verdict_text(*result, style)},
                        {"details", details_text(*result, style, true)}};
    }
    return json_reply(fields);
  });
}

Response api_source(Call& call) {
  const Solution solution = unpack_solution(
      call.read([&](Sql& sql) { return program_of(sql, call.entry(sql, call.id(0)).id); }));
  return json_reply({{"language", solution.language},
                     {"files", array_of(solution.files, [](const SourceFile& file) {
                        return Json{{"filename", file.name}, {"source", file.text}};
                      })}});
}

Response api_start_run(Call& call) {
  const JsonBody body(call.request);
  const Id id =
      start_run(call, body.sending(), body.optional_text("input"),
                body.has("expected") ? std::optional(body.text("expected")) : std::nullopt);
  return json_reply({{"id", id}}, 202).with("Location", fmt::format("/api/v1/runs/{}", id));
}

Response api_run(Call& call) {
  const auto run = call.read([&](Sql& sql) { return find_run(sql, call.id(0)); });
  if (!run || run->user != call.user->id)
    throw Refusal(404, tr("there is no such run", "없는 실행입니다"));
  return json_reply({{"id", call.id(0)},
                     {"status", run->result.empty() ? "queued" : "done"},
                     {"result", run->result.empty() ? Json() : Json::parse(run->result)}});
}

Response api_events(Call& call) {
  Response response{200, "text/event-stream", "retry: 3000\n\n"};
  response.topics = {News::topic_of(call.user->id), News::everyone_topic};
  if (call.query.has("changes")) response.topics.emplace_back(News::class_topic);
  return response.with("X-Accel-Buffering", "no");  // or nginx would hold the events back
}

}  // namespace

Routes api_submission_routes() {
  return {
      {"POST", "/api/v1/submissions", Access::member, api_submit, nullptr, Lane::writing,
       Load::source},
      {"GET", "/api/v1/submissions", Access::member, api_submissions},
      {"GET", "/api/v1/submissions/{id}", Access::member, api_submission},
      {"GET", "/api/v1/submissions/{id}/source", Access::member, api_source},
      {"POST", "/api/v1/runs", Access::member, api_start_run, nullptr, Lane::writing, Load::source},
      {"GET", "/api/v1/runs/{id}", Access::member, api_run},
      {"GET", "/api/v1/events", Access::member, api_events}};
}

}  // namespace grader::server
