#pragma once

// What a problem asks of a submission, and adds to it.

#include "problems/model/problem.hpp"

namespace grader {

/// What ICPC packages call it, such as `cpp` or `python3`.
std::string icpc_code(const Language& language);

/// Why the problem does not take it, if so.
std::optional<Message> objection_to(const Submission& submission, const Problem& problem);

/// A note for each file that is taken under another name than its own.
std::vector<Message> renamings_of(const Submission& submission, const Problem& problem);

/// Adds those files of the problem's, which replace any of the same name.
void provide(Submission& submission, const NamedFiles& provided, const Problem& problem);

/// With only the files that the problem asks for, with those that it provides, and with its rules
/// for building.
Submission with_included(Submission submission, const Problem& problem);

}  // namespace grader
