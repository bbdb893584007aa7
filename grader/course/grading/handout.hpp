#pragma once

// What `export` writes of an assignment.

#include "authoring/scaffold.hpp"
#include "course/grading/assignment.hpp"
#include "languages/workshop.hpp"
#include "support/archive/archive.hpp"

namespace grader {

/// A problem set that holds only the problem's statements, samples, starter code, provided files
/// and open unit tests. Unless it needs a checker or an interactor, which stay secret, `grader
/// judge` can run those samples from it.
std::vector<ZipEntry> student_files(const Problem& problem, Workshop& workshop,
                                    const std::stop_token& stop);

/// An autograder for Gradescope: the scripts, the whole problems, the assignment, and the grader's
/// own source from `home`, or else the archive of a `release`.
std::vector<ZipEntry> gradescope_files(const Assignment& assignment,
                                       const std::optional<fs::path>& own_settings,
                                       const fs::path& home,
                                       const std::optional<fs::path>& release);

/// Throws InputError, having written nothing, if a file exists and differs, unless `force`.
Written write_files(const fs::path& folder, const std::vector<ZipEntry>& files, bool force);

}  // namespace grader
