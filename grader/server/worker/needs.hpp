#pragma once

// Which toolchains a job takes: the submission's, and those of the problem's own programs.

#include "problem/problem.hpp"
#include "server/queue/subjects.hpp"

namespace grader::server {

Toolchains installed_toolchains(const Config& config);

/// Of the programs that make its tests and check outputs.
Toolchains toolchains_for_verdicts(const Problem& problem, const Config& config);

/// Of all of its programs, any of which an explanation may use.
Toolchains toolchains_for_explanations(const Problem& problem, const Config& config);

/// The one that was named or, if the assignment has come to take only its kin, such as PyPy for
/// Python, that. Throws InputError.
const Language& language_under(const Strings& allowed, const std::string& named,
                               const std::string& filename, const Config& config);

}  // namespace grader::server
