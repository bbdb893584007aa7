#pragma once

// What a problem asks of a submission, and adds to it.

#include "problems/model/problem.hpp"

namespace grader {

/// What ICPC packages call it, such as `cpp` or `python3`.
std::string icpc_code(const Language& language);

/// Why the problem does not take it, if so.
std::optional<Message> objection_to(const Submission& submission, const Problem& problem);

/// A note for each file that is taken under another name than its own, or that gives way to a
/// provided one.
std::vector<Message> renamings_of(const Submission& submission, const Problem& problem);

/// Adds those files of the problem's, which replace any of the same name.
void provide(Submission& submission, const NamedFiles& provided, const Problem& problem);

/// With only the files that the problem asks for, with those that it provides, and with its rules
/// for building.
Submission with_included(Submission submission, const Problem& problem);

/// A reference or an example submission, as `with_included` leaves it. Throws InputError, also if
/// it lacks a file.
Submission included_solution(const Tool& tool, const Problem& problem, const Config& config);

/// The files among `paths`, or in them, that are read as a submission to the problem.
std::vector<fs::path> paths_handed_in(const std::vector<fs::path>& paths, const Problem& problem,
                                      const Language* language, const Config& config);

/// What a student may have of the problem's: the provided files, the starter code, and the files of
/// unit tests that reports show.
NamedFiles files_to_start_from(const Problem& problem);

}  // namespace grader
