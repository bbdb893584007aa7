#pragma once

#include "problems/formats/native_tools.hpp"

namespace grader {

/// The files that a list names in the problem's folder. A folder stands for all that it holds. One
/// in `provided/` is known by its name from there. Throws InputError.
NamedFiles read_named_files(const Node& list, const fs::path& folder);

/// A relative path that does not lead out of its folder. Throws InputError.
std::string inner_path(const Node& node);

/// `submit`, `provided`, `start`, `libraries`, `build` and `leaks`.
void read_provided_code(const Node& root, Problem& problem);

}  // namespace grader
