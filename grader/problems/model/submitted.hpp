#pragma once

// What a package asks of a submission, and adds to it.

#include "problems/model/problem.hpp"

namespace grader {

/// What ICPC packages call it, such as `cpp` or `python3`.
std::string icpc_code(const Language& language);

/// Why the problem does not take it, if so.
std::optional<Message> objection_to(const Submission& submission, const Problem& problem);

/// With the files that the problem includes, which replace any of the same name, and with the
/// class that its site requires.
Submission with_included(Submission submission, const Problem& problem);

}  // namespace grader
