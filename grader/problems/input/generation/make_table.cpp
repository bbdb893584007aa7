// A shape is drawn first, and then changed as little as its guarantees need.

#include <algorithm>
#include <map>

#include "problems/input/generation/grid_shapes.hpp"

namespace grader::input {
namespace {

class GridMender {
 public:
  GridMender(const Grid& grid, Table& table, Making& making)
      : grid_(grid),
        table_(table),
        making_(making),
        random_(making.random),
        kept_(table.cells.size()) {}

  /// The two ends are placed, and joined if they are not.
  void lay_route(const Grid::Route& route) {
    const bool far_apart = making_.style.shape || random_.chance(30);
    const std::size_t last = table_.cells.size() - 1;
    for (std::int64_t& cell : table_.cells) {
      if (cell == route.from.marker || cell == route.to.marker) cell = route.through.front();
    }
    const auto place = [&](const Grid::End& end, std::size_t corner) {
      if (!end.marker) return table_.find(end);
      return far_apart ? corner : random_.between<std::size_t>(0, last);
    };
    const std::size_t from = place(route.from, 0);
    const std::size_t to = place(route.to, last);
    const auto mark_ends = [&] {
      if (route.from.marker) table_.cells[from] = *route.from.marker;
      if (route.to.marker) table_.cells[to] = *route.to.marker;
    };
    mark_ends();
    if (table_.route(route).empty()) dig(from, to, route.through);
    mark_ends();
    for (const std::size_t index : table_.route(route)) kept_[index] = true;
  }

  void meet_counts() {
    for (const std::int64_t kind : grid_.kinds) allowed_[kind] = {0, std::ssize(table_.cells)};
    for (const std::int64_t cell : table_.cells) ++present_[cell];
    for (const Grid::Count& count : grid_.counts) {
      Span span = making_.chooser.span(count.count);
      const std::optional<std::int64_t> aimed = making_.aimed(count.count);
      if (aimed) span = {*aimed, *aimed};
      if (present_[count.cell] > span.high && span.low < span.high) {
        span.high = random_.between(span.low, span.high);
      }
      allowed_[count.cell] = span;
    }
    if (std::none_of(grid_.kinds.begin(), grid_.kinds.end(),
                     [&](std::int64_t kind) { return lacks(kind) || exceeds(kind); })) {
      return;
    }
    // Surplus cells go first, so that the others change only if they must.
    const std::vector<int> order = random_.permutation(static_cast<int>(table_.cells.size()));
    for (const bool surplus_only : {true, false}) {
      for (const int index : order) {
        if (!kept_[index]) exchange(table_.cells[index], surplus_only);
      }
    }
  }

 private:
  void dig(std::size_t from, std::size_t to, const Numbers& floor) {
    const auto width = static_cast<std::size_t>(table_.cols);
    for (std::size_t at = from;;) {
      if (std::find(floor.begin(), floor.end(), table_.cells[at]) == floor.end()) {
        table_.cells[at] = random_.pick(floor);
      }
      if (at == to) return;
      if (at % width == to % width || (at / width != to / width && random_.chance(50))) {
        at = at < to ? at + width : at - width;
      } else {
        at = at % width < to % width ? at + 1 : at - 1;
      }
    }
  }

  bool lacks(std::int64_t kind) { return present_[kind] < allowed_[kind].low; }
  bool exceeds(std::int64_t kind) { return present_[kind] > allowed_[kind].high; }

  void exchange(std::int64_t& cell, bool surplus_only) {
    if (surplus_only ? !exceeds(cell) : present_[cell] <= allowed_[cell].low) return;
    const Numbers& kinds = grid_.kinds;
    auto other = std::find_if(kinds.begin(), kinds.end(), [&](auto kind) { return lacks(kind); });
    if (other == kinds.end() && surplus_only) {
      other = std::find_if(kinds.begin(), kinds.end(),
                           [&](auto kind) { return present_[kind] < allowed_[kind].high; });
    }
    if (other == kinds.end()) return;
    --present_[cell];
    ++present_[cell = *other];
  }

  const Grid& grid_;
  Table& table_;
  Making& making_;
  gen::Random& random_;
  std::vector<bool> kept_;  ///< the cells of the route
  std::map<std::int64_t, std::int64_t> present_;
  std::map<std::int64_t, Span> allowed_;
};

}  // namespace

Table make_table(const Grid& grid, Making& making) {
  Table table;
  table.rows = making.size(grid.rows);
  table.cols = making.size(grid.cols, table.rows);
  table.cells.resize(table.rows * table.cols);
  draw_shape(grid, table, making);
  GridMender mender(grid, table, making);
  if (grid.route) mender.lay_route(*grid.route);
  if (!grid.counts.empty()) mender.meet_counts();
  return table;
}

}  // namespace grader::input
