// An instructor's pages on judging again.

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
      .set("score", judging.verdict == Verdict::je ? "" : fmt::format("{}", judging.score))
      .set("passed", fmt::format("{}/{}", judging.passed, judging.tests))
      .set("version", Edition::short_name(judging.version));
  return fields;
}

Rejudge rejudge_at(const Call& call, Sql& sql) {
  if (auto found = find_rejudge(sql, call.id(0))) return *found;
  throw not_found();
}

Response show_rejudge(Call& call) {
  call.syllabus();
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
    }
    Fields own = rejudge_fields(call, rejudge);
    slice.describe(call, own);
    own.set("changes", rows).set("changed", slice.total);
    return own;
  });
  return page(call, "rejudge", tr("Rejudge {}", "재채점 {}", call.id(0)), fields, "rejudges");
}

Response close_with(Call& call, void (*close)(Sql&, Id)) {
  call.write([&](Sql& sql) { close(sql, rejudge_at(call, sql).id); });
  call.site.course.news.of_class();
  call.site.workforce.wake();
  return redirect(fmt::format("/manage/rejudges/{}", call.id(0)));
}

Response apply_changes(Call& call) {
  return close_with(call, apply_rejudge);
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
