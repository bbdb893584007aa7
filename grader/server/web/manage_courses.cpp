// An instructor's page on one course of a learning platform: its assignments, its roster, and the
// marks that have not reached it.

#include "server/web/view.hpp"

namespace grader::server {
namespace {

PlatformCourse platform_course_at(RequestContext& context) {
  if (auto found = context.read([&](Sql& sql) { return find_platform_course(sql, context.id(0)); }))
    return *found;
  throw not_found();
}

/// How far one assignment's marks have come.
struct DeliveryReport {
  std::size_t columns = 0;
  std::size_t arrived = 0;
  std::size_t held = 0;
  std::vector<Fields> missing;
};

DeliveryReport report_deliveries(RequestContext& context, Id course,
                                 const std::map<Id, std::string>& learners,
                                 const CourseAssignment& assignment) {
  DeliveryReport report;
  std::vector<std::map<std::string, Score>> columns;
  context.read([&](Sql& sql) {
    for (const LineItem& item : all_line_items(sql)) {
      if (item.course == course && item.assignment == assignment.id())
        columns.push_back(scores_in(sql, item.id));
    }
  });
  report.columns = columns.size();
  if (columns.empty()) columns.emplace_back();
  const auto table = context.site.course.marks.table_of(assignment, context.content());
  for (const auto& row : table->rows) {
    if (!learners.contains(row->student.id)) continue;
    const CellValue value = lti::cell_for(*row, assignment);
    if (value.is_held) {
      report.held += row->standing == Standing::missing ? 0 : 1;
      continue;
    }
    for (const auto& scores : columns) {
      const auto score = scores.find(learners.at(row->student.id));
      const bool is_stored = score != scores.end() && score->second.value == value;
      if (score == scores.end() && !value.hundredths) continue;
      if (is_stored && score->second.is_sent) {
        ++report.arrived;
        continue;
      }
      report.missing.emplace_back(context.locale)
          .set("assignment", assignment.rules->title)
          .set("login", row->student.login)
          .set("student", row->student.name)
          .set("mark", value.hundredths ? to_string(Points{*value.hundredths}) : "–")
          .set("fault", is_stored ? score->second.fault : "")
          .flag("lacks_column", report.columns == 0);
    }
  }
  return report;
}

Response platform_course_page(RequestContext& context,
                              const std::optional<lti::RosterChanges>& changes) {
  const PlatformCourse course = platform_course_at(context);
  const auto learners = context.read([&](Sql& sql) { return learners_of(sql, course.id); });
  std::vector<Fields> assignments;
  std::vector<Fields> missing;
  for (const CourseAssignment* one : context.content().timetable()) {
    Fields& row = assignments.emplace_back(context.locale);
    row.set("id", std::to_string(one->id()))
        .set("title", one->rules->title)
        .flag("given", one->is_given_to(course.id));
    if (!one->is_given_to(course.id)) continue;
    DeliveryReport report = report_deliveries(context, course.id, learners, *one);
    row.flag("lacks_column", report.columns == 0)
        .set("arrived", report.arrived)
        .set("held", report.held)
        .set("waiting", report.missing.size());
    std::ranges::move(report.missing, std::back_inserter(missing));
  }
  Fields fields(context.locale);
  fields.set("path", fmt::format("/manage/courses/{}", course.id))
      .set("assignments", std::move(assignments))
      .set("missing", std::move(missing))
      .set("learners", learners.size())
      .flag("has_roster", !course.roster_url.empty())
      .set("dropped", changes ? std::to_string(changes->dropped) : "")
      .set("unsettled", changes ? join(changes->unsettled, ", ") : "");
  return page(context, "platform_course", verbatim(course.title), fields, "connections");
}

Response show_platform_course(RequestContext& context) {
  return platform_course_page(context, std::nullopt);
}

/// Only what was changed on the page, which may be older than a link that has been added since.
Response give_assignments(RequestContext& context) {
  const Id course = platform_course_at(context).id;
  const Strings before = context.form.all("was");
  const Strings after = context.form.all("assignment");
  const auto all = context.content().timetable();
  context.write([&](Sql& sql) {
    for (const CourseAssignment* one : all) {
      const std::string id = std::to_string(one->id());
      if (is_one_of(id, before) != is_one_of(id, after))
        set_course_assignment(sql, course, one->id(), is_one_of(id, after));
    }
  });
  context.site.course.events.course_changed();
  return redirect(context.request.path);
}

Response fetch_roster(RequestContext& context) {
  const PlatformCourse course = platform_course_at(context);
  if (course.roster_url.empty())
    throw InputError(tr("the platform has offered no roster for this course"));
  const Provider platform =
      context.read([&](Sql& sql) { return find_provider(sql, course.provider); }).value();
  const auto roster = context.site.platforms.roster(platform, course);
  const auto changes =
      context.write([&](Sql& sql) { return lti::apply_roster(sql, course.id, roster); });
  context.site.course.events.class_changed();
  return platform_course_page(context, changes);
}

Response resend_marks(RequestContext& context) {
  const Id course = platform_course_at(context).id;
  context.write([&](Sql& sql) { send_scores_again(sql, course); });
  return redirect(fmt::format("/manage/courses/{}", course));
}

}  // namespace

Routes platform_course_routes() {
  constexpr Access instructor = Access::instructor;
  return {{"GET", "/manage/courses/{id}", instructor, show_platform_course, nullptr,
           RequestPool::marks},
          {"POST", "/manage/courses/{id}", instructor, give_assignments},
          {"POST", "/manage/courses/{id}/roster", instructor, fetch_roster, show_platform_course,
           RequestPool::outgoing},
          {"POST", "/manage/courses/{id}/resend", instructor, resend_marks}};
}

}  // namespace grader::server
