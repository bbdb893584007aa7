#pragma once

// What `grader grade` and `grader similar` write, for a server's class. Faults throw InputError.

#include "server/course/course.hpp"

namespace grader::server {

std::string export_grades(Course& course, const Scheduled& scheduled, const Syllabus& syllabus,
                          Locale locale);

/// The grade of each active student, with their login as its id.
ClassReport report_of(Course& course, const Scheduled& scheduled, const Syllabus& syllabus);

/// Part of a page: the pairs among the submissions that count for one of its problems, or for any.
std::string similar_submissions(Course& course, const Scheduled& scheduled,
                                const Syllabus& syllabus, const Task* only, Locale locale);

}  // namespace grader::server
