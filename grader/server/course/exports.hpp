#pragma once

// What `grader grade` and `grader similar` find, for a server's class. Faults throw InputError.

#include "course/similarity/similar.hpp"
#include "server/course/course.hpp"

namespace grader::server {

/// The grade of each active student, with their login as its id.
ClassReport report_of(Course& course, const CourseAssignment& assignment,
                      const CourseContent& content);

/// Finds the similar pairs among the submissions that count for one of its problems, or for any.
/// The report lasts only while `use` runs, which it does not if there are no problems.
void compare_submissions(Course& course, const CourseAssignment& assignment,
                         const CourseContent& content, const Task* only,
                         const std::function<void(const SimilarReport&)>& use);

}  // namespace grader::server
