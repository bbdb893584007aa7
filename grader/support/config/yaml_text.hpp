#pragma once

#include "support/config/document.hpp"

namespace grader {

/// As a YAML scalar that is only ever that text.
std::string yaml_text(const std::string& text);

/// `[a, b]`, of such scalars.
std::string yaml_list(const Strings& texts);

/// The whole value, on one line.
std::string as_yaml(const Node& node);

}  // namespace grader
