#pragma once

// The description that a learner has saved for a problem. It is in the problem's own problem.yaml
// if there is one, and otherwise in a small file beside the source, the statement or the tests.
// Below, `source` is empty if the user has named none.

#include "problems/model/problem.hpp"

namespace grader {

/// Gives a problem that has no description the one in such a file, and returns that file.
std::optional<fs::path> take_saved_description(Problem& problem, const fs::path& source);

/// Returns the file. Throws InputError rather than replace anything.
fs::path save_description(const std::string& yaml, const Problem& problem, const fs::path& source);

/// The key `input` of that file, with its list.
std::string description_in(const fs::path& file, const Encoding& encoding);

}  // namespace grader
