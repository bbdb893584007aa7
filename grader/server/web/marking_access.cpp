#include "server/web/marking_access.hpp"

namespace grader::server {

const CourseAssignment& assignment_at(RequestContext& context) {
  return context.assignment(std::to_string(context.id(0)));
}

User required_student(const std::optional<User>& user) {
  if (user && user->role == Role::student) return *user;
  throw not_found();
}

void announce_marks(RequestContext& context, const CourseAssignment& assignment,
                    const std::vector<Id>& students) {
  EventHub& events = context.site.course.events;
  events.class_changed();
  if (!assignment.record.released) return;
  for (const Id student : students) events.course_changed(student);
}

void release_marks(RequestContext& context, bool is_released) {
  const Id id = assignment_at(context).id();
  context.write([&](Sql& sql) { set_released(sql, id, is_released); });
  context.site.course.events.course_changed();
}

std::string MarkingEntry::path(const CourseAssignment& assignment) const {
  return fmt::format("/marking/{}/students/{}", assignment.id(), members.front()->student.id);
}

MarkingOrder::MarkingOrder(RequestContext& context, const CourseAssignment& assignment)
    : table(context.site.course.marks.table_of(assignment, context.content())) {
  std::map<Id, std::size_t> of_team;
  for (const auto& row : table->rows) {
    const std::size_t position =
        row->team ? of_team.emplace(row->team->id, entries.size()).first->second : entries.size();
    MarkingEntry& entry = position == entries.size() ? entries.emplace_back() : entries[position];
    entry.members.push_back(row.get());
    entry.state = std::max(entry.state, row->marking);
  }
}

std::size_t MarkingOrder::position_of(Id student) const {
  const auto is_theirs = [&](const StudentRow* row) { return row->student.id == student; };
  std::size_t i = 0;
  while (i < entries.size() && std::ranges::none_of(entries[i].members, is_theirs)) ++i;
  return i;
}

const MarkingEntry* MarkingOrder::after(Id student) const {
  for (std::size_t i = position_of(student) + 1; i < entries.size(); ++i) {
    if (entries[i].state != MarkingState::nothing) return &entries[i];
  }
  return nullptr;
}

const MarkingEntry* MarkingOrder::before(Id student) const {
  for (std::size_t i = position_of(student); i-- > 0;) {
    if (entries[i].state != MarkingState::nothing) return &entries[i];
  }
  return nullptr;
}

const MarkingEntry* MarkingOrder::unmarked_after(Id student) const {
  const std::size_t own = position_of(student);
  for (std::size_t step = 1; step <= entries.size(); ++step) {
    const std::size_t i = (own + step) % (entries.size() + 1);
    if (i < entries.size() && entries[i].needs_marker()) return &entries[i];
  }
  return nullptr;
}

std::size_t MarkingOrder::count(MarkingState state) const {
  return static_cast<std::size_t>(std::ranges::count(entries, state, &MarkingEntry::state));
}

}  // namespace grader::server
