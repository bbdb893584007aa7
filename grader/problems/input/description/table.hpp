#pragma once

#include "problems/input/description/description.hpp"

namespace grader::input {

/// The cells of a grid, in reading order.
struct Table {
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  std::vector<std::int64_t> cells;

  /// The cells that share a side with cell `index`.
  std::vector<std::size_t> beside(std::size_t index) const;

  /// The index of one end of a route; past the last cell if its marker is missing.
  std::size_t find(const Grid::End& end) const;

  /// The cells of a shortest route, or none.
  std::vector<std::size_t> route(const Grid::Route& route) const;

  /// The connected groups of `cell`, in the reading order of their first cells.
  std::vector<std::vector<std::size_t>> regions(std::int64_t cell) const;
};

}  // namespace grader::input
