#pragma once

#include <array>
#include <stdexcept>
#include <vector>

#include "gen/edges.hpp"
#include "gen/named.hpp"
#include "gen/random.hpp"
#include "gen/require.hpp"

namespace gen {

enum class TreeShape {
  uniform,      ///< Once its labels are shuffled, every labelled tree is equally likely.
  path,         ///< The root is one end.
  star,         ///< The root is the centre.
  caterpillar,  ///< Half of the vertices form a path, and the rest hang from it at random.
  binary,       ///< Complete: vertex v hangs from (v - 1) / 2.
  broom,        ///< Half of the vertices form a path from the root; the rest hang from its far end.
  dumbbell,     ///< A third of the vertices form a path, and the rest hang from its two ends.
  spider,       ///< About sqrt(vertices) paths, as equal as possible, meet at the root.
  shallow,      ///< Each vertex hangs from any earlier one, which gives logarithmic depth.
};

inline constexpr std::array<Named<TreeShape>, 9> tree_shapes{{
    {"uniform", TreeShape::uniform},
    {"path", TreeShape::path},
    {"star", TreeShape::star},
    {"caterpillar", TreeShape::caterpillar},
    {"binary", TreeShape::binary},
    {"broom", TreeShape::broom},
    {"dumbbell", TreeShape::dumbbell},
    {"spider", TreeShape::spider},
    {"shallow", TreeShape::shallow},
}};

namespace detail {

/// Aldous and Broder: the edges by which a random walk on the complete graph first enters each
/// vertex form a uniform spanning tree. Vertices are numbered as they are entered.
inline Graph uniform_tree(int vertices, Random& random) {
  Graph tree{vertices, {}};
  int here = 0;
  for (int entered = 1; entered < vertices;) {
    int next = random.below(vertices);
    if (next >= entered) {
      next = entered++;
      tree.edges.push_back({here, next});
    }
    here = next;
  }
  return tree;
}

template <typename ParentOf>
Graph tree_from_parents(int vertices, ParentOf parent_of) {
  Graph tree{vertices, {}};
  for (int vertex = 1; vertex < vertices; ++vertex) {
    tree.edges.push_back({parent_of(vertex), vertex});
  }
  return tree;
}

}  // namespace detail

/// A tree rooted at vertex 0, with weights of 1. Edge i leads to vertex i + 1 from its parent,
/// which has a smaller number; `relabelled` and `reordered` hide that. Needs vertices >= 1.
inline Graph make_tree(TreeShape shape, int vertices, Random& random) {
  require_at_least("vertices", vertices, 1);
  const auto tree = [&](auto parent_of) { return detail::tree_from_parents(vertices, parent_of); };
  const int half = vertices - vertices / 2;
  switch (shape) {
    case TreeShape::uniform:
      return detail::uniform_tree(vertices, random);
    case TreeShape::path:
      return tree([](int v) { return v - 1; });
    case TreeShape::star:
      return tree([](int) { return 0; });
    case TreeShape::caterpillar:
      return tree([&](int v) { return v < half ? v - 1 : random.below(half); });
    case TreeShape::binary:
      return tree([](int v) { return (v - 1) / 2; });
    case TreeShape::broom:
      return tree([&](int v) { return v < half ? v - 1 : half - 1; });
    case TreeShape::dumbbell:
      return tree([last = vertices / 3](int v) { return v <= last ? v - 1 : v % 2 * last; });
    case TreeShape::spider: {
      int legs = 1;
      while (legs < vertices / legs) ++legs;
      return tree([&](int v) { return v <= legs ? 0 : v - legs; });
    }
    case TreeShape::shallow:
      return tree([&](int v) { return random.below(v); });
  }
  throw std::invalid_argument("unknown tree shape");
}

}  // namespace gen
