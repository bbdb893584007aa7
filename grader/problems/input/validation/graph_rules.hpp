#pragma once

#include "problems/input/validation/scanner.hpp"

namespace grader::input {

/// An edge as the input gives it. Vertices count from 0.
struct WrittenEdge {
  std::int64_t from = 0;
  std::int64_t to = 0;
  std::int64_t weight = 0;  ///< in a binary tree, 0 for a left child and 1 for a right one
  std::size_t offset = 0;
  std::size_t back_offset = 0;       ///< where the adjacency line of `to` lists it
  std::vector<std::int64_t> more{};  ///< weights
};

using Successors = std::vector<std::vector<std::int64_t>>;

/// For each vertex, whether a path leads there.
std::vector<bool> reached_from(std::int64_t start, const Successors& next);

/// The first rule about order, loops, repeats, cycles or connection that the edges break. One that
/// no single edge breaks is placed at `start`.
std::optional<Flaw> broken_graph_rule(const Graph& graph, std::int64_t vertices,
                                      const std::vector<WrittenEdge>& edges, std::size_t start);

}  // namespace grader::input
