#pragma once

#include <algorithm>
#include <array>
#include <stdexcept>
#include <vector>

#include "gen/grid.hpp"
#include "gen/named.hpp"
#include "gen/random.hpp"
#include "gen/require.hpp"

namespace gen {

/// The values in a maze.
inline constexpr int maze_wall = 0;
inline constexpr int maze_floor = 1;

enum class MazeShape {
  perfect,     ///< Winding corridors, with exactly one route between any two floor cells.
  braided,     ///< A perfect maze whose dead ends are knocked through, so that routes compete.
  rooms,       ///< Open rooms, joined by doors.
  open,        ///< No walls: the most routes.
  serpentine,  ///< One corridor that sweeps the rows, to the right and to the left in turn.
  spiral,      ///< A corridor that winds in to the centre and out again.
  zigzag,      ///< A serpentine along the diagonals. Its route covers nearly 2/3 of a large grid.
  scattered,   ///< Two cells in five are walls, except on one winding route.
  fractal,     ///< Corridors that fork evenly: a breadth-first search has a very wide frontier.
};

inline constexpr std::array<Named<MazeShape>, 9> maze_shapes{{
    {"perfect", MazeShape::perfect},
    {"braided", MazeShape::braided},
    {"rooms", MazeShape::rooms},
    {"open", MazeShape::open},
    {"serpentine", MazeShape::serpentine},
    {"spiral", MazeShape::spiral},
    {"zigzag", MazeShape::zigzag},
    {"scattered", MazeShape::scattered},
    {"fractal", MazeShape::fractal},
}};

namespace detail {

/// A maze dug between junctions, which stand on every second row and column. When a side is even
/// the last gap is wider, so that corridors run along all four borders.
class Corridors {
 public:
  Corridors(int rows, int cols) : maze_(rows, cols, maze_wall) {
    const Grid all = junctions();
    const Cell last = position({all.rows() - 1, all.cols() - 1});
    // A side of 2 has a single line of junctions, which stops short of the exit.
    maze_.fill(last, {last.row, cols - 1}, maze_floor);
    maze_.fill({last.row, cols - 1}, {rows - 1, cols - 1}, maze_floor);
  }

  /// A grid of zeros with a cell per junction.
  Grid junctions() const { return {(maze_.rows() + 1) / 2, (maze_.cols() + 1) / 2}; }

  /// Digs between two junctions of one row or column.
  void join(Cell a, Cell b) { maze_.fill(position(a), position(b), maze_floor); }

  bool is_joined(Cell junction, Cell step) const {
    return maze_.holds(position(junction) + step, maze_floor);
  }

  const Grid& maze() const { return maze_; }

 private:
  static int line(int index, int side) {
    return index > 0 && 2 * index + 2 == side ? side - 1 : 2 * index;
  }

  Cell position(Cell junction) const {
    return {line(junction.row, maze_.rows()), line(junction.col, maze_.cols())};
  }

  Grid maze_;
};

inline Corridors perfect_corridors(int rows, int cols, Random& random) {
  Corridors corridors(rows, cols);
  Grid seen = corridors.junctions();
  std::vector<Cell> trail{random.pick(seen.cells())};
  while (!trail.empty()) {
    const Cell here = trail.back();
    seen[here] = 1;
    std::vector<Cell> fresh;
    for (const Cell step : directions) {
      if (seen.holds(here + step, 0)) fresh.push_back(here + step);
    }
    if (fresh.empty()) {
      trail.pop_back();
    } else {
      trail.push_back(random.pick(fresh));
      corridors.join(here, trail.back());
    }
  }
  return corridors;
}

inline Grid braided_maze(int rows, int cols, Random& random) {
  Corridors corridors = perfect_corridors(rows, cols, random);
  const Grid junctions = corridors.junctions();
  for (const Cell here : junctions.cells()) {
    int exits = 0;
    std::vector<Cell> walled_off;
    for (const Cell step : directions) {
      if (corridors.is_joined(here, step)) {
        ++exits;
      } else if (junctions.contains(here + step)) {
        walled_off.push_back(here + step);
      }
    }
    if (exits == 1 && !walled_off.empty()) corridors.join(here, random.pick(walled_off));
  }
  return corridors.maze();
}

/// Splits a room by a wall with one door, and then both halves. Walls stand at odd coordinates and
/// doors at even ones, so no wall blocks an earlier door.
inline void divide_room(Grid& maze, Cell first, Cell last, int widest, Random& random) {
  const Cell span = last - first;
  if (std::max(span.row, span.col) < widest) return;
  const bool across = span.row > span.col;
  const int wall = 1 + 2 * random.below((across ? span.row : span.col) / 2);
  const int door = 2 * random.between(0, (across ? span.col : span.row) / 2);
  const Cell forward = across ? Cell{1, 0} : Cell{0, 1};
  const Cell wall_first = first + (across ? Cell{wall, 0} : Cell{0, wall});
  const Cell wall_last = wall_first + (across ? Cell{0, span.col} : Cell{span.row, 0});
  maze.fill(wall_first, wall_last, maze_wall);
  maze[wall_first + (across ? Cell{0, door} : Cell{door, 0})] = maze_floor;
  divide_room(maze, first, wall_last - forward, widest, random);
  divide_room(maze, wall_first + forward, last, widest, random);
}

inline Grid rooms_maze(int rows, int cols, Random& random) {
  Grid maze(rows, cols, maze_floor);
  divide_room(maze, {0, 0}, {rows - 1, cols - 1}, 4 + std::max(rows, cols) / 10, random);
  return maze;
}

inline Grid serpentine_maze(int rows, int cols) {
  Corridors corridors(rows, cols);
  const Grid junctions = corridors.junctions();
  const int last = junctions.cols() - 1;
  for (int row = 0; row < junctions.rows(); ++row) {
    corridors.join({row, 0}, {row, last});
    const int turn = row % 2 == 0 ? 0 : last;
    if (row > 0) corridors.join({row - 1, turn}, {row, turn});
  }
  return corridors.maze();
}

/// Two diggers start at the entrance and the exit and keep turning right. They are joined where
/// the route comes out longest.
inline Grid spiral_maze(int rows, int cols) {
  Corridors corridors(rows, cols);
  Grid age = corridors.junctions();  // when a junction was dug; negative for the second digger
  struct Digger {
    Cell at;
    int heading;
    int sign;
  };
  std::array<Digger, 2> diggers{{{{0, 0}, 0, 1}, {{age.rows() - 1, age.cols() - 1}, 2, -1}}};
  for (const Digger& digger : diggers) age[digger.at] = digger.sign;
  for (int time = 2; time <= age.rows() * age.cols(); ++time) {
    for (Digger& digger : diggers) {
      if (!age.holds(digger.at + directions[digger.heading], 0)) {
        digger.heading = (digger.heading + 1) % 4;
      }
      const Cell next = digger.at + directions[digger.heading];
      if (!age.holds(next, 0)) continue;
      corridors.join(digger.at, next);
      age[next] = digger.sign * time;
      digger.at = next;
    }
  }
  std::array<Cell, 2> link{};
  int longest = 0;
  for (const Cell here : age.cells()) {
    for (const Cell step : directions) {
      const Cell next = here + step;
      if (age[here] <= 0 || !age.contains(next) || age[next] >= 0) continue;
      if (age[here] - age[next] <= longest) continue;
      longest = age[here] - age[next];
      link = {here, next};
    }
  }
  corridors.join(link[0], link[1]);
  return corridors.maze();
}

/// Every third diagonal is a wall, with a gap at its upper and its lower end in turn.
inline Grid zigzag_maze(int rows, int cols) {
  Grid maze(rows, cols, maze_floor);
  for (const Cell cell : maze.cells()) {
    const int diagonal = cell.row + cell.col;
    const bool is_gap = diagonal % 2 == 0 ? cell.row == 0 || cell.col == cols - 1
                                          : cell.col == 0 || cell.row == rows - 1;
    if (diagonal % 3 == 2 && !is_gap) maze[cell] = maze_wall;
  }
  return maze;
}

inline Grid scattered_maze(int rows, int cols, Random& random) {
  Grid maze(rows, cols, maze_floor);
  for (const Cell cell : maze.cells()) {
    if (random.chance(40)) maze[cell] = maze_wall;
  }
  // Clears the route of a perfect maze, followed back from the exit.
  const Grid guide = perfect_corridors(rows, cols, random).maze();
  Grid seen(rows, cols);
  std::vector<Cell> route{{rows - 1, cols - 1}};
  while (route.back() != Cell{0, 0}) {
    const Cell here = route.back();
    seen[here] = 1;
    const auto step = std::find_if(directions.begin(), directions.end(), [&](Cell offset) {
      return guide.holds(here + offset, maze_floor) && seen[here + offset] == 0;
    });
    if (step == directions.end()) {
      route.pop_back();
    } else {
      route.push_back(here + *step);
    }
  }
  for (const Cell cell : route) maze[cell] = maze_floor;
  return maze;
}

/// Digs an H around `centre`, and one of half the size around each of its four tips.
inline void dig_h_tree(Grid& maze, Cell centre, int arm) {
  if (arm == 0) return;
  for (const int side : {-arm, arm}) {
    const Cell fork = centre + Cell{0, side};
    maze.fill(centre, fork, maze_floor);
    for (const int rise : {-arm, arm}) {
      maze.fill(fork, fork + Cell{rise, 0}, maze_floor);
      dig_h_tree(maze, fork + Cell{rise, 0}, arm / 2);
    }
  }
}

/// The entrance leads to the centre of an H-tree, and a random one of its lowest tips to the exit.
inline Grid fractal_maze(int rows, int cols, Random& random) {
  Grid maze(rows, cols, maze_wall);
  const int side = std::min(rows, cols) - 4;  // leaves room for the ways in and out
  int arm = 0;
  for (int longer = 3; 4 * longer <= side; longer *= 2) arm = longer;
  const int reach = std::max(0, 2 * arm - 2);
  const Cell centre{std::min(reach + 2, rows - 1), cols / 2};
  maze.fill({0, 0}, {0, centre.col}, maze_floor);
  maze.fill({0, centre.col}, centre, maze_floor);
  dig_h_tree(maze, centre, arm);
  std::vector<Cell> tips;
  for (const Cell cell : maze.cells_with(maze_floor)) {
    if (cell.row == centre.row + reach) tips.push_back(cell);
  }
  const Cell tip = random.pick(tips);
  maze.fill(tip, {rows - 1, tip.col}, maze_floor);
  maze.fill({rows - 1, tip.col}, {rows - 1, cols - 1}, maze_floor);
  return maze;
}

}  // namespace detail

/// A grid of `maze_wall` and `maze_floor` in which a four-directional route over the floor always
/// joins the top-left cell to the bottom-right one. Needs rows, cols >= 2. A grid of only a few
/// rows or columns keeps that promise, but may be too small to show its shape.
inline Grid make_maze(MazeShape shape, int rows, int cols, Random& random) {
  require_at_least("rows", rows, 2);
  require_at_least("cols", cols, 2);
  switch (shape) {
    case MazeShape::perfect:
      return detail::perfect_corridors(rows, cols, random).maze();
    case MazeShape::braided:
      return detail::braided_maze(rows, cols, random);
    case MazeShape::rooms:
      return detail::rooms_maze(rows, cols, random);
    case MazeShape::open:
      return {rows, cols, maze_floor};
    case MazeShape::serpentine:
      return detail::serpentine_maze(rows, cols);
    case MazeShape::spiral:
      return detail::spiral_maze(rows, cols);
    case MazeShape::zigzag:
      return detail::zigzag_maze(rows, cols);
    case MazeShape::scattered:
      return detail::scattered_maze(rows, cols, random);
    case MazeShape::fractal:
      return detail::fractal_maze(rows, cols, random);
  }
  throw std::invalid_argument("unknown maze shape");
}

}  // namespace gen
