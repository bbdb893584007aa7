// A marker's lists: the assignments, and whose work in one is still to be marked.

#include "server/web/assignment_view.hpp"
#include "server/web/marking_access.hpp"
#include "server/web/rubric_view.hpp"

namespace grader::server {
namespace {

Fields progress_fields(const RequestContext& context, const CourseAssignment& assignment,
                       const MarkingOrder& order) {
  const auto asks = [](const MarkingEntry& entry) { return entry.members[0]->request.has_value(); };
  const auto unless_none = [](auto count) { return count == 0 ? "" : std::to_string(count); };
  Fields fields = assignment_fields(context, assignment);
  fields.flag("has_rubric", !assignment.rules->rubric.empty())
      .flag("is_released", assignment.record.released.has_value())
      .set("done", order.count(MarkingState::marked))
      .set("count", order.with_work())
      .set("undone", unless_none(order.with_work() - order.count(MarkingState::marked)))
      .set("asking", unless_none(std::ranges::count_if(order.entries, asks)));
  return fields;
}

Response show_marking_index(RequestContext& context) {
  std::vector<Fields> rows;
  for (const CourseAssignment* one : context.content().timetable()) {
    if (one->has_opened(context.request.arrived))
      rows.push_back(progress_fields(context, *one, MarkingOrder(context, *one)));
  }
  std::reverse(rows.begin(), rows.end());
  Fields fields(context.locale);
  fields.set("assignments", rows);
  return page(context, "marking_index", tr("Marking"), fields, "marking");
}

Fields entry_fields(const RequestContext& context, const CourseAssignment& assignment,
                    const MarkingEntry& entry) {
  const StudentRow& first = *entry.members.front();
  Strings names;
  for (const StudentRow* member : entry.members) names.push_back(member->student.name);
  std::vector<Fields> marks;
  for (const RubricMark& mark : first.rubric) {
    const bool is_known = mark.earned && entry.state != MarkingState::changed;
    marks.emplace_back(context.locale).set("mark", is_known ? to_string(*mark.earned) : "");
  }
  Fields fields = first.request ? request_fields(context, *first.request) : Fields(context.locale);
  fields.set("path", entry.path(assignment))
      .set("who", first.team ? first.team->name : first.student.name)
      .set("aside", first.team ? join(names, ", ") : first.student.login)
      .set("line_marks", std::move(marks));
  describe_state(entry.state, fields);
  return fields;
}

/// A line that has left the rubric keeps its marks, for when it comes back.
std::string former_lines(RequestContext& context, const CourseAssignment& assignment) {
  Strings keys = context.read([&](Sql& sql) { return used_rubric_lines(sql, assignment.id()); });
  std::erase_if(keys, [&](const std::string& key) {
    return find_rubric_line(*assignment.rules, key) != nullptr;
  });
  return join(keys, ", ");
}

Response show_marking_list(RequestContext& context) {
  const CourseAssignment& assignment = assignment_at(context);
  const MarkingOrder order(context, assignment);
  std::vector<Fields> requests;
  std::vector<const MarkingEntry*> sought;
  for (const MarkingEntry& entry : order.entries) {
    if (entry.members[0]->request) requests.push_back(entry_fields(context, assignment, entry));
    const auto fits = [&](const StudentRow* row) { return is_sought(context, row->student); };
    if (std::ranges::any_of(entry.members, fits)) sought.push_back(&entry);
  }
  const ListPage list_page(context, sought.size());
  std::vector<Fields> rows;
  for (std::size_t i = list_page.begin; i < list_page.end; ++i)
    rows.push_back(entry_fields(context, assignment, *sought[i]));
  std::vector<Fields> columns;
  for (const RubricLine& line : assignment.rules->rubric)
    columns.emplace_back(context.locale)
        .set("line_name", line.name)
        .set("full", to_string(line.points));
  const MarkingEntry* first = order.unmarked_after(0);
  Fields fields = progress_fields(context, assignment, order);
  list_page.describe(context, fields);
  fields.set("entries", std::move(rows))
      .set("columns", std::move(columns))
      .set("requests", std::move(requests))
      .set("former_lines", former_lines(context, assignment))
      .flag("in_teams", assignment.has_teams())
      .set("first", first != nullptr ? first->path(assignment) : "");
  return page(context, "marking_list", assignment.rules->title + tr(": marking"), fields,
              "marking");
}

Response change_release(RequestContext& context) {
  release_marks(context, context.form["action"] != "withdraw");
  return redirect(fmt::format("/marking/{}", context.id(0)));
}

}  // namespace

Routes marking_list_routes() {
  return {{"GET", "/marking", Access::marker, show_marking_index, nullptr, RequestPool::marks},
          {"GET", "/marking/{assignment}", Access::marker, show_marking_list, nullptr,
           RequestPool::marks},
          {"POST", "/manage/gradebook/{assignment}/release", Access::instructor, change_release}};
}

}  // namespace grader::server
