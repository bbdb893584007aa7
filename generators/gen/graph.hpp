#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <set>
#include <stdexcept>
#include <utility>

#include "gen/edges.hpp"
#include "gen/named.hpp"
#include "gen/random.hpp"
#include "gen/require.hpp"
#include "gen/tree.hpp"

namespace gen {

/// Vertex 0 is a shape's root: the most telling place to start a search.
enum class GraphShape {
  uniform,       ///< Every simple graph is equally likely; it may be disconnected.
  sparse,        ///< Connected: a uniform tree, and further edges anywhere.
  dense,         ///< The edges crowd among the fewest vertices that hold them, the root included.
  disconnected,  ///< Exactly two components, of half the vertices each.
  repeated,      ///< At most half of the edges are distinct. They form one component with the root.
  isolated,      ///< The root has no edge; the rest is uniform.
  path,          ///< A path from the root through every vertex, and further edges anywhere.
  star,          ///< The root is joined to every vertex; further edges lie anywhere.
};

inline constexpr std::array<Named<GraphShape>, 8> graph_shapes{{
    {"uniform", GraphShape::uniform},
    {"sparse", GraphShape::sparse},
    {"dense", GraphShape::dense},
    {"disconnected", GraphShape::disconnected},
    {"repeated", GraphShape::repeated},
    {"isolated", GraphShape::isolated},
    {"path", GraphShape::path},
    {"star", GraphShape::star},
}};

/// The numbers of edges that a shape can have, both ends included.
struct EdgeRange {
  long long fewest = 0;
  long long most = 0;
};

namespace detail {

inline long long pair_count(long long vertices) {
  return vertices * (vertices - 1) / 2;
}

/// Adds uniformly chosen new edges to a simple graph until it has `edges`.
inline Graph with_more_edges(Graph graph, long long edges, Random& random) {
  std::set<std::pair<int, int>> taken;
  for (const Edge& edge : graph.edges) taken.insert(std::minmax(edge.from, edge.to));
  while (static_cast<long long>(graph.edges.size()) < edges) {
    const int from = random.below(graph.vertices);
    const int to = random.below(graph.vertices);
    if (from != to && taken.insert(std::minmax(from, to)).second) graph.edges.push_back({from, to});
  }
  return graph;
}

inline Graph connected_graph(TreeShape backbone, int vertices, long long edges, Random& random) {
  return with_more_edges(make_tree(backbone, vertices, random), edges, random);
}

inline Graph side_by_side(Graph left, const Graph& right) {
  for (const Edge& edge : right.edges) {
    left.edges.push_back({edge.from + left.vertices, edge.to + left.vertices});
  }
  left.vertices += right.vertices;
  return left;
}

inline Graph dense_graph(int vertices, int edges, Random& random) {
  int core = 1;
  while (pair_count(core) < edges) ++core;
  return {vertices, with_more_edges({core, {}}, edges, random).edges};
}

inline Graph disconnected_graph(int vertices, int edges, Random& random) {
  const int small = vertices / 2;
  const int large = vertices - small;
  const long long share = std::clamp<long long>(edges / 2, small - 1, pair_count(small));
  const Graph first = connected_graph(TreeShape::uniform, large, edges - share, random);
  return side_by_side(first, connected_graph(TreeShape::uniform, small, share, random));
}

inline Graph repeated_graph(int vertices, int edges, Random& random) {
  const long long distinct = std::min({pair_count(vertices), 2LL * vertices, edges / 2LL});
  const int used = static_cast<int>(std::min<long long>(vertices, distinct * 2 / 3 + 2));
  const Graph simple = connected_graph(TreeShape::uniform, used, distinct, random);
  Graph graph{vertices, simple.edges};
  while (static_cast<int>(graph.edges.size()) < edges) {
    graph.edges.push_back(random.pick(simple.edges));
  }
  return graph;
}

}  // namespace detail

/// The numbers of edges that `make_graph` accepts. Needs vertices >= 1, or >= 2 for the
/// disconnected and repeated shapes.
inline EdgeRange edge_range(GraphShape shape, int vertices) {
  using detail::pair_count;
  const bool needs_two = shape == GraphShape::disconnected || shape == GraphShape::repeated;
  require_at_least("vertices", vertices, needs_two ? 2 : 1);
  switch (shape) {
    case GraphShape::uniform:
    case GraphShape::dense:
      return {0, pair_count(vertices)};
    case GraphShape::sparse:
    case GraphShape::path:
    case GraphShape::star:
      return {vertices - 1, pair_count(vertices)};
    case GraphShape::disconnected:
      return {vertices - 2, pair_count(vertices / 2) + pair_count(vertices - vertices / 2)};
    case GraphShape::repeated:
      return {2, std::numeric_limits<int>::max()};
    case GraphShape::isolated:
      return {0, pair_count(vertices - 1)};
  }
  throw std::invalid_argument("unknown graph shape");
}

/// A graph with exactly `edges` edges of weight 1, which must lie in `edge_range`. No shape has
/// self-loops, and only `repeated` has parallel edges.
inline Graph make_graph(GraphShape shape, int vertices, int edges, Random& random) {
  const EdgeRange range = edge_range(shape, vertices);
  require_between("edges, for this shape and number of vertices,", edges, range.fewest, range.most);
  switch (shape) {
    case GraphShape::uniform:
      return detail::with_more_edges({vertices, {}}, edges, random);
    case GraphShape::sparse:
      return detail::connected_graph(TreeShape::uniform, vertices, edges, random);
    case GraphShape::dense:
      return detail::dense_graph(vertices, edges, random);
    case GraphShape::disconnected:
      return detail::disconnected_graph(vertices, edges, random);
    case GraphShape::repeated:
      return detail::repeated_graph(vertices, edges, random);
    case GraphShape::isolated:
      return detail::side_by_side({1, {}},
                                  detail::with_more_edges({vertices - 1, {}}, edges, random));
    case GraphShape::path:
      return detail::connected_graph(TreeShape::path, vertices, edges, random);
    case GraphShape::star:
      return detail::connected_graph(TreeShape::star, vertices, edges, random);
  }
  throw std::invalid_argument("unknown graph shape");
}

}  // namespace gen
