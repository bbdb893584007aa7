#pragma once

#include "problems/input/parsing/declarations.hpp"

namespace grader::input {

Grid parse_grid(const Node& node, const std::string& name, Declarations& declared);
Graph parse_graph(const Node& node, Declarations& declared);
Graph parse_tree(const Node& node, Declarations& declared);

}  // namespace grader::input
