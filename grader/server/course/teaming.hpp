#pragma once

// How a roster's teams reach the assignments. Each takes place within the caller's transaction.

#include "course/handin/student_sheet.hpp"
#include "server/course/course_content.hpp"
#include "server/store/teams.hpp"

namespace grader::server {

/// It may be empty. Throws InputError.
std::string clean_team_name(const std::string& typed);

/// Of the students to whom a roster gave one.
TeamNames roster_teams(Sql& sql);

/// For an assignment that has just been saved. One that has no teams yet takes the roster's.
void set_up_teams(Sql& sql, Id assignment, bool has_teams);

/// Keeps the teams of a roster that has just been imported, if it has any. They reach the
/// assignments that have no teams yet, and those that have no work yet.
void import_teams(Sql& sql, const std::vector<Person>& rows, const Strings& logins,
                  const CourseContent& content);

}  // namespace grader::server
