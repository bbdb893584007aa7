#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>
#include <utility>
#include <vector>

#include "gen/grid.hpp"
#include "gen/named.hpp"
#include "gen/random.hpp"
#include "gen/require.hpp"

namespace gen {

/// The values in a laboratory.
inline constexpr int lab_empty = 0;
inline constexpr int lab_wall = 1;
inline constexpr int lab_virus = 2;

enum class LabShape {
  open,         ///< No walls: the most ways to place new ones.
  rooms,        ///< A wall across and a wall down make four rooms, with a door between each two.
  bottlenecks,  ///< A wall with one to three gaps parts all the viruses from an empty area.
  crowded,      ///< Only three to six cells are empty.
  unsavable,    ///< Every empty cell touches a virus, so nothing can be saved.
  scattered,    ///< About one cell in four is a wall.
};

inline constexpr std::array<Named<LabShape>, 6> lab_shapes{{
    {"open", LabShape::open},
    {"rooms", LabShape::rooms},
    {"bottlenecks", LabShape::bottlenecks},
    {"crowded", LabShape::crowded},
    {"unsavable", LabShape::unsavable},
    {"scattered", LabShape::scattered},
}};

namespace detail {

inline constexpr int fewest_empty_cells = 3;

inline void set_some(Grid& lab, std::vector<Cell> cells, int count, int value, Random& random) {
  random.shuffle(cells);
  for (int i = 0; i < count; ++i) lab[cells[i]] = value;
}

/// Adds the viruses, first removing walls if they leave too little room.
inline Grid infected(Grid lab, int viruses, Random& random) {
  const int room = static_cast<int>(lab.cells_with(lab_empty).size());
  set_some(lab, lab.cells_with(lab_wall), viruses + fewest_empty_cells - room, lab_empty, random);
  set_some(lab, lab.cells_with(lab_empty), viruses, lab_virus, random);
  return lab;
}

inline Grid four_rooms(int rows, int cols, Random& random) {
  Grid lab(rows, cols, lab_empty);
  const int row = random.between(1, rows - 2);
  const int col = random.between(1, cols - 2);
  lab.fill({row, 0}, {row, cols - 1}, lab_wall);
  lab.fill({0, col}, {rows - 1, col}, lab_wall);
  lab[{row, random.below(col)}] = lab_empty;
  lab[{row, random.between(col + 1, cols - 1)}] = lab_empty;
  lab[{random.below(row), col}] = lab_empty;
  lab[{random.between(row + 1, rows - 1), col}] = lab_empty;
  return lab;
}

/// The wall runs across, and the viruses are above it.
inline Grid bottleneck_across(int rows, int cols, int viruses, Random& random) {
  Grid lab(rows, cols, lab_empty);
  const int row = random.between((viruses + cols - 1) / cols, rows - 2);
  std::vector<Cell> above = lab.cells();
  above.erase(above.begin() + row * cols, above.end());
  set_some(lab, above, viruses, lab_virus, random);
  lab.fill({row, 0}, {row, cols - 1}, lab_wall);
  const int gaps = random.between(1, std::min(3, cols - 1));
  set_some(lab, lab.cells_with(lab_wall), gaps, lab_empty, random);
  return lab;
}

inline Grid bottleneck_lab(int rows, int cols, int viruses, Random& random) {
  std::vector<int> turns;
  if (viruses <= (rows - 2) * cols) turns.insert(turns.end(), {0, 2});
  if (viruses <= (cols - 2) * rows) turns.insert(turns.end(), {1, 3});
  const int turn = random.pick(turns);
  if (turn % 2 == 1) std::swap(rows, cols);
  return rotated(bottleneck_across(rows, cols, viruses, random), turn);
}

inline Grid crowded_lab(int rows, int cols, int viruses, Random& random) {
  Grid lab(rows, cols, lab_wall);
  // The open cells grow as one patch, so that the few empty ones are within the viruses' reach.
  const int open = std::min(rows * cols, viruses + random.between(fewest_empty_cells, 6));
  std::vector<Cell> patch{random.pick(lab.cells())};
  lab[patch.front()] = lab_empty;
  while (static_cast<int>(patch.size()) < open) {
    const Cell from = random.pick(patch);
    const Cell next = from + directions[random.below(4)];
    if (!lab.holds(next, lab_wall)) continue;
    lab[next] = lab_empty;
    patch.push_back(next);
  }
  return infected(lab, viruses, random);
}

/// Retries until the viruses touch three cells. Some placement always does, and most do.
inline Grid unsavable_lab(int rows, int cols, int viruses, Random& random) {
  while (true) {
    Grid lab(rows, cols, lab_wall);
    set_some(lab, lab.cells(), viruses, lab_virus, random);
    for (const Cell virus : lab.cells_with(lab_virus)) {
      for (const Cell step : directions) {
        if (lab.holds(virus + step, lab_wall)) lab[virus + step] = lab_empty;
      }
    }
    if (static_cast<int>(lab.cells_with(lab_empty).size()) >= fewest_empty_cells) return lab;
  }
}

inline Grid scattered_walls(int rows, int cols, Random& random) {
  Grid lab(rows, cols, lab_empty);
  for (const Cell cell : lab.cells()) {
    if (random.chance(25)) lab[cell] = lab_wall;
  }
  return lab;
}

}  // namespace detail

/// The most viruses that `make_lab` accepts. Needs rows, cols >= 3.
inline int most_viruses(LabShape shape, int rows, int cols) {
  require_at_least("rows", rows, 3);
  require_between("cols", cols, 3, std::numeric_limits<int>::max() / rows);
  const bool has_clean_side = shape == LabShape::bottlenecks;
  return rows * cols - (has_clean_side ? 2 * std::min(rows, cols) : detail::fewest_empty_cells);
}

/// A grid of `lab_empty`, `lab_wall` and `lab_virus`, with exactly `viruses` viruses (from 1 to
/// `most_viruses`) and at least three empty cells. Walls give way when the viruses need the room.
inline Grid make_lab(LabShape shape, int rows, int cols, int viruses, Random& random) {
  require_between("viruses, for this shape and size,", viruses, 1, most_viruses(shape, rows, cols));
  switch (shape) {
    case LabShape::open:
      return detail::infected({rows, cols, lab_empty}, viruses, random);
    case LabShape::rooms:
      return detail::infected(detail::four_rooms(rows, cols, random), viruses, random);
    case LabShape::bottlenecks:
      return detail::bottleneck_lab(rows, cols, viruses, random);
    case LabShape::crowded:
      return detail::crowded_lab(rows, cols, viruses, random);
    case LabShape::unsavable:
      return detail::unsavable_lab(rows, cols, viruses, random);
    case LabShape::scattered:
      return detail::infected(detail::scattered_walls(rows, cols, random), viruses, random);
  }
  throw std::invalid_argument("unknown lab shape");
}

}  // namespace gen
