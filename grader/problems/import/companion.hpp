#pragma once

// What the browser extension Competitive Companion sends, and what the editor extension cph keeps
// of it in a .prob file.

#include "problems/import/imported_problem.hpp"

namespace grader {

/// One problem, or a list of them. Throws InputError.
std::vector<ImportedProblem> read_companion_json(std::string_view text);

}  // namespace grader
