#include "problems/input/parsing/parse_structures.hpp"
#include "support/base/display.hpp"

namespace grader::input {
namespace {

constexpr std::int64_t most_kinds = 100;

std::int64_t cell_named(const Node& node, const Grid& grid) {
  Strings names;
  for (const std::int64_t kind : grid.kinds) names.push_back(grid.spell(kind));
  if (!names.empty()) return grid.kinds[node.choice(names)];
  throw node.error(
      tr("a guarantee needs a grid of at most {} kinds of cell, with constant bounds", most_kinds));
}

void parse_cells(const Node& node, const std::string& name, Grid& grid, Declarations& declared) {
  const Node* values = node.find("values");
  if (values != nullptr && node.find("cells") != nullptr) {
    throw node.error(tr("give 'values' for numbers or 'cells' for characters, not both"));
  }
  grid.spaced = flag(node, "spaced", values != nullptr);
  if (values == nullptr) {
    grid.alphabet = alphabet_at(node, "cells");
    if (grid.alphabet.has(' ')) {
      throw node.error(tr("a cell cannot be a space"));
    }
    if (std::ssize(grid.alphabet.letters) <= most_kinds) grid.kinds = grid.alphabet.letters;
    declared.state(tr("each cell of {} is one of `{}`", grid.name, grid.alphabet.text));
    return;
  }
  if (!grid.spaced) {
    throw node.error(tr("for digits without spaces, write cells: \"0-9\" in place of 'values'"));
  }
  grid.values = declared.number(*values, node.find("decimals"),
                                name.empty() ? tr("each cell") : verbatim(name + "[i][j]"),
                                Variable::Role::items, name);
  declared.state_range(*grid.values);
  const Variable& each = declared[*grid.values];
  const Interval low = declared.outer_bounds(each.low);
  const Interval high = declared.outer_bounds(each.high);
  if (each.decimals > 0 || low.low != low.high || high.low != high.high ||
      high.low - low.low >= most_kinds * one) {
    return;
  }
  for (Quantity kind = low.low; kind <= high.low; kind += one) {
    grid.kinds.push_back(static_cast<std::int64_t>(kind / one));
  }
}

void parse_counts(const Node& node, Grid& grid, Declarations& declared) {
  for (const auto& [key, range] : node.entries()) {
    const std::int64_t cell = cell_named(key, grid);
    grid.counts.push_back({cell, declared.measure(range, tr("the number of `{}` cells in {}",
                                                            key.text(), grid.name))});
    declared.state_range(grid.counts.back().count);
  }
}

/// A marker that has no count of its own is given one, since it must occur once.
Grid::End parse_end(const Node& node, Grid& grid, Declarations& declared) {
  const std::string& text = node.text();
  const Strings corners{"top-left", "top-right", "bottom-left", "bottom-right"};
  if (text.size() > 4 || is_one_of(text, {"top", "left"})) {
    const std::size_t corner = node.choice(corners);
    return {std::nullopt, corner >= 2, corner % 2 == 1};
  }
  const std::int64_t marker = cell_named(node, grid);
  std::erase_if(grid.counts, [&](const Grid::Count& count) { return count.cell == marker; });
  Variable once{tr("the number of `{}` cells in {}", text, grid.name), node.place(),
                Variable::Role::measure, Expression::of(1), Expression::of(1)};
  once.fixed = true;
  grid.counts.push_back({marker, declared.add(once)});
  declared.state_range(grid.counts.back().count);
  return {marker};
}

void parse_route(const Node& node, Grid& grid, Declarations& declared) {
  node.allow_only({"from", "to", "through"});
  const Node* from = node.find("from");
  const Node* to = node.find("to");
  Grid::Route route{{}, {std::nullopt, true, true}, {}};
  if (from != nullptr) route.from = parse_end(*from, grid, declared);
  if (to != nullptr) route.to = parse_end(*to, grid, declared);
  const Node& through = node.at("through");
  Strings names;
  for (const Node& kind :
       through.kind() == Node::Kind::list ? through.items() : std::vector{through}) {
    route.through.push_back(cell_named(kind, grid));
    names.push_back("`" + kind.text() + "`");
    if (route.through.back() == route.from.marker || route.through.back() == route.to.marker) {
      route.through.pop_back();
    }
  }
  if (route.through.empty() || (route.from.marker && route.from.marker == route.to.marker)) {
    throw node.error(tr("a route needs two different ends, and cells to pass through"));
  }
  grid.route = route;
  declared.state(tr("in {}, steps up, down, left and right over {} cells lead from {} to {}",
                    grid.name, join(names, ", "), grid.describe(route.from),
                    grid.describe(route.to)));
}

void parse_regions(const Node& node, Grid& grid, Declarations& declared) {
  node.allow_only({"of", "size", "count"});
  const auto measure = [&](const char* key, const Message& name) {
    if (const Node* range = node.find(key)) return declared.measure(*range, name);
    Variable any{name, node.place(), Variable::Role::measure, {}, Expression::of(most_items)};
    any.has_low = any.has_high = false;
    return declared.add(any);
  };
  const std::string& kind = node.at("of").text();
  grid.regions = {
      cell_named(node.at("of"), grid),
      measure("size", tr("the size of each connected group of `{}` in {}", kind, grid.name)),
      measure("count", tr("the number of connected groups of `{}` in {}", kind, grid.name))};
  declared.state_range(grid.regions->size);
  declared.state_range(grid.regions->count);
}

void parse_drawing(const Node& node, Grid& grid) {
  for (const auto& [kind, look] : node.entries()) {
    if (!is_one_of(look.text(), {"open", "solid"}) && display_width(look.text()) != 1) {
      throw look.error(tr("a cell is drawn as open, solid, or one narrow character"));
    }
    grid.drawn[cell_named(kind, grid)] = look.text();
  }
}

void require_room(const Node& node, const Grid& grid, Declarations& declared) {
  const Expression area = declared.value_of(grid.rows) * declared.value_of(grid.cols);
  Expression needed = Expression::of(0);
  Expression possible = Expression::of(0);
  for (const Grid::Count& count : grid.counts) {
    needed = std::move(needed) + declared.value_of(count.count);
    possible = std::move(possible) + declared[count.count].high;
  }
  const Message rule = tr("the guarantees of {} must fit its {} cells", grid.name, area.text());
  declared.require(node, needed, area, rule);
  if (!grid.kinds.empty() && grid.counts.size() == grid.kinds.size()) {
    declared.require(node, area, possible, rule);
  }
  if (!grid.regions) return;
  // Each region but the last needs a cell to part it from the next.
  const Expression count = declared.value_of(grid.regions->count);
  declared.require(node, count * (declared.value_of(grid.regions->size) + Expression::of(1)),
                   area + Expression::of(1), rule);
}

}  // namespace

Grid parse_grid(const Node& node, const std::string& name, Declarations& declared) {
  node.allow_only({"name", "rows", "cols", "values", "decimals", "cells", "spaced", "count",
                   "route", "regions", "draw"});
  Grid grid{name.empty() ? tr("the grid") : verbatim(name)};
  grid.rows = declared.size(node.at("rows"), tr("the rows of {}", grid.name));
  grid.cols = declared.size(node.at("cols"), tr("the columns of {}", grid.name));
  for (const VariableIndex side : {grid.rows, grid.cols}) {
    declared.require(node, Expression::of(1), declared.value_of(side),
                     tr("a grid has at least one cell"));
  }
  parse_cells(node, name, grid, declared);
  if (const Node* counts = node.find("count")) parse_counts(*counts, grid, declared);
  if (const Node* route = node.find("route")) parse_route(*route, grid, declared);
  if (const Node* regions = node.find("regions")) parse_regions(*regions, grid, declared);
  if (const Node* drawing = node.find("draw")) parse_drawing(*drawing, grid);
  require_room(node, grid, declared);
  const std::vector<Series::Level> sides{{declared.value_of(grid.rows)},
                                         {declared.value_of(grid.cols)}};
  grid.series = declared.add(grid.values ? number_series(name, sides, declared[*grid.values])
                                         : letter_series(name, sides, grid.alphabet));
  return grid;
}

}  // namespace grader::input
