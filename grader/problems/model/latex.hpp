#pragma once

#include <string>
#include <string_view>

#include "problems/model/tool.hpp"

namespace grader {

/// A statement's headings, lists and emphasis as Markdown. Mathematics and unknown commands stay.
std::string latex_as_markdown(std::string_view latex, const Constants* constants = nullptr);

}  // namespace grader
