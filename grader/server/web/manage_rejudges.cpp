// An instructor's pages on judging again.

#include "reports/class_reports.hpp"
#include "server/store/rejudges.hpp"
#include "server/web/submitting.hpp"
#include "server/web/view.hpp"

namespace grader::server {
namespace {

Fields rejudge_fields(const RequestContext& context, const Rejudge& rejudge) {
  Fields fields(context.locale);
  fields.set("id", static_cast<std::size_t>(rejudge.id))
      .set("scope", rejudge.scope)
      .exact("created", time_element(rejudge.created))
      .flag(enum_name(rejudge.state), true)
      .flag("ended", rejudge.waiting == 0)
      .set("judged", std::to_string(rejudge.judged))
      .set("count", std::to_string(rejudge.judged + rejudge.waiting));
  return fields;
}

Response show_rejudges(RequestContext& context) {
  const Form& typed = context.request.method == "POST" ? context.form : context.query;
  std::vector<Fields> rows;
  for (const Rejudge& rejudge : context.read(recent_rejudges))
    rows.push_back(rejudge_fields(context, rejudge));
  Fields fields(context.locale);
  fields.set("rejudges", rows)
      .set("user", typed["user"])
      .set("problem_choices", problem_choices(context, typed["problem"]))
      .set("assignment_choices", assignment_choices(context, typed["assignment"]))
      .set("verdict_choices", verdict_choices(context, typed["verdict"]));
  return page(context, "rejudges", tr("Rejudging"), fields, "rejudges");
}

Response begin_rejudge(RequestContext& context) {
  SubmissionFilter filter = filter_in(context, context.form);
  filter.id = optional_number(context.form, "submission");
  Strings scope;
  if (filter.id) scope.push_back(fmt::format("#{}", *filter.id));
  if (filter.assignment)
    scope.push_back(context.assignment(std::to_string(*filter.assignment)).rules->title.en);
  for (const char* name : {"problem", "user", "verdict"}) {
    if (!trim(context.form[name]).empty()) scope.push_back(context.form[name]);
  }
  const Id id =
      context.write([&](Sql& sql) { return start_rejudge(sql, filter, join(scope, " · ")); });
  context.site.workers.wake();
  return redirect(fmt::format("/manage/rejudges/{}", id));
}

Fields side_fields(const RequestContext& context, const Judging& judging) {
  Fields fields(context.locale);
  fields.set("verdict", name_of(judging.verdict))
      .set("tone", tone_class(judging.verdict))
      .set("passed", fmt::format("{}/{}", judging.passed, judging.tests))
      .set("version", short_version(judging.version));
  return fields;
}

Rejudge rejudge_at(const RequestContext& context, Sql& sql) {
  if (auto found = find_rejudge(sql, context.id(0))) return *found;
  throw not_found();
}

/// Whether a problem, its rules or a verdict has changed since the preview was made.
bool is_stale(Sql& sql, Id rejudge, const CourseContent& content) {
  return std::ranges::any_of(bases_of(sql, rejudge), [&](const RejudgeBasis& basis) {
    const PublishedProblem* published = content.find_problem(basis.problem);
    return basis.is_outdone || published == nullptr || published->record.version != basis.version ||
           content.rules_for(basis.problem, basis.assignment, now()).digest() != basis.rules;
  });
}

/// Of the submission's assignment or, if it has none, of all problems.
void describe_marks(Sql& sql, Id rejudge, const VerdictChange& change, const CourseContent& content,
                    Fields& fields) {
  const CourseAssignment* own = content.assignment(change.assignment);
  const CourseAssignment& assignment = own != nullptr && own->rules ? *own : content.everything();
  const Task* task = assignment.task(change.problem);
  if (task == nullptr) return;
  const auto position = static_cast<std::size_t>(task - assignment.rules->tasks.data());
  const User user = find_user(sql, change.user).value();
  const StudentWork work = work_of(sql, user, assignment, Audience::marker);
  const SubmissionFilter filter = work.owner.team ? SubmissionFilter{.team = work.owner.team->id}
                                                  : SubmissionFilter{.user = user.id};
  const StudentMarks before = marks_of(work, assignment, content);
  const StudentMarks after = marks_of(user, submissions_after(sql, rejudge, filter),
                                      work.adjustments, assignment, content, &work.marking);
  const auto mark_in = [&](const StudentMarks& marks) {
    return marks.cells[position].points ? points_text(marks.cells[position].points) : "–";
  };
  const auto total_in = [&](const StudentMarks& marks) {
    return marks.awaits_marker() ? standing_text(Standing::held).in(fields.locale())
                                 : to_string(marks.so_far);
  };
  fields.set("assignment", assignment.rules->title)
      .set("mark", mark_in(before) + " → " + mark_in(after))
      .set("total", total_in(before) + " → " + total_in(after));
}

Response show_rejudge(RequestContext& context) {
  const CourseContent& content = context.content();
  Fields fields = context.read([&](Sql& sql) {
    const Rejudge rejudge = rejudge_at(context, sql);
    const ListPage list_page(context, static_cast<std::size_t>(count_changes(sql, rejudge.id)));
    std::vector<Fields> rows;
    for (const VerdictChange& change : changes_of(
             sql, rejudge.id, static_cast<std::int64_t>(list_page.begin), ListPage::length)) {
      rows.emplace_back(context.locale)
          .set("submission", static_cast<std::size_t>(change.submission))
          .set("student", change.name)
          .set("login", change.login)
          .set("problem", problem_title(context, change.problem))
          .set("sides",
               std::vector{side_fields(context, change.before), side_fields(context, change.after)})
          .flag("kept", change.after.verdict == Verdict::je);
      if (rejudge.state == RejudgeState::open)
        describe_marks(sql, rejudge.id, change, content, rows.back());
    }
    Fields own = rejudge_fields(context, rejudge);
    list_page.describe(context, own);
    own.set("changes", rows)
        .set("changed", list_page.total)
        .flag("stale", rejudge.state == RejudgeState::open && is_stale(sql, rejudge.id, content));
    return own;
  });
  return page(context, "rejudge", tr("Rejudge {}", context.id(0)), fields, "rejudges");
}

Response close_with(RequestContext& context, const std::function<void(Sql&, Id)>& close) {
  context.write([&](Sql& sql) { close(sql, rejudge_at(context, sql).id); });
  context.site.course.events.course_changed();
  context.site.workers.wake();
  return redirect(fmt::format("/manage/rejudges/{}", context.id(0)));
}

Response apply_changes(RequestContext& context) {
  const CourseContent& content = context.content();
  return close_with(context, [&](Sql& sql, Id id) {
    const bool is_open = find_rejudge(sql, id).value().state == RejudgeState::open;
    if (is_open && is_stale(sql, id, content)) {
      throw HttpError(409, tr("this preview is out of date, so it was not applied"));
    }
    apply_rejudge(sql, id);
  });
}

Response discard_changes(RequestContext& context) {
  return close_with(context, discard_rejudge);
}

}  // namespace

Routes rejudge_routes() {
  return {{"GET", "/manage/rejudges", Access::instructor, show_rejudges},
          {"POST", "/manage/rejudges", Access::instructor, begin_rejudge, show_rejudges,
           RequestPool::slow},
          {"GET", "/manage/rejudges/{id}", Access::instructor, show_rejudge},
          {"POST", "/manage/rejudges/{id}/apply", Access::instructor, apply_changes, show_rejudge,
           RequestPool::slow},
          {"POST", "/manage/rejudges/{id}/discard", Access::instructor, discard_changes,
           show_rejudge, RequestPool::slow}};
}

}  // namespace grader::server
