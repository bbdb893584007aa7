#pragma once

#include "gen/edges.hpp"

namespace grader::input {

/// Weighted graphs on which careless searches for shortest paths from vertex 0 take quadratic time.
enum class Trap {
  funnel,   ///< many ever shorter ways lead to one vertex with many edges: Dijkstra's stale entries
  lattice,  ///< a long strip with light rungs: a plain queue in place of a heap
};

/// In a trap, a weight is how far it is above the lightest, or else this.
constexpr long long any_weight = -1;

/// A simple graph whose edges all lead to higher numbers. Those that join the vertices into a tree
/// come first. Unless `spanning`, some vertices may be left out, so that the edges suffice.
gen::Graph make_trap(Trap trap, int vertices, int edges, bool spanning);

}  // namespace grader::input
