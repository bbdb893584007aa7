#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "gen/edges.hpp"
#include "gen/grid.hpp"

// Every line that these functions return ends in one newline and has no trailing space. Vertices
// are written from 1.

namespace gen {

/// Numbers separated by spaces: `format_line({rows, cols})`, or any container of integers.
template <typename Numbers = std::initializer_list<long long>>
std::string format_line(const Numbers& numbers) {
  std::string text;
  for (const auto number : numbers) {
    if (!text.empty()) text += ' ';
    text += std::to_string(number);
  }
  return text + '\n';
}

namespace detail {

inline std::string joined_row(const Grid& grid, int row, std::string_view separator) {
  std::string text;
  for (int col = 0; col < grid.cols(); ++col) {
    if (col > 0) text += separator;
    text += std::to_string(grid[{row, col}]);
  }
  return text;
}

}  // namespace detail

/// A line per row, with `separator` between the values.
inline std::string format_grid(const Grid& grid, std::string_view separator) {
  std::string text;
  for (int row = 0; row < grid.rows(); ++row) {
    text += detail::joined_row(grid, row, separator) + '\n';
  }
  return text;
}

/// One line of compact JSON, such as `[[1,0],[0,1]]`: an argument of a function problem.
inline std::string format_json(const Grid& grid) {
  std::string text = "[";
  for (int row = 0; row < grid.rows(); ++row) {
    text += row > 0 ? ",[" : "[";
    text += detail::joined_row(grid, row, ",") + ']';
  }
  return text + "]\n";
}

/// A line `from to` per edge.
inline std::string format_edges(const Graph& graph) {
  std::string text;
  for (const Edge& edge : graph.edges) text += format_line({edge.from + 1, edge.to + 1});
  return text;
}

/// A line `from to weight` per edge.
inline std::string format_weighted_edges(const Graph& graph) {
  std::string text;
  for (const Edge& edge : graph.edges) {
    text += format_line({edge.from + 1, edge.to + 1, edge.weight});
  }
  return text;
}

/// A line `vertex neighbour weight neighbour weight ... -1` per vertex, in the order of the
/// permutation `line_order`. Neighbours come in the order of their edges.
inline std::string format_adjacency(const Graph& graph, const std::vector<int>& line_order) {
  require_permutation(line_order, graph.vertices);
  std::vector<std::vector<long long>> lines(graph.vertices);
  for (int vertex = 0; vertex < graph.vertices; ++vertex) lines[vertex].push_back(vertex + 1);
  for (const Edge& edge : graph.edges) {
    lines[edge.from].insert(lines[edge.from].end(), {edge.to + 1, edge.weight});
    lines[edge.to].insert(lines[edge.to].end(), {edge.from + 1, edge.weight});
  }
  std::string text;
  for (const int vertex : line_order) {
    lines[vertex].push_back(-1);
    text += format_line(lines[vertex]);
  }
  return text;
}

}  // namespace gen
