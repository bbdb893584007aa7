#pragma once

// Which toolchains a job takes: the submission's, and those of the problem's own programs.

#include <set>

#include "problems/model/problem.hpp"

namespace grader::server {

using Toolchains = std::set<std::string>;

/// A toolchain's name, as far as the name of a queue can hold it.
std::string plain_toolchain(std::string name);

/// Each name after a hyphen.
std::string needs_text(const Toolchains& toolchains);
bool meets(const Toolchains& toolchains, const std::string& needs);

Toolchains installed_toolchains(const Config& config);

/// What its harness is written in, or null if the configuration lacks that.
const Language* harness_language(Framework framework, const Config& config);

/// Of the programs that make its tests and check outputs. A test framework counts as one.
Toolchains toolchains_for_verdicts(const Problem& problem, const Config& config);

/// Of all of its programs, any of which an explanation may use.
Toolchains toolchains_for_explanations(const Problem& problem, const Config& config);

/// The one that was named or, if the assignment has come to take only its kin, such as PyPy for
/// Python, that. Throws InputError.
const Language& language_under(const Strings& allowed, const std::string& named,
                               const std::string& filename, const Config& config);

}  // namespace grader::server
