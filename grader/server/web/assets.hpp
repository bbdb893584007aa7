#pragma once

#include <string>

namespace grader::server {

/// A file that is compiled in: `pages/NAME.html`, `assets/NAME` or `openapi.json`. Empty if there
/// is none.
std::string_view embedded_file(std::string_view name);

/// Where the assets are served. It changes with their content, so a browser may keep them for good.
const std::string& assets_path();

/// The translations of what the scripts pass to their `tr`, as a JSON list of pairs.
const std::string& korean_for_scripts();

/// By its extension. Empty for one that is not served.
std::string media_type_of(const std::string& filename);

}  // namespace grader::server
