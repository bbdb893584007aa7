#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <vector>

#include "gen/grid.hpp"
#include "gen/named.hpp"
#include "gen/polyomino.hpp"
#include "gen/random.hpp"
#include "gen/require.hpp"

namespace gen {

/// Two square grids of 0 and 1. The holes are the four-connected groups of 0 in `board`, and the
/// pieces are the groups of 1 in `table`.
struct Puzzle {
  Grid board;
  Grid table;
};

enum class BoardShape {
  scattered,     ///< Unrelated holes and pieces, loosely placed.
  catalogue,     ///< Every polyomino once as a hole and once as a piece, each turned at random.
  rotations,     ///< Distinct holes, each with one piece: the hole after `turns` quarter turns.
  mirrored,      ///< Every hole has its mirror image as a decoy; only some have their own piece.
  duplicates,    ///< Up to four polyominoes, many times over and in unrelated numbers.
  dense,         ///< Unrelated holes and pieces, packed until no more fit.
  twins,         ///< A dense board, and a table with exactly the pieces that fill it.
  checkerboard,  ///< Single cells only: the most holes and pieces that a size allows.
  strangers,     ///< Every polyomino is a hole, in all its rotations, or else a piece: none fits.
};

inline constexpr std::array<Named<BoardShape>, 9> board_shapes{{
    {"scattered", BoardShape::scattered},
    {"catalogue", BoardShape::catalogue},
    {"rotations", BoardShape::rotations},
    {"mirrored", BoardShape::mirrored},
    {"duplicates", BoardShape::duplicates},
    {"dense", BoardShape::dense},
    {"twins", BoardShape::twins},
    {"checkerboard", BoardShape::checkerboard},
    {"strangers", BoardShape::strangers},
}};

/// For any two different polyominoes, one of this many splits of `strangers` makes the first a hole
/// and the second a piece. Together they expose a program that confuses any two.
inline constexpr int stranger_splits = 9;

struct BoardOptions {
  int min_cells = 1;  ///< The smallest hole or piece, at least 1.
  int max_cells = 6;  ///< The largest, at most 6.
  int turns = 1;      ///< For `rotations`: clockwise quarter turns from hole to piece, 0 to 3.
  int split = 0;      ///< For `strangers`: from 0 to stranger_splits - 1.
};

namespace detail {

/// A square on which shapes are laid as 1s, so that no two share a side.
class Tray {
 public:
  explicit Tray(int size) : grid_(size, size), crowded_(size, size), spots_(grid_.cells()) {}

  /// Makes `find_spot` search in a random order, where it would pack tightly in reading order.
  void loosen(Random& random) { random.shuffle(spots_); }

  /// Whether `shape` fits with its first cell on `spot`.
  bool fits(const Polyomino& shape, Cell spot) const {
    return std::all_of(shape.begin(), shape.end(),
                       [&](Cell cell) { return crowded_.holds(spot + cell - shape.front(), 0); });
  }

  std::optional<Cell> find_spot(const Polyomino& shape) const {
    for (const Cell spot : spots_) {
      if (fits(shape, spot)) return spot;
    }
    return std::nullopt;
  }

  void put(const Polyomino& shape, Cell spot) {
    for (const Cell offset : shape) {
      const Cell cell = spot + offset - shape.front();
      grid_[cell] = crowded_[cell] = 1;
      for (const Cell step : directions) {
        if (crowded_.contains(cell + step)) crowded_[cell + step] = 1;
      }
    }
  }

  /// Lays `shape` down if there is room, and says whether there was.
  bool add(const Polyomino& shape) {
    const std::optional<Cell> spot = find_spot(shape);
    if (spot) put(shape, *spot);
    return spot.has_value();
  }

  const Grid& grid() const { return grid_; }

 private:
  Grid grid_;
  Grid crowded_;  // the cells under or beside a shape
  std::vector<Cell> spots_;
};

inline constexpr auto too_small = "size is too small for the polyominoes of this shape";

inline Puzzle puzzle_from(Grid holes, const Grid& pieces) {
  for (const Cell cell : holes.cells()) holes[cell] = 1 - holes[cell];
  return {holes, pieces};
}

inline std::vector<Polyomino> polyominoes_for(const BoardOptions& options) {
  std::vector<Polyomino> shapes;
  for (int cells = options.min_cells; cells <= options.max_cells; ++cells) {
    for (const Polyomino& shape : one_sided_polyominoes(cells)) shapes.push_back(shape);
  }
  return shapes;
}

/// The polyominoes that fit on an empty tray, shuffled. Every size has one that fits in 3 x 3.
inline std::vector<Polyomino> usable_polyominoes(int size, const BoardOptions& options,
                                                 Random& random) {
  std::vector<Polyomino> shapes = polyominoes_for(options);
  const Tray empty(size);
  std::erase_if(shapes, [&](const Polyomino& shape) { return !empty.find_spot(shape); });
  random.shuffle(shapes);
  return shapes;
}

inline Polyomino turned(const Polyomino& shape, Random& random) {
  return rotated(shape, random.below(4));
}

inline std::vector<Polyomino> all_rotations(const Polyomino& shape) {
  std::vector<Polyomino> turns{shape};
  for (Polyomino next = rotated(shape, 1); next != shape; next = rotated(next, 1)) {
    turns.push_back(next);
  }
  return turns;
}

/// Random picks from `shapes`, at random places. Each cell count is equally likely, so that the
/// many large polyominoes do not crowd out the few small ones.
inline Grid scatter(int size, const std::vector<Polyomino>& shapes, Random& random) {
  std::vector<std::vector<Polyomino>> by_cells(7);
  for (const Polyomino& shape : shapes) by_cells[shape.size()].push_back(shape);
  std::erase_if(by_cells, [](const auto& group) { return group.empty(); });
  Tray tray(size);
  tray.loosen(random);
  for (int tries = random.between(1 + size * size / 20, 2 + size * size / 8); tries > 0; --tries) {
    const std::vector<Polyomino>& group = by_cells[random.below(by_cells.size())];
    tray.add(turned(random.pick(group), random));
  }
  return tray.grid();
}

inline Puzzle scattered_puzzle(int size, const std::vector<Polyomino>& shapes, Random& random) {
  const Grid holes = scatter(size, shapes, random);
  return puzzle_from(holes, scatter(size, shapes, random));
}

/// All of `shapes`, tightly and in a random order.
inline Grid pack_all(int size, std::vector<Polyomino> shapes, Random& random) {
  random.shuffle(shapes);
  Tray tray(size);
  for (const Polyomino& shape : shapes) require(tray.add(shape), too_small);
  return tray.grid();
}

/// At each cell in turn, lays a random one of the largest shapes that fit there.
inline Grid pack_densely(int size, const std::vector<Polyomino>& shapes, Random& random) {
  std::vector<Polyomino> oriented;
  for (const Polyomino& shape : shapes) {
    for (const Polyomino& turn : all_rotations(shape)) oriented.push_back(turn);
  }
  Tray tray(size);
  for (const Cell spot : tray.grid().cells()) {
    std::vector<Polyomino> largest;
    for (const Polyomino& shape : oriented) {
      if (!tray.fits(shape, spot)) continue;
      if (!largest.empty() && shape.size() > largest.front().size()) largest.clear();
      if (largest.empty() || shape.size() == largest.front().size()) largest.push_back(shape);
    }
    if (!largest.empty()) tray.put(random.pick(largest), spot);
  }
  return rotated(tray.grid(), random.below(4));
}

inline Puzzle catalogue_puzzle(int size, const BoardOptions& options, Random& random) {
  const auto one_of_each = [&] {
    std::vector<Polyomino> shapes = polyominoes_for(options);
    for (Polyomino& shape : shapes) shape = turned(shape, random);
    const Grid packed = pack_all(size, shapes, random);
    return rotated(packed, random.below(4));
  };
  const Grid holes = one_of_each();
  return puzzle_from(holes, one_of_each());
}

/// A board and a table that are filled in step.
struct TrayPair {
  TrayPair(int size, Random& random) : holes(size), pieces(size) {
    holes.loosen(random);
    pieces.loosen(random);
  }

  /// Lays down both shapes or neither, and says which.
  bool add(const Polyomino& hole, const Polyomino& piece) {
    return holes.find_spot(hole) && pieces.add(piece) && holes.add(hole);
  }

  Tray holes;
  Tray pieces;
};

inline Puzzle rotations_puzzle(int size, const std::vector<Polyomino>& shapes, int turns,
                               Random& random) {
  TrayPair trays(size, random);
  for (const Polyomino& shape : shapes) {
    const Polyomino hole = turned(shape, random);
    trays.add(hole, rotated(hole, turns));
  }
  return puzzle_from(trays.holes.grid(), trays.pieces.grid());
}

inline Puzzle mirrored_puzzle(int size, const std::vector<Polyomino>& shapes, Random& random) {
  TrayPair trays(size, random);
  int decoys = 0;
  for (const Polyomino& shape : shapes) {
    if (canonical(mirrored(shape)) <= shape) continue;  // one of each pair of mirror images
    const Polyomino hand = random.chance(50) ? shape : mirrored(shape);
    const Polyomino hole = turned(hand, random);
    if (!trays.add(hole, turned(mirrored(hand), random))) continue;
    if (++decoys % 3 == 0) trays.pieces.add(turned(hand, random));
  }
  require(decoys > 0, "max_cells must be at least 4: smaller polyominoes are their own mirrors");
  return puzzle_from(trays.holes.grid(), trays.pieces.grid());
}

inline Puzzle checkerboard_puzzle(int size, const BoardOptions& options) {
  require(options.min_cells == 1, "a checkerboard needs min_cells=1");
  Grid cells(size, size);
  for (const Cell cell : cells.cells()) cells[cell] = 1 - (cell.row + cell.col) % 2;
  return puzzle_from(cells, cells);
}

/// Each polyomino gets its own 9-bit code with four 1s, and is a hole in the splits where its code
/// has a 1. No such code contains another, which gives the promise of `stranger_splits`.
inline Puzzle strangers_puzzle(int size, const BoardOptions& options, Random& random) {
  std::vector<unsigned> codes;
  for (unsigned code = 0; code < 1U << stranger_splits; ++code) {
    if (std::popcount(code) == 4) codes.push_back(code);
  }
  Random(0).shuffle(codes);  // evens out the splits, alike for every seed
  std::vector<Polyomino> holes;
  std::vector<Polyomino> pieces;
  std::size_t index = 0;
  for (const Polyomino& shape : polyominoes_for(options)) {
    if ((codes[index++] >> options.split & 1U) != 0) {
      for (const Polyomino& turn : all_rotations(shape)) holes.push_back(turn);
    } else {
      pieces.push_back(turned(shape, random));
    }
  }
  require(!holes.empty() && !pieces.empty(), "min_cells to max_cells is too few shapes to split");
  const Grid board = pack_all(size, holes, random);
  return puzzle_from(board, pack_all(size, pieces, random));
}

}  // namespace detail

/// A puzzle of two size x size grids (size >= 3) with at least one hole and one piece, each of
/// `min_cells` to `max_cells` cells. The `catalogue` and `strangers` shapes throw when their
/// polyominoes do not fit; a size of 50 holds them all. The other shapes take as many as fit.
inline Puzzle make_puzzle(BoardShape shape, int size, Random& random,
                          const BoardOptions& options = {}) {
  require_at_least("size", size, 3);
  require_between("max_cells", options.max_cells, 1, 6);
  require_between("min_cells", options.min_cells, 1, options.max_cells);
  require_between("turns", options.turns, 0, 3);
  require_between("split", options.split, 0, stranger_splits - 1);
  std::vector<Polyomino> shapes = detail::usable_polyominoes(size, options, random);
  switch (shape) {
    case BoardShape::scattered:
      return detail::scattered_puzzle(size, shapes, random);
    case BoardShape::catalogue:
      return detail::catalogue_puzzle(size, options, random);
    case BoardShape::rotations:
      return detail::rotations_puzzle(size, shapes, options.turns, random);
    case BoardShape::mirrored:
      return detail::mirrored_puzzle(size, shapes, random);
    case BoardShape::duplicates:
      shapes.resize(std::min<std::size_t>(shapes.size(), 4));
      return detail::scattered_puzzle(size, shapes, random);
    case BoardShape::dense: {
      const Grid holes = detail::pack_densely(size, shapes, random);
      return detail::puzzle_from(holes, detail::pack_densely(size, shapes, random));
    }
    case BoardShape::twins: {
      const Grid holes = detail::pack_densely(size, shapes, random);
      return detail::puzzle_from(holes, rotated(holes, random.between(1, 3)));
    }
    case BoardShape::checkerboard:
      return detail::checkerboard_puzzle(size, options);
    case BoardShape::strangers:
      return detail::strangers_puzzle(size, options, random);
  }
  throw std::invalid_argument("unknown board shape");
}

}  // namespace gen
