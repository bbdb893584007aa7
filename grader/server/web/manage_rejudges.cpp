// An instructor's pages on judging again.

#include "report/class_reports.hpp"
#include "server/store/rejudges.hpp"
#include "server/web/submitting.hpp"
#include "server/web/view.hpp"

namespace grader::server {
namespace {

Fields rejudge_fields(const Call& call, const Rejudge& rejudge) {
  Fields fields(call.locale);
  fields.set("id", static_cast<std::size_t>(rejudge.id))
      .set("scope", rejudge.scope)
      .exact("created", time_element(rejudge.created))
      .flag(name_in_store(rejudge.state).c_str(), true)
      .flag("ended", rejudge.waiting == 0)
      .set("judged", std::to_string(rejudge.judged))
      .set("count", std::to_string(rejudge.judged + rejudge.waiting));
  return fields;
}

Response show_rejudges(Call& call) {
  const Form& typed = call.request.method == "POST" ? call.form : call.query;
  std::vector<Fields> rows;
  for (const Rejudge& rejudge : call.read(recent_rejudges))
    rows.push_back(rejudge_fields(call, rejudge));
  Fields fields(call.locale);
  fields.set("rejudges", rows)
      .set("user", typed["user"])
      .set("problem_choices", problem_choices(call, typed["problem"]))
      .set("assignment_choices", assignment_choices(call, typed["assignment"]))
      .set("verdict_choices", verdict_choices(call, typed["verdict"]));
  return page(call, "rejudges", tr("Rejudging", "재채점"), fields, "rejudges");
}

Response begin_rejudge(Call& call) {
  Selection selection = selection_in(call, call.form);
  selection.id = optional_number(call.form, "submission");
  Strings scope;
  if (selection.id) scope.push_back(fmt::format("#{}", *selection.id));
  if (selection.assignment)
    scope.push_back(call.assignment(std::to_string(*selection.assignment)).rules->title.en);
  for (const char* name : {"problem", "user", "verdict"}) {
    if (!trim(call.form[name]).empty()) scope.push_back(call.form[name]);
  }
  const Id id =
      call.write([&](Sql& sql) { return start_rejudge(sql, selection, join(scope, " · ")); });
  call.site.workforce.wake();
  return redirect(fmt::format("/manage/rejudges/{}", id));
}

Fields side_fields(const Call& call, const Judging& judging) {
  Fields fields(call.locale);
  fields.set("verdict", name_of(judging.verdict))
      .set("tone", tone_class(judging.verdict))
      .set("passed", fmt::format("{}/{}", judging.passed, judging.tests))
      .set("version", Edition::short_name(judging.version));
  return fields;
}

Rejudge rejudge_at(const Call& call, Sql& sql) {
  if (auto found = find_rejudge(sql, call.id(0))) return *found;
  throw not_found();
}

/// Whether a problem, its rules or a verdict has changed since the preview was made.
bool is_stale(Sql& sql, Id rejudge, const Syllabus& syllabus) {
  return std::ranges::any_of(grounds_of(sql, rejudge), [&](const Grounds& grounds) {
    const Offer* offer = syllabus.offer(grounds.problem);
    return grounds.is_outdone || offer == nullptr || offer->record.version != grounds.version ||
           syllabus.terms_for(grounds.problem, grounds.assignment, now()).rules() != grounds.rules;
  });
}

/// Of the submission's assignment or, if it has none, of all problems.
void describe_marks(Sql& sql, Id rejudge, const Change& change, const Syllabus& syllabus,
                    Fields& fields) {
  const Scheduled* own = syllabus.assignment(change.assignment);
  const Scheduled& scheduled = own != nullptr && own->rules ? *own : syllabus.everything();
  const Task* task = scheduled.task(change.problem);
  if (task == nullptr) return;
  const auto position = static_cast<std::size_t>(task - scheduled.rules->tasks.data());
  const User user = find_user(sql, change.user).value();
  const Marked before = marks_of(sql, user, scheduled, syllabus);
  const Marked after = marks_of(user, tries_after(sql, rejudge, user.id),
                                adjustments_of(sql, scheduled.id(), user.id), scheduled, syllabus);
  const auto mark_in = [&](const Marked& marked) {
    return marked.cells[position].points ? points_text(marked.cells[position].points) : "–";
  };
  fields.set("assignment", scheduled.rules->title)
      .set("mark", mark_in(before) + " → " + mark_in(after))
      .set("total", to_string(before.so_far) + " → " + to_string(after.so_far));
}

Response show_rejudge(Call& call) {
  const Syllabus& syllabus = call.syllabus();
  Fields fields = call.read([&](Sql& sql) {
    const Rejudge rejudge = rejudge_at(call, sql);
    const Slice slice(call, static_cast<std::size_t>(count_changes(sql, rejudge.id)));
    std::vector<Fields> rows;
    for (const Change& change :
         changes_of(sql, rejudge.id, static_cast<std::int64_t>(slice.begin), Slice::length)) {
      rows.emplace_back(call.locale)
          .set("submission", static_cast<std::size_t>(change.submission))
          .set("student", change.name)
          .set("login", change.login)
          .set("problem", problem_title(call, change.problem))
          .set("sides",
               std::vector{side_fields(call, change.before), side_fields(call, change.after)})
          .flag("kept", change.after.verdict == Verdict::je);
      if (rejudge.state == RejudgeState::open)
        describe_marks(sql, rejudge.id, change, syllabus, rows.back());
    }
    Fields own = rejudge_fields(call, rejudge);
    slice.describe(call, own);
    own.set("changes", rows)
        .set("changed", slice.total)
        .flag("stale", rejudge.state == RejudgeState::open && is_stale(sql, rejudge.id, syllabus));
    return own;
  });
  return page(call, "rejudge", tr("Rejudge {}", "재채점 {}", call.id(0)), fields, "rejudges");
}

Response close_with(Call& call, const std::function<void(Sql&, Id)>& close) {
  call.write([&](Sql& sql) { close(sql, rejudge_at(call, sql).id); });
  call.site.course.news.of_course();
  call.site.workforce.wake();
  return redirect(fmt::format("/manage/rejudges/{}", call.id(0)));
}

Response apply_changes(Call& call) {
  const Syllabus& syllabus = call.syllabus();
  return close_with(call, [&](Sql& sql, Id id) {
    const bool is_open = find_rejudge(sql, id).value().state == RejudgeState::open;
    if (is_open && is_stale(sql, id, syllabus)) {
      throw Refusal(409, tr("this preview is out of date, so it was not applied",
                            "오래된 미리 보기라 반영하지 않았습니다"));
    }
    apply_rejudge(sql, id);
  });
}

Response discard_changes(Call& call) {
  return close_with(call, discard_rejudge);
}

}  // namespace

Routes rejudge_routes() {
  return {
      {"GET", "/manage/rejudges", Access::instructor, show_rejudges},
      {"POST", "/manage/rejudges", Access::instructor, begin_rejudge, show_rejudges, Lane::slow},
      {"GET", "/manage/rejudges/{id}", Access::instructor, show_rejudge},
      {"POST", "/manage/rejudges/{id}/apply", Access::instructor, apply_changes, show_rejudge,
       Lane::slow},
      {"POST", "/manage/rejudges/{id}/discard", Access::instructor, discard_changes, show_rejudge,
       Lane::slow}};
}

}  // namespace grader::server
