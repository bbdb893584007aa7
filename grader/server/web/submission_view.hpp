#pragma once

#include "server/web/view.hpp"

namespace grader::server {

/// For the templates `submission_table` and `verdict`.
Fields submission_fields(RequestContext& context, const SubmissionRecord& submission);
std::vector<Fields> submission_rows(RequestContext& context,
                                    const std::vector<SubmissionRecord>& submissions);

}  // namespace grader::server
