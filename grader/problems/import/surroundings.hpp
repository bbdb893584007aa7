#pragma once

// What lies around a learner's source. Nothing here is ever written.

#include "problems/import/imported_problem.hpp"

namespace grader {

struct SavedProblem {
  fs::path file;
  ImportedProblem problem;
};

/// The problem's folder that the source lies in, or among whose submissions it lies.
std::optional<fs::path> package_around(const fs::path& source);

/// What cph keeps for that source, or else the statement beside it. A README counts only if it has
/// samples, or starts with a link to a problem. Throws InputError if one cannot be read.
std::optional<SavedProblem> saved_beside(const fs::path& source, const Encoding& encoding);

/// Whether `saved_beside` could find a problem that has that number on a site other than Baekjoon.
/// It goes by a quick look, and parses nothing.
bool may_be_saved_from_elsewhere(const fs::path& source, const std::string& number);

/// The test pairs in its folder, of which there may be none. If they are named after the sources
/// there, only its own count.
Problem pairs_beside(const fs::path& source);

/// A bare input.txt and output.txt, which often are just what a program was last tried on.
bool is_scratch_pair(const Test& test);

/// The one problem that the source links to.
std::optional<std::string> alias_linked_in_source(const fs::path& source);

}  // namespace grader
