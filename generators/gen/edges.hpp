#pragma once

#include <array>
#include <cstddef>
#include <stdexcept>
#include <utility>
#include <vector>

#include "gen/named.hpp"
#include "gen/random.hpp"
#include "gen/require.hpp"

namespace gen {

struct Edge {
  int from = 0;
  int to = 0;
  long long weight = 1;

  friend bool operator==(const Edge&, const Edge&) = default;
};

/// An undirected graph on the vertices 0 to vertices - 1.
struct Graph {
  int vertices = 0;
  std::vector<Edge> edges;

  friend bool operator==(const Graph&, const Graph&) = default;
};

enum class Order { ordered, reversed, shuffled };

inline constexpr std::array<Named<Order>, 3> orders{{
    {"ordered", Order::ordered},
    {"reversed", Order::reversed},
    {"shuffled", Order::shuffled},
}};

/// The numbers 0 to count - 1 in `order`.
inline std::vector<int> make_order(Order order, int count, Random& random) {
  require_at_least("the length of a permutation", count, 0);
  if (order == Order::shuffled) return random.permutation(count);
  std::vector<int> numbers(count);
  for (int i = 0; i < count; ++i) numbers[i] = order == Order::ordered ? i : count - 1 - i;
  return numbers;
}

/// `labels` after the one exchange that gives vertex 0, the root of every shape, `root_label`.
inline std::vector<int> with_root_label(std::vector<int> labels, int root_label) {
  for (int& label : labels) {
    if (label != root_label) continue;
    std::swap(label, labels.front());
    return labels;
  }
  throw std::invalid_argument("the root's label must be one of the labels");
}

/// Throws unless `numbers` holds each of 0 to count - 1 once.
inline void require_permutation(const std::vector<int>& numbers, int count) {
  constexpr auto cause = "expected a permutation of the vertices";
  require(static_cast<int>(numbers.size()) == count, cause);
  std::vector<bool> seen(numbers.size());
  for (const int number : numbers) {
    require(0 <= number && number < count && !seen[number], cause);
    seen[number] = true;
  }
}

/// `graph` with each vertex v renamed labels[v]. `labels` must be a permutation.
inline Graph relabelled(Graph graph, const std::vector<int>& labels) {
  require_permutation(labels, graph.vertices);
  for (Edge& edge : graph.edges) edge = {labels[edge.from], labels[edge.to], edge.weight};
  return graph;
}

/// The same graph with its edges listed in `order`. Reversing exchanges the ends of every edge
/// too, and shuffling those of about half.
inline Graph reordered(const Graph& graph, Order order, Random& random) {
  Graph result{graph.vertices, {}};
  for (const int index : make_order(order, static_cast<int>(graph.edges.size()), random)) {
    Edge edge = graph.edges[index];
    if (order == Order::reversed || (order == Order::shuffled && random.chance(50))) {
      std::swap(edge.from, edge.to);
    }
    result.edges.push_back(edge);
  }
  return result;
}

enum class Weights {
  uniform,     ///< Each is uniform in the range.
  skewed,      ///< One in eight is uniform, the rest are lowest: long paths need not be heavy.
  heavy_last,  ///< Only the last two edges are highest, so a reader that stops early misses them.
};

inline constexpr std::array<Named<Weights>, 3> weight_patterns{{
    {"uniform", Weights::uniform},
    {"skewed", Weights::skewed},
    {"heavy-last", Weights::heavy_last},
}};

/// `graph` with weights in [low, high]. When low equals high, every pattern gives that weight.
inline Graph weighted(Graph graph, Weights pattern, long long low, long long high, Random& random) {
  require(low <= high, "the lowest weight must not exceed the highest");
  std::size_t left = graph.edges.size();
  for (Edge& edge : graph.edges) {
    if (pattern == Weights::heavy_last) {
      edge.weight = left <= 2 || low == high ? high : random.between(low, high - 1);
    } else if (pattern == Weights::skewed && random.below(8) != 0) {
      edge.weight = low;
    } else {
      edge.weight = random.between(low, high);
    }
    --left;
  }
  return graph;
}

}  // namespace gen
