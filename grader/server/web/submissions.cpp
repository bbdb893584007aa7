// The list of submissions, and one's own page.

#include "classroom/marking.hpp"
#include "server/course/disclosure.hpp"
#include "server/web/entry_view.hpp"
#include "server/web/submitting.hpp"

namespace grader::server {
namespace {

std::string ahead_text(std::int64_t count) {
  return std::to_string(count) + (count == most_counted_ahead ? "+" : "");
}

constexpr std::int64_t listed_at_once = 50;

std::string language_name(Call& call, const Entry& entry) {
  const Offer* offer = call.syllabus().offer(entry.problem);
  if (offer == nullptr || !offer->edition) return entry.language;
  for (const Language& language : offer->edition->config.languages) {
    if (language.id == entry.language) return language.name;
  }
  return entry.language;
}

Response show_submissions(Call& call) {
  const Selection selection = selection_in(call, call.query);
  std::vector<Entry> entries =
      call.read([&](Sql& sql) { return list_submissions(sql, selection, listed_at_once + 1); });
  std::string filter = "?";
  for (const char* name : {"user", "problem", "assignment", "verdict"}) {
    if (!call.query[name].empty())
      filter += fmt::format("{}={}&", name, percent_encoded(call.query[name]));
  }
  const bool has_more = std::ssize(entries) > listed_at_once;
  if (has_more) entries.pop_back();
  Fields fields(call.locale);
  fields.set("entries", entry_rows(call, entries))
      .flag("shows_user", call.user->teaches())
      .flag("shows_problem", true)
      .set("user", call.query["user"])
      .set("problem_choices", problem_choices(call, call.query["problem"]))
      .set("assignment_choices", assignment_choices(call, call.query["assignment"]))
      .set("verdict_choices", verdict_choices(call, call.query["verdict"]))
      .set("newest", selection.before ? filter : "")
      .set("older", has_more ? fmt::format("{}before={}", filter, entries.back().id) : "");
  return page(call, "submissions", tr("Submissions", "제출"), fields, "submissions");
}

std::vector<Fields> history_rows(const Call& call, const std::vector<Judging>& judgings) {
  std::vector<Fields> rows;
  for (const Judging& judging : judgings.size() > 1 ? judgings : std::vector<Judging>{}) {
    rows.emplace_back(call.locale)
        .set("verdict", name_of(judging.verdict))
        .set("tone", tone_class(judging.verdict))
        .set("version", Edition::short_name(judging.version));
  }
  return rows;
}

/// How late it was, and what that costs.
Message lateness_note(Sql& sql, const Entry& entry, const Scheduled& scheduled) {
  const Lateness late =
      lateness_of(entry.submitted, scheduled.deadline_of(find_user(sql, entry.user).value()),
                  scheduled.rules->late);
  if (!late.by) return {};
  Mark mark;
  mark.lateness = late.by;
  const auto is_by_hand = [&](const Adjustment& one) {
    return one.hundredths && (one.problem.empty() || one.problem == entry.problem);
  };
  if (std::ranges::none_of(adjustments_of(sql, scheduled.id(), entry.user), is_by_hand))
    mark.share_lost = late.share_lost;
  explain_lateness(mark);
  return mark.notes.front();
}

Response show_submission(Call& call) {
  const Syllabus& syllabus = call.syllabus();
  Fields fields = call.read([&](Sql& sql) {
    const Entry entry = call.entry(sql, call.id(0));
    const std::optional<Result> result = result_for(sql, entry, *call.user, syllabus);
    const Scheduled* scheduled = syllabus.assignment(entry.assignment);
    if (scheduled != nullptr && !scheduled->rules) scheduled = nullptr;
    std::vector<Fields> files;
    for (const SourceFile& file : unpack_solution(program_of(sql, entry.id)).files)
      files.emplace_back(call.locale).set("filename", file.name).set("source", file.text);
    Fields own = entry_fields(call, entry);
    own.exact("details", result ? result_html(*result, call.locale) : "")
        .set("progress", result ? "" : join(call.site.course.news.progress_of(entry.id), " "))
        .set("ahead",
             entry.status == Status::queued ? ahead_text(jobs_ahead_of(sql, entry.id)) : "")
        .set("assignment", scheduled != nullptr ? scheduled->rules->title : Message{})
        .set("assignment_id", scheduled != nullptr ? std::to_string(scheduled->id()) : "")
        .set("lateness", scheduled != nullptr ? lateness_note(sql, entry, *scheduled) : Message{})
        .set("history", history_rows(call, judgings_of(sql, entry.id)))
        .set("language_id", entry.language)
        .set("problem_id", entry.problem)
        .flag("ran_out", result && result->lacks_cause() && !entry.explaining)
        .flag("can_explain",
              result && result->lacks_cause() && result_of(sql, entry.judging.id).output)
        .flag("uses_editor", true)
        .set("files", files);
    return own;
  });
  return page(call, "submission", tr("Submission {}", "제출 {}", call.id(0)), fields,
              "submissions");
}

Response explain_again(Call& call) {
  call.write([&](Sql& sql) {
    const Entry entry = call.entry(sql, call.id(0));
    if (entry.explaining || entry.judging.id == 0 || !result_of(sql, entry.judging.id).output)
      return;
    keep_pace(call, call.site.submissions);
    enqueue(sql, JobKind::explain, entry.user, entry.id);
  });
  call.site.workforce.wake();
  return redirect(fmt::format("/submissions/{}", call.id(0)));
}

}  // namespace

Fields entry_fields(Call& call, const Entry& entry) {
  const Judging& judging = entry.judging;
  const bool is_judged = judging.id != 0;
  const bool has_run =
      is_judged && judging.verdict != Verdict::ce && judging.verdict != Verdict::je;
  const bool is_partial = has_run && judging.score != 0 && judging.score != judging.max_score;
  const Offer* offer = call.syllabus().offer(entry.problem);
  Fields fields(call.locale);
  fields.set("id", static_cast<std::size_t>(entry.id))
      .set("student", entry.name)
      .set("login", entry.login == entry.name ? "" : entry.login)
      .set("user_id", static_cast<std::size_t>(entry.user))
      .set("problem", problem_title(call, entry.problem))
      .set("path", "/problems/" + percent_encoded(entry.problem))
      .set("language", language_name(call, entry))
      .exact("submitted", time_element(entry.submitted))
      .set("verdict", is_judged ? name_of(judging.verdict) : Message{})
      .set("tone", tone_class(judging.verdict))
      .set("score", is_partial ? fmt::format("{}", judging.score) : "")
      .flag("queued", entry.status == Status::queued)
      .flag("explaining", entry.explaining)
      .set("time", has_run ? to_string(Duration(judging.time_ms * 1000)) : "")
      .set("memory", has_run ? to_string(kibibytes(judging.memory_kib)) : "")
      .set("version", Edition::short_name(judging.version))
      .flag("outdated", is_judged && offer != nullptr && offer->record.version != judging.version);
  return fields;
}

std::vector<Fields> entry_rows(Call& call, const std::vector<Entry>& entries) {
  std::vector<Fields> rows;
  for (const Entry& entry : entries) rows.push_back(entry_fields(call, entry));
  return rows;
}

Routes submission_routes() {
  return {{"GET", "/submissions", Access::member, show_submissions},
          {"GET", "/submissions/{id}", Access::member, show_submission},
          {"POST", "/submissions/{id}/explain", Access::member, explain_again, show_submission}};
}

}  // namespace grader::server
