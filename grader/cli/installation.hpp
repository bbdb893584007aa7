#pragma once

#include "support/base/files.hpp"

namespace grader {

std::string grader_version();

// These three are found from the running executable, so an installed tree can be moved.
fs::path helper_path();
fs::path server_path();
fs::path bundled_set_path();

fs::path cache_path();
fs::path user_config_path();

}  // namespace grader
