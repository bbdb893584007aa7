#pragma once

#include "server/course/student_work.hpp"
#include "server/web/view.hpp"

namespace grader::server {

/// For the template `marking_state`.
void describe_state(MarkingState state, Fields& fields);

/// For the template `problem_points`.
std::vector<Fields> problem_points(const RequestContext& context, const Assignment& rules,
                                   const StudentMarks& marks);

/// For the template `rubric_table`. Of a line that is not marked, it shows only that.
std::vector<Fields> rubric_rows(const RequestContext& context, const Assignment& rules,
                                const StudentMarks& marks, const Marking& marking);

/// Of the lines that may still get a mark. Empty if there are none.
std::optional<Points> points_to_come(const CourseAssignment& assignment, const StudentMarks& marks);

/// It has `request_id`, `asker`, `asked`, `reason`, `answer` and `is_open`.
Fields request_fields(const RequestContext& context, const ReviewRequest& request);

}  // namespace grader::server
