#pragma once

#include "problems/input/parsing/declarations.hpp"

namespace grader::input {

Grid parse_grid(const Node& node, const std::string& name, Declarations& declared);
Graph parse_graph(const Node& node, Declarations& declared);
Graph parse_tree(const Node& node, Declarations& declared);

/// Reads the keys that say how edges are written.
void parse_layout(const Node& node, Graph& graph, const Declarations& declared);

/// Reads what the cells of an adjacency matrix hold, once its weights are known.
void parse_matrix(const Node& node, Graph& graph, Declarations& declared);

}  // namespace grader::input
