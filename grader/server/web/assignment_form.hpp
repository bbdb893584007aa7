#pragma once

// The form for an assignment is another way to write its file. A field is named by its key, with a
// `_` for each step down, such as `late_penalty`. Each `problem` has its points in `points:ID`.

#include "course/grading/assignment.hpp"
#include "server/http/form.hpp"

namespace grader::server {

/// Those that hold one piece of text.
Strings assignment_field_names();

/// A contest with no start begins `now`. Throws InputError.
std::string definition_from(const Form& form, Moment now);

/// The field that `definition_from` wrote that line for, counting from 1. Empty for line 0.
std::string field_on_line(const std::string& definition, int line);

/// Empty if the form cannot say all that the file does.
std::optional<Form> form_from(const Assignment& rules);

}  // namespace grader::server
