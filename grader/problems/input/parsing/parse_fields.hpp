#pragma once

#include "problems/input/parsing/declarations.hpp"

namespace grader::input {

Line parse_line(const Node& node, Declarations& declared);
Requirement parse_condition(const Node& node, Declarations& declared);

// `name` may be empty. `alone` says that nothing else shares the line.

Array parse_array(const Node& node, const std::string& name, bool alone, Declarations& declared);
Text parse_text(const Node& node, const std::string& name, bool alone, Declarations& declared);
Text parse_patterned(const Node& node, const std::string& name, bool spaces,
                     Declarations& declared);

/// Reads the key `length`, and lets later expressions use it as `len(name)`.
VariableIndex length_of(const Node& node, const std::string& name, const Message& unnamed,
                        Declarations& declared);

/// Reads the value of `until`, and returns its constraint.
Message parse_closing(const Node& node, Repeat& repeat);

}  // namespace grader::input
