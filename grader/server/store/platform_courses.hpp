#pragma once

// The courses of learning platforms, with their members, assignments and gradebook columns.

#include <map>

#include "server/store/sql.hpp"

namespace grader::server {

struct PlatformCourse {
  Id id = 0;
  Id provider = 0;
  std::string deployment;
  std::string context;  ///< the platform's id for it
  std::string title;
  std::string roster_url;

  void read(Row& row) { row.read(id, provider, deployment, context, title, roster_url); }
};

std::vector<PlatformCourse> all_platform_courses(Sql& sql);
std::optional<PlatformCourse> find_platform_course(Sql& sql, Id id);

/// Adds it, or brings it up to date, and returns its id.
Id note_platform_course(Sql& sql, const PlatformCourse& course);

void set_course_assignment(Sql& sql, Id course, Id assignment, bool is_given);

struct CourseMember {
  Id user = 0;
  std::string subject;
  bool is_learner = false;

  void read(Row& row) { row.read(user, subject, is_learner); }
};

std::vector<CourseMember> course_members(Sql& sql, Id course);

/// The subject of each learner, by user.
std::map<Id, std::string> learners_of(Sql& sql, Id course);
void set_course_member(Sql& sql, Id course, const CourseMember& member);
void remove_course_member(Sql& sql, Id course, const CourseMember& member);

/// They may have been someone else's, so the marks that were sent for them are taken back.
void disown_memberships(Sql& sql, Id user);

/// A column of a course's gradebook.
struct LineItem {
  Id id = 0;
  Id course = 0;
  Id assignment = 0;
  std::string url;

  void read(Row& row) { row.read(id, course, assignment, url); }
  bool operator==(const LineItem&) const = default;
};

std::vector<LineItem> all_line_items(Sql& sql);

/// If the column was another assignment's, that one's marks are taken back.
void note_line_item(Sql& sql, const LineItem& item);

}  // namespace grader::server
