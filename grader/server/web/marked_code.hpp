#pragma once

// Submissions with their comments, for the template `marked_code`.

#include "server/course/student_work.hpp"
#include "server/web/view.hpp"

namespace grader::server {

/// `−2.5`, or nothing for 0.
std::string deduction_text(std::int64_t hundredths);

/// Sets `pieces`: the submissions that count, and any others of the work that have comments. Also
/// sets `general`, the comments that are on none of those.
void describe_marked_code(RequestContext& context, Sql& sql, const StudentWork& work,
                          const std::set<Id>& counting, const Assignment& rules, Fields& fields);

}  // namespace grader::server
