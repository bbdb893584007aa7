// The API's submissions, runs and events.

#include "reports/json.hpp"
#include "reports/text.hpp"
#include "server/course/redaction.hpp"
#include "server/store/runs.hpp"
#include "server/web/api.hpp"
#include "server/web/routes.hpp"

namespace grader::server {
namespace {

Json submission_json(const SubmissionRecord& submission) {
  const Judging& judging = submission.judging;
  const bool is_judged = judging.id != 0;
  const bool is_scored = is_judged && judging.verdict != Verdict::je;
  Json fields{{"id", submission.id},
              {"status", to_string(submission.status)},
              {"user", submission.login},
              {"problem", submission.problem},
              {"assignment", submission.assignment ? Json(*submission.assignment) : Json()},
              {"filename", submission.filename},
              {"language", submission.language},
              {"submitted", time_value(submission.submitted)},
              {"verdict", is_judged ? Json(to_string(judging.verdict)) : Json()},
              {"score", is_scored ? score_value(judging.score) : Json()},
              {"max_score", is_judged ? score_value(judging.max_score) : Json()},
              {"problem_version", or_null(judging.version)},
              {"explaining", submission.explaining}};
  if (submission.hinting) fields["hinting"] = true;
  return fields;
}

Response api_submit(RequestContext& context) {
  const Id id = submit(context, JsonBody(context.request).submit_request());
  return json_reply({{"id", id}}, 202).with("Location", fmt::format("/api/v1/submissions/{}", id));
}

Response api_submissions(RequestContext& context) {
  const SubmissionFilter filter = filter_in(context, context.query);
  const std::int64_t limit = list_limit(context, 50);
  std::vector<SubmissionRecord> submissions =
      context.read([&](Sql& sql) { return list_submissions(sql, filter, limit + 1); });
  const bool has_more = std::ssize(submissions) > limit;
  if (has_more) submissions.pop_back();
  return json_reply({{"submissions", array_of(submissions, submission_json)},
                     {"next_before", has_more ? Json(submissions.back().id) : Json()}});
}

Response api_submission(RequestContext& context) {
  const std::string& text = context.query["text"];
  if (!is_one_of(text, {"", "plain", "colour"})) throw InputError(tr("'text' is plain or colour"));
  const CourseContent& content = context.content();
  return context.read([&](Sql& sql) {
    const SubmissionRecord submission = context.submission(sql, context.id(0));
    const std::optional<Result> result = result_for(sql, submission, *context.user, content);
    Json fields = submission_json(submission);
    fields["ahead"] = submission.status == SubmissionStatus::queued
                          ? Json(jobs_ahead_of(sql, submission.id))
                          : Json();
    fields["progress"] = result ? Strings{} : context.site.course.events.progress_of(submission.id);
    fields["result"] = result ? Json::parse(to_json(*result, context.locale)) : Json();
    if (result && !text.empty()) {
      const TextStyle style{context.locale, text == "colour"};
      fields["text"] = {{"verdict", verdict_text(*result, style)},
                        {"details", details_text(*result, style, true)},
                        {"hints", diagnosis_text(*result, style)}};
    }
    return json_reply(fields);
  });
}

Response api_source(RequestContext& context) {
  const SourceCode code = from_record<SourceCode>(context.read(
      [&](Sql& sql) { return packed_source_of(sql, context.submission(sql, context.id(0)).id); }));
  return json_reply(
      {{"language", code.language}, {"files", Json::parse(to_record(files_of(code)))}});
}

Response api_start_run(RequestContext& context) {
  const JsonBody body(context.request);
  const Id id =
      start_run(context, body.submit_request(),
                {body.optional_text("input"),
                 body.has("expected") ? std::optional(body.text("expected")) : std::nullopt,
                 body.whole_number("sample")});
  return json_reply({{"id", id}}, 202).with("Location", fmt::format("/api/v1/runs/{}", id));
}

Response api_run(RequestContext& context) {
  const auto run = context.read([&](Sql& sql) { return find_run(sql, context.id(0)); });
  if (!run || run->user != context.user->id) throw HttpError(404, tr("there is no such run"));
  return json_reply({{"id", context.id(0)},
                     {"status", run->result.empty() ? "queued" : "done"},
                     {"result", run->result.empty() ? Json() : Json::parse(run->result)}});
}

Response api_events(RequestContext& context) {
  Response response{200, "text/event-stream", "retry: 3000\n\n"};
  response.topics = {EventHub::topic_of(context.user->id), EventHub::everyone_topic};
  if (context.query.has("changes")) response.topics.emplace_back(EventHub::class_topic);
  return response.with("X-Accel-Buffering", "no");  // or nginx would hold the events back
}

}  // namespace

Routes api_submission_routes() {
  return {{"POST", "/api/v1/submissions", Access::member, api_submit, nullptr, RequestPool::writing,
           BodyLimit::source},
          {"GET", "/api/v1/submissions", Access::member, api_submissions},
          {"GET", "/api/v1/submissions/{id}", Access::member, api_submission},
          {"GET", "/api/v1/submissions/{id}/source", Access::member, api_source},
          {"POST", "/api/v1/runs", Access::member, api_start_run, nullptr, RequestPool::writing,
           BodyLimit::source},
          {"GET", "/api/v1/runs/{id}", Access::member, api_run},
          {"GET", "/api/v1/events", Access::member, api_events}};
}

}  // namespace grader::server
