#pragma once

#include <string_view>
#include <unordered_map>

namespace grader {

/// The translations of ko.po, by their English patterns.
const std::unordered_map<std::string_view, const char*>& korean_catalogue();

}  // namespace grader
