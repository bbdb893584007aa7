#pragma once

#include "server/course/course.hpp"

namespace grader::server {

/// Takes out of a result that was judged at a higher level all that `level` might not allow. Of a
/// judge error it leaves only the fact.
void redact(Result& result, Reveal judged_at, Reveal level);

/// What its student may see now.
HintLevel student_hints(const SubmissionRecord& submission, const CourseContent& content);

/// Whether a diagnosis could be queued for it, and would have something to start from.
bool can_seek_hints(const SubmissionRecord& submission, const Result& result);

/// A submission's current result, as `viewer` may see it now. Empty while it has none.
std::optional<Result> result_for(Sql& sql, const SubmissionRecord& submission, const User& viewer,
                                 const CourseContent& content);

}  // namespace grader::server
