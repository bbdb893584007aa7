#pragma once

// The folders that tools fill with sources that are not the student's.

#include <functional>

#include "base/files.hpp"

namespace grader {

/// Those of editors, build tools and package managers, which their names tell.
bool is_tool_folder(const std::string& name);

/// Whether a file or a folder of this name shows its folder to be a Python virtual environment.
bool is_environment_mark(const std::string& name);

/// Whether a path belongs to such an environment, given that its parent does not. An environment
/// may be made in the folder of the work itself, so the rest of that folder does not belong to it.
/// `exists` is asked only about marks.
bool is_of_environment(const fs::path& path, const std::function<bool(const fs::path&)>& exists);

/// Likewise, for a path on the disk.
bool is_of_environment(const fs::path& path);

}  // namespace grader
