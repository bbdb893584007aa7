#pragma once

#include "server/web/view.hpp"

namespace grader::server {

/// Its `id`, `title`, dates and phase, for the user who is asking. The template `dates` shows them.
Fields assignment_fields(const RequestContext& context, const CourseAssignment& assignment);

/// What a student should know before submitting, a sentence each.
std::vector<Message> rules_in_words(const Assignment& rules, const Task* task);

/// The same for a page under the gradebook that the path names, with its `target`.
Fields heading_fields(RequestContext& context, const CourseAssignment& assignment);

}  // namespace grader::server
