#pragma once

// The folders that tools fill with sources that are not the student's.

#include <functional>

#include "support/base/files.hpp"

namespace grader {

/// Those of editors, build tools and package managers, which their names tell.
bool is_tool_folder(const std::string& name);

/// The path without its last step, or nothing.
std::string_view parent_of(std::string_view path);

/// Whether a file or a folder of this name shows its folder to be a Python virtual environment.
bool is_environment_mark(const std::string& name);

/// Whether the folder has the mark of an environment that may lie among other files.
bool is_venv(std::string_view folder, const std::function<bool(const std::string&)>& exists);

/// Whether a path belongs to such an environment, given that its parent does not. An environment
/// may be made in the folder of the work itself, so the rest of that folder does not belong to it.
/// `exists` is asked only about marks.
bool is_of_environment(std::string_view path,
                       const std::function<bool(const std::string&)>& exists);

/// Likewise, for a path on the disk.
bool is_of_environment(const fs::path& path);

}  // namespace grader
