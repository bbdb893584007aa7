#pragma once

#include "problems/model/problem.hpp"
#include "support/config/document.hpp"

namespace grader {

using Folders = std::vector<fs::path>;

/// The file called `name`, with or without its extension, in the first of `folders` that has it.
/// It cannot lie elsewhere, so a problem cannot have the user's own files read.
Tool find_tool(const Node& node, const std::string& name, const Folders& folders);

/// Likewise, but it may also be a folder of sources.
Tool find_solution(const Node& node, const Folders& folders);

/// From a file's name, or from `{program: NAME, protocol: icpc|testlib}`.
Checker read_checker(const Node& node, const Folders& folders);

}  // namespace grader
