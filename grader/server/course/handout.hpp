#pragma once

// What students get of a problem that names its files. Nothing else of it may reach them.

#include "server/course/course_content.hpp"

namespace grader::server {

/// The feedback that this user's next submission would get.
Reveal feedback_for(const User& user, const std::string& problem, const CourseContent& content,
                    Moment time);

/// Whether it has unit tests that students may run, and learn the names of, at that level.
bool shows_unit_tests(const Problem& problem, Reveal level);

/// The provided files, and the unit tests that are shown at that level. Never a hidden one.
NamedFiles readable_files(const Problem& problem, Reveal level);

/// Those in starter/, under the names that `submit` gives them. None without `submit`.
NamedFiles starter_files(const Problem& problem);

}  // namespace grader::server
