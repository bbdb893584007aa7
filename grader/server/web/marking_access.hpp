#pragma once

// What the pages and the API share in marking: whose work a path names, and who is told of a
// change.

#include "server/course/student_work.hpp"
#include "server/web/request_context.hpp"

namespace grader::server {

/// The one that the path names first, which cannot be `all`. Throws not_found.
const CourseAssignment& assignment_at(RequestContext& context);

/// Throws not_found unless it is a student.
User required_student(const std::optional<User>& user);

/// Markers' pages learn of it at once. The students' do only if the marks are released.
void announce_marks(RequestContext& context, const CourseAssignment& assignment,
                    const std::vector<Id>& students);

void release_marks(RequestContext& context, bool is_released);

/// What a marker takes at one time: a student, or a team.
struct MarkingEntry {
  std::vector<const StudentRow*> members;
  MarkingState state = MarkingState::nothing;

  bool needs_marker() const { return state > MarkingState::marked; }
  std::string path(const CourseAssignment& assignment) const;
};

/// A class's entries, in the order of their first members' logins.
struct MarkingOrder {
  MarkingOrder(RequestContext& context, const CourseAssignment& assignment);

  /// Past the end if they are in none.
  std::size_t position_of(Id student) const;

  // Each is null if there is none. They pass over those who handed in nothing.
  const MarkingEntry* after(Id student) const;
  const MarkingEntry* before(Id student) const;

  /// Another that needs a marker, going round from that student's.
  const MarkingEntry* unmarked_after(Id student) const;

  std::size_t count(MarkingState state) const;
  std::size_t with_work() const { return entries.size() - count(MarkingState::nothing); }

  std::shared_ptr<const ClassTable> table;
  std::vector<MarkingEntry> entries;
};

}  // namespace grader::server
