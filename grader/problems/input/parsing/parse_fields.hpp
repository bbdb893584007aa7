#pragma once

#include "problems/input/parsing/declarations.hpp"

namespace grader::input {

Line parse_line(const Node& node, Declarations& declared);
Requirement parse_condition(const Node& node, Declarations& declared);

// `name` may be empty. `alone` says that nothing else shares the line.

Array parse_array(const Node& node, const std::string& name, bool alone, Declarations& declared);
Text parse_text(const Node& node, const std::string& name, bool alone, Declarations& declared);

}  // namespace grader::input
