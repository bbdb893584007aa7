#pragma once

// The files that belong to a problem, and not to a student.

#include "problems/model/problem.hpp"

namespace grader {

/// A file by its own name, or those beneath a folder by their paths from it.
NamedFiles files_at(const fs::path& place);

/// What it provides, its unit tests, and the correct version that a student's tests run on.
NamedFiles reserved_files(const Problem& problem);

NamedFiles starter_files(const Problem& problem);

}  // namespace grader
