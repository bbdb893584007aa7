#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "gen/grid.hpp"
#include "gen/require.hpp"

namespace gen {

/// The cells of a four-connected shape. The functions here return them normalised.
using Polyomino = std::vector<Cell>;

/// `shape` moved to touch row 0 and column 0, with its cells in reading order. Two shapes are equal
/// after this exactly when one is a translation of the other.
inline Polyomino normalised(Polyomino shape) {
  require(!shape.empty(), "a polyomino needs at least one cell");
  std::sort(shape.begin(), shape.end());
  Cell corner = shape.front();
  for (const Cell cell : shape) corner.col = std::min(corner.col, cell.col);
  for (Cell& cell : shape) cell = cell - corner;
  return shape;
}

/// `shape` after `turns` clockwise quarter turns; negative turns go the other way.
inline Polyomino rotated(Polyomino shape, int turns) {
  for (int left = (turns % 4 + 4) % 4; left > 0; --left) {
    for (Cell& cell : shape) cell = {cell.col, -cell.row};
  }
  return normalised(std::move(shape));
}

/// `shape` with left and right exchanged.
inline Polyomino mirrored(Polyomino shape) {
  for (Cell& cell : shape) cell.col = -cell.col;
  return normalised(std::move(shape));
}

/// The least rotation of `shape`. Two shapes share it exactly when one turns into the other.
inline Polyomino canonical(const Polyomino& shape) {
  Polyomino least = normalised(shape);
  for (int turns = 1; turns < 4; ++turns) least = std::min(least, rotated(shape, turns));
  return least;
}

/// Every polyomino of `cells` cells (1 to 10) in every orientation, sorted: 1, 2, 6, 19, 63, 216...
inline std::vector<Polyomino> fixed_polyominoes(int cells) {
  require_between("the cells of a polyomino", cells, 1, 10);
  if (cells == 1) return {Polyomino{Cell{0, 0}}};
  std::vector<Polyomino> shapes;
  for (const Polyomino& smaller : fixed_polyominoes(cells - 1)) {
    for (const Cell cell : smaller) {
      for (const Cell step : directions) {
        if (std::find(smaller.begin(), smaller.end(), cell + step) != smaller.end()) continue;
        Polyomino grown = smaller;
        grown.push_back(cell + step);
        shapes.push_back(normalised(std::move(grown)));
      }
    }
  }
  std::sort(shapes.begin(), shapes.end());
  shapes.erase(std::unique(shapes.begin(), shapes.end()), shapes.end());
  return shapes;
}

/// The canonical ones among `fixed_polyominoes`, so that rotations count once and mirror images
/// apart: 1, 1, 2, 7, 18, 60...
inline std::vector<Polyomino> one_sided_polyominoes(int cells) {
  std::vector<Polyomino> shapes = fixed_polyominoes(cells);
  std::erase_if(shapes, [](const Polyomino& shape) { return shape != canonical(shape); });
  return shapes;
}

}  // namespace gen
