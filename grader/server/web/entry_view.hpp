#pragma once

#include "server/web/view.hpp"

namespace grader::server {

/// For the templates `entries` and `verdict`.
Fields entry_fields(Call& call, const Entry& entry);
std::vector<Fields> entry_rows(Call& call, const std::vector<Entry>& entries);

}  // namespace grader::server
