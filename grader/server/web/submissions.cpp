// The list of submissions, and one's own page.

#include "course/grading/marking.hpp"
#include "languages/family.hpp"
#include "server/course/redaction.hpp"
#include "server/web/submission_view.hpp"
#include "server/web/submitting.hpp"

namespace grader::server {
namespace {

std::string ahead_text(std::int64_t count) {
  return std::to_string(count) + (count == most_counted_ahead ? "+" : "");
}

constexpr std::int64_t listed_at_once = 50;

/// Null if the problem or the language is gone.
const Language* language_of(RequestContext& context, const SubmissionRecord& submission) {
  const PublishedProblem* published = context.content().find_problem(submission.problem);
  if (published == nullptr || !published->loaded) return nullptr;
  for (const Language& language : published->loaded->config.languages) {
    if (language.id == submission.language) return &language;
  }
  return nullptr;
}

std::string language_name(RequestContext& context, const SubmissionRecord& submission) {
  const Language* language = language_of(context, submission);
  return language != nullptr ? language->name : submission.language;
}

std::string editor_mode(RequestContext& context, const SubmissionRecord& submission) {
  const Language* language = language_of(context, submission);
  return (language != nullptr ? family_of(*language) : Family{}).editor_mode;
}

Response show_submissions(RequestContext& context) {
  const SubmissionFilter filter = filter_in(context, context.query);
  std::vector<SubmissionRecord> submissions =
      context.read([&](Sql& sql) { return list_submissions(sql, filter, listed_at_once + 1); });
  std::string query = "?";
  for (const char* name : {"user", "problem", "assignment", "verdict"}) {
    if (!context.query[name].empty())
      query += fmt::format("{}={}&", name, percent_encoded(context.query[name]));
  }
  const bool has_more = std::ssize(submissions) > listed_at_once;
  if (has_more) submissions.pop_back();
  const auto is_anothers = [&](const SubmissionRecord& one) {
    return one.user != context.user->id;
  };
  Fields fields(context.locale);
  fields.set("submissions", submission_rows(context, submissions))
      .flag("shows_user", context.user->marks() || std::ranges::any_of(submissions, is_anothers))
      .flag("shows_problem", true)
      .set("user", context.query["user"])
      .set("problem_choices", problem_choices(context, context.query["problem"]))
      .set("assignment_choices", assignment_choices(context, context.query["assignment"]))
      .set("verdict_choices", verdict_choices(context, context.query["verdict"]))
      .set("newest", filter.before ? query : "")
      .set("older", has_more ? fmt::format("{}before={}", query, submissions.back().id) : "");
  return page(context, "submissions", tr("Submissions"), fields, "submissions");
}

std::vector<Fields> history_rows(const RequestContext& context,
                                 const std::vector<Judging>& judgings) {
  std::vector<Fields> rows;
  for (const Judging& judging : judgings.size() > 1 ? judgings : std::vector<Judging>{}) {
    rows.emplace_back(context.locale)
        .set("verdict", name_of(judging.verdict))
        .set("tone", tone_class(judging.verdict))
        .set("version", short_version(judging.version));
  }
  return rows;
}

/// How late it was, and what that costs.
Message lateness_note(Sql& sql, const SubmissionRecord& submission,
                      const CourseAssignment& assignment, const User& viewer) {
  // Each member of a team has a deadline of their own.
  const User student = viewer.marks() ? find_user(sql, submission.user).value() : viewer;
  const Lateness late =
      lateness_of(submission.submitted, assignment.deadline_of(student), assignment.rules->late);
  if (!late.by) return {};
  Mark mark;
  mark.lateness = late.by;
  const auto is_by_hand = [&](const Adjustment& one) {
    return one.hundredths && (one.problem.empty() || one.problem == submission.problem);
  };
  const Audience audience = viewer.marks() ? Audience::marker : Audience::student;
  if (std::ranges::none_of(work_of(sql, student, assignment, audience).adjustments, is_by_hand))
    mark.share_lost = late.share_lost;
  explain_lateness(mark);
  return mark.notes.front();
}

bool sees_hints(RequestContext& context, const SubmissionRecord& submission) {
  return context.user->teaches() || student_hints(submission, context.content()) != HintLevel::none;
}

/// Tells an instructor, who sees all the hints, what the student does.
Message hints_note(RequestContext& context, const SubmissionRecord& submission,
                   const Result& result) {
  if (!context.user->teaches() || !result.diagnosis) return {};
  const Diagnosis& diagnosis = *result.diagnosis;
  const HintLevel level = student_hints(submission, context.content());
  if (level == HintLevel::line && diagnosis.fix) return tr("The student does not see the fix.");
  if (level != HintLevel::none || (diagnosis.suspects.empty() && !diagnosis.fix)) return {};
  return tr("The student does not see these hints.");
}

void describe_hints(RequestContext& context, const SubmissionRecord& submission,
                    const Result& result, Fields& fields) {
  const bool sees = sees_hints(context, submission);
  fields.flag("hinting", sees && submission.hinting)
      .flag("can_seek_hints", sees && can_seek_hints(submission, result))
      .set("hints_note", hints_note(context, submission, result));
}

Response show_submission(RequestContext& context) {
  const CourseContent& content = context.content();
  Fields fields = context.read([&](Sql& sql) {
    const SubmissionRecord submission = context.submission(sql, context.id(0));
    const std::optional<Result> result = result_for(sql, submission, *context.user, content);
    const CourseAssignment* assignment = content.assignment(submission.assignment);
    if (assignment != nullptr && !assignment->rules) assignment = nullptr;
    std::vector<Fields> files;
    for (const SentFile& file :
         files_of(from_record<SourceCode>(packed_source_of(sql, submission.id)))) {
      files.emplace_back(context.locale)
          .set("filename", file.name)
          .flag("is_binary", !is_plain_text(file.bytes))
          .set("source", is_plain_text(file.bytes) ? file.bytes : "");
    }
    Fields own = submission_fields(context, submission);
    own.exact("details", result ? result_html(*result, context.locale) : "")
        .set("progress",
             result ? "" : join(context.site.course.events.progress_of(submission.id), " "))
        .set("ahead", submission.status == SubmissionStatus::queued
                          ? ahead_text(jobs_ahead_of(sql, submission.id))
                          : "")
        .set("assignment", assignment != nullptr ? assignment->rules->title : Message{})
        .set("assignment_id", assignment != nullptr ? std::to_string(assignment->id()) : "")
        .set("lateness", assignment != nullptr
                             ? lateness_note(sql, submission, *assignment, *context.user)
                             : Message{})
        .set("history", history_rows(context, judgings_of(sql, submission.id)))
        .set("mode", editor_mode(context, submission))
        .set("problem_id", submission.problem)
        .flag("ran_out", result && result->lacks_cause() && !submission.explaining)
        .flag("can_explain",
              result && result->lacks_cause() && result_of(sql, submission.judging.id).output)
        .flag("has_unit_tests", result && result->has_unit_tests())
        .flag("uses_editor", true)
        .set("files", files);
    if (result) describe_hints(context, submission, *result, own);
    return own;
  });
  return page(context, "submission", tr("Submission {}", context.id(0)), fields, "submissions");
}

Response explain_again(RequestContext& context) {
  context.write([&](Sql& sql) {
    const SubmissionRecord submission = context.submission(sql, context.id(0));
    if (submission.explaining || submission.judging.id == 0 ||
        !result_of(sql, submission.judging.id).output)
      return;
    limit_rate(context, context.site.submissions);
    enqueue(sql, JobKind::explain, submission.user, submission.id);
  });
  context.site.workers.wake();
  return redirect(fmt::format("/submissions/{}", context.id(0)));
}

Response seek_hints(RequestContext& context) {
  const CourseContent& content = context.content();
  context.write([&](Sql& sql) {
    const SubmissionRecord submission = context.submission(sql, context.id(0));
    const std::optional<Result> result = result_for(sql, submission, *context.user, content);
    if (!result || !sees_hints(context, submission) || !can_seek_hints(submission, *result)) return;
    if (!context.user->teaches()) limit_rate(context, context.site.submissions);
    enqueue_diagnosis(sql, submission.id);
  });
  context.site.workers.wake();
  return redirect(fmt::format("/submissions/{}", context.id(0)));
}

}  // namespace

Fields submission_fields(RequestContext& context, const SubmissionRecord& submission) {
  const Judging& judging = submission.judging;
  const bool is_judged = judging.id != 0;
  const bool has_run =
      is_judged && judging.verdict != Verdict::ce && judging.verdict != Verdict::je;
  const bool is_partial = has_run && judging.score != 0 && judging.score != judging.max_score;
  const PublishedProblem* published = context.content().find_problem(submission.problem);
  Fields fields(context.locale);
  fields.set("id", static_cast<std::size_t>(submission.id))
      .set("student", submission.name)
      .set("login", submission.login == submission.name ? "" : submission.login)
      .set("user_id", static_cast<std::size_t>(submission.user))
      .flag("is_anothers", submission.user != context.user->id)
      .set("problem", problem_title(context, submission.problem))
      .set("path", "/problems/" + percent_encoded(submission.problem))
      .set("language", language_name(context, submission))
      .exact("submitted", time_element(submission.submitted))
      .set("verdict", is_judged ? name_of(judging.verdict) : Message{})
      .set("tone", tone_class(judging.verdict))
      .set("score", is_partial ? fmt::format("{}", judging.score) : "")
      .flag("queued", submission.status == SubmissionStatus::queued)
      .flag("explaining", submission.explaining && !submission.hinting)
      .set("time", has_run ? to_string(Duration(judging.time_ms * 1000)) : "")
      .set("memory", has_run ? to_string(kibibytes(judging.memory_kib)) : "")
      .set("version", short_version(judging.version))
      .flag("outdated",
            is_judged && published != nullptr && published->record.version != judging.version);
  return fields;
}

std::vector<Fields> submission_rows(RequestContext& context,
                                    const std::vector<SubmissionRecord>& submissions) {
  std::vector<Fields> rows;
  for (const SubmissionRecord& submission : submissions)
    rows.push_back(submission_fields(context, submission));
  return rows;
}

Routes submission_routes() {
  return {{"GET", "/submissions", Access::member, show_submissions},
          {"GET", "/submissions/{id}", Access::member, show_submission},
          {"POST", "/submissions/{id}/explain", Access::member, explain_again, show_submission},
          {"POST", "/submissions/{id}/hints", Access::member, seek_hints, show_submission}};
}

}  // namespace grader::server
