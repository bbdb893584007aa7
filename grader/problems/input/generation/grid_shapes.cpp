#include "problems/input/generation/grid_shapes.hpp"

#include <algorithm>
#include <utility>

#include "gen/board.hpp"
#include "gen/lab.hpp"
#include "gen/maze.hpp"

namespace grader::input {
namespace {

/// Which part of the library suits a grid.
enum class Library { none, mazes, labs, boards };

constexpr std::size_t most_kinds_with_shapes = 10;

/// A grid with counts takes these too, for distances that no lab has.
constexpr std::array<gen::Named<gen::MazeShape>, 2> corridor_shapes{
    {{"perfect", gen::MazeShape::perfect}, {"serpentine", gen::MazeShape::serpentine}}};

/// The kind that usually stands for an empty cell, or else the first.
std::int64_t usual_floor(const Grid& grid, const Numbers& kinds) {
  const auto found = std::find_if(kinds.begin(), kinds.end(), [&](std::int64_t kind) {
    return is_one_of(grid.spell(kind), {"0", "."});
  });
  return found == kinds.end() ? kinds.front() : *found;
}

Library library_for(const Grid& grid) {
  if (grid.kinds.size() < 2) return Library::none;
  if (grid.regions) return Library::boards;
  if (grid.route || grid.kinds.size() == 2) return Library::mazes;
  if (grid.kinds.size() > most_kinds_with_shapes) return Library::none;
  return grid.counts.empty() ? Library::mazes : Library::labs;
}

class Painter {
 public:
  Painter(const Grid& grid, Table& table, Making& making)
      : grid_(grid),
        table_(table),
        making_(making),
        random_(making.random),
        rows_(static_cast<int>(table.rows)),
        cols_(static_cast<int>(table.cols)) {}

  void paint() {
    if (take_partner()) return;
    const Library library = library_for(grid_);
    const bool guarded = grid_.route || grid_.regions || !grid_.counts.empty();
    if (library == Library::none || (!guarded && making_.style.pattern != Pattern::random)) {
      by_pattern();
      return;
    }
    const std::size_t shapes = shapes_of(grid_).size();
    const bool by_chance = !making_.style.shape && random_.chance(40);
    const std::size_t shape = by_chance ? shapes - 1 : making_.shape(shapes);
    const bool last = shape == shapes - 1;
    if (library == Library::boards) {
      if (last || !as_board(gen::board_shapes.at(shape).value)) grow_regions();
    } else if (last || std::min(rows_, cols_) < (library == Library::labs ? 3 : 2)) {
      noise();
    } else if (library == Library::labs && shape >= gen::lab_shapes.size()) {
      as_corridors(corridor_shapes.at(shape - gen::lab_shapes.size()).value);
    } else if (library == Library::labs) {
      as_lab(gen::lab_shapes.at(shape).value);
    } else {
      as_maze(gen::maze_shapes.at(shape).value);
    }
  }

 private:
  void by_pattern() {
    const std::int64_t area = table_.rows * table_.cols;
    if (grid_.values) {
      table_.cells = making_.items(*grid_.values, area);
      return;
    }
    const Numbers& letters = grid_.alphabet.letters;
    table_.cells = make_sequence(making_.pattern(), area, {0, std::ssize(letters) - 1}, random_);
    for (std::int64_t& cell : table_.cells) cell = letters[cell];
  }

  /// The kinds that pass `test`, leaving out those of which there can be only a few.
  template <typename Test>
  Numbers plentiful(Test test) const {
    Numbers found;
    for (const std::int64_t kind : grid_.kinds) {
      const bool scarce =
          std::any_of(grid_.counts.begin(), grid_.counts.end(), [&](const auto& count) {
            return count.cell == kind && making_.chooser.span(count.count).high < 2;
          });
      if (!scarce && test(kind)) found.push_back(kind);
    }
    return found;
  }

  /// Each kind has its own density.
  void noise() {
    Numbers bag;
    for (const std::int64_t kind : plentiful([](std::int64_t) { return true; })) {
      bag.insert(bag.end(), random_.between(1, 6), kind);
    }
    if (bag.empty()) bag = grid_.kinds;
    for (std::int64_t& cell : table_.cells) cell = random_.pick(bag);
  }

  /// Cells of value v become any of `kinds[v]`.
  void copy(const gen::Grid& drawn, const std::vector<Numbers>& kinds) {
    for (std::size_t i = 0; const gen::Cell cell : drawn.cells()) {
      table_.cells[i++] = random_.pick(kinds[drawn[cell]]);
    }
  }

  void as_maze(gen::MazeShape shape) {
    const Numbers floor = grid_.route ? grid_.route->through
                                      : Numbers{random_.chance(70) ? usual_floor(grid_, grid_.kinds)
                                                                   : random_.pick(grid_.kinds)};
    const Numbers walls = plentiful([&](std::int64_t kind) {
      return std::find(floor.begin(), floor.end(), kind) == floor.end();
    });
    gen::Grid maze = random_.chance(50)
                         ? gen::make_maze(shape, rows_, cols_, random_)
                         : gen::transposed(gen::make_maze(shape, cols_, rows_, random_));
    if (grid_.route && grid_.route->from.bottom != grid_.route->from.right) {
      maze = gen::rotated(gen::transposed(maze), 1);  // mirrored, to join the other two corners
    }
    copy(maze, {walls.empty() ? floor : walls, floor});
  }

  std::int64_t most_of(const Grid::Count& count) const {
    return making_.chooser.span(count.count).high;
  }

  const Grid::Count& tightest_count() const {
    return *std::min_element(grid_.counts.begin(), grid_.counts.end(),
                             [&](const auto& a, const auto& b) { return most_of(a) < most_of(b); });
  }

  /// The floor and the walls, which are all kinds but the one with the tightest count.
  std::vector<Numbers> floor_and_walls() const {
    Numbers walls = grid_.kinds;
    std::erase(walls, tightest_count().cell);
    const std::int64_t floor = usual_floor(grid_, walls);
    std::erase(walls, floor);
    return {{floor}, walls};
  }

  void as_corridors(gen::MazeShape shape) {
    const std::vector<Numbers> kinds = floor_and_walls();
    copy(gen::make_maze(shape, rows_, cols_, random_), {kinds[1], kinds[0]});
    table_.cells.front() = tightest_count().cell;
  }

  /// The kind with the tightest count is scattered over rooms of the others.
  void as_lab(gen::LabShape shape) {
    const Grid::Count& rare = tightest_count();
    const std::vector<Numbers> kinds = floor_and_walls();

    const std::int64_t most =
        std::clamp<std::int64_t>(most_of(rare), 1, gen::most_viruses(shape, rows_, cols_));
    const std::int64_t fewest =
        std::clamp<std::int64_t>(making_.chooser.span(rare.count).low, 1, most);
    const std::int64_t ceiling = random_.chance(40) ? fewest : random_.between(fewest, most);
    const auto count = static_cast<int>(random_.between(fewest, ceiling));
    copy(gen::make_lab(shape, rows_, cols_, count, random_), {kinds[0], kinds[1], {rare.cell}});
  }

  Numbers background() const {
    const Numbers found = plentiful([&](std::int64_t kind) { return kind != grid_.regions->cell; });
    return found.empty() ? grid_.kinds : found;
  }

  /// Of two grids with regions, the second gets the pieces that go with the holes of the first.
  bool as_board(gen::BoardShape shape) {
    constexpr int largest_polyomino = 6;
    const Span sizes = making_.chooser.span(grid_.regions->size);
    if (rows_ != cols_ || rows_ < 3 || sizes.low > largest_polyomino || sizes.high < 1 ||
        making_.style.aim || making_[grid_.regions->count].has_high) {
      return false;
    }
    gen::BoardOptions options{
        static_cast<int>(std::max<std::int64_t>(sizes.low, 1)),
        static_cast<int>(std::min<std::int64_t>(sizes.high, largest_polyomino))};
    options.turns = random_.below(4);
    options.split = random_.below(gen::stranger_splits);
    try {
      const gen::Puzzle puzzle = gen::make_puzzle(shape, rows_, random_, options);
      copy(puzzle.table, {{0}, {1}});
      making_.partner = table_;
      copy(puzzle.board, {{grid_.regions->cell}, background()});
      return true;
    } catch (const std::invalid_argument&) {
      return false;  // this shape needs a larger grid, or other sizes
    }
  }

  /// Regions grow from random cells, and never touch.
  void grow_regions() {
    const Grid::Regions& rule = *grid_.regions;
    const Numbers others = background();
    for (std::int64_t& cell : table_.cells) cell = random_.pick(others);
    const std::int64_t area = std::ssize(table_.cells);
    const Span counts = making_.chooser.span(rule.count);
    const Span sizes = making_.chooser.span(rule.size);
    const std::int64_t smallest = std::max<std::int64_t>(sizes.low, 1);
    const std::int64_t count =
        making_.aimed(rule.count)
            .value_or(random_.between(
                counts.low, std::max(counts.low, std::min(counts.high, area / 2 / smallest))));
    const std::int64_t largest =
        std::max(smallest, std::min(sizes.high, area / std::max<std::int64_t>(counts.low * 3, 1)));
    const bool tight = making_.aimed(rule.count) && count > 1;
    std::vector<bool> taken(area);
    std::int64_t made = 0;
    for (const int start : gen::make_order(tight ? gen::Order::ordered : gen::Order::shuffled,
                                           static_cast<int>(area), random_)) {
      if (made >= std::max<std::int64_t>(count, making_.aimed(rule.size) ? 1 : 0)) break;
      if (taken[start]) continue;
      std::int64_t size = tight ? smallest : random_.between(smallest, largest);
      if (made == 0) size = making_.aimed(rule.size).value_or(size);
      made += grow_region(start, smallest, size, taken) ? 1 : 0;
    }
  }

  bool grow_region(std::size_t start, std::int64_t smallest, std::int64_t size,
                   std::vector<bool>& taken) {
    std::vector<std::size_t> region;
    std::vector<std::size_t> rim{start};
    taken[start] = true;
    while (!rim.empty() && std::ssize(region) < size) {
      std::swap(rim[random_.below(rim.size())], rim.back());
      region.push_back(rim.back());
      rim.pop_back();
      for (const std::size_t next : table_.beside(region.back())) {
        if (!taken[next]) rim.push_back(next);
        taken[next] = true;
      }
    }
    if (std::ssize(region) < smallest) return false;
    for (const std::size_t index : region) table_.cells[index] = grid_.regions->cell;
    return true;
  }

  bool take_partner() {
    const std::optional<Table> pieces = std::exchange(making_.partner, std::nullopt);
    if (!grid_.regions || !pieces || pieces->rows != table_.rows || pieces->cols != table_.cols) {
      return false;
    }
    const Span sizes = making_.chooser.span(grid_.regions->size);
    for (const auto& region : pieces->regions(1)) {
      if (std::ssize(region) < sizes.low || std::ssize(region) > sizes.high) return false;
    }
    const Numbers others = background();
    for (std::size_t i = 0; i < table_.cells.size(); ++i) {
      table_.cells[i] = pieces->cells[i] == 1 ? grid_.regions->cell : random_.pick(others);
    }
    return !making_[grid_.regions->count].has_high;
  }

  const Grid& grid_;
  Table& table_;
  Making& making_;
  gen::Random& random_;
  int rows_;
  int cols_;
};

}  // namespace

Strings shapes_of(const Grid& grid) {
  Strings names;
  const auto add = [&](const auto& shapes) {
    for (const auto& shape : shapes) names.emplace_back(shape.name);
  };
  const Library library = library_for(grid);
  if (library == Library::mazes) add(gen::maze_shapes);
  if (library == Library::labs) add(gen::lab_shapes);
  if (library == Library::labs) add(corridor_shapes);
  if (library == Library::boards) add(gen::board_shapes);
  if (library != Library::none) names.emplace_back("random");
  return names;
}

void draw_shape(const Grid& grid, Table& table, Making& making) {
  Painter(grid, table, making).paint();
}

}  // namespace grader::input
