#pragma once

// The rubric in an assignment's form. Each line has a `rubric_name`, `rubric_points` and
// `rubric_description`, and in `rubric_was` the name that it had when the page was made.

#include "server/web/view.hpp"

namespace grader::server {

/// The key `rubric` of an assignment file, or nothing. Throws InputError.
std::string rubric_as_yaml(const Form& form);

/// False if the form cannot say all that the rubric does.
bool add_rubric_to(Form& form, const Assignment& rules);

/// With some blank ones, for new lines.
std::vector<Fields> rubric_form_rows(const RequestContext& context, const Form& form);

/// A line that got another name in the form keeps its marks and its reusable comments.
void keep_renamed_lines(Sql& sql, Id assignment, const Form& form, const Assignment& rules);

}  // namespace grader::server
