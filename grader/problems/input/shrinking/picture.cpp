#include "problems/input/shrinking/picture.hpp"

#include "problems/input/shrinking/cut.hpp"

namespace grader::input {
namespace {

using Cell = GridPicture::Cell;

constexpr std::size_t most_pictures = 4;
constexpr std::size_t most_kinds_drawn = 10;
constexpr std::int64_t longest_side = 24;
constexpr std::int64_t most_vertices = 20;
constexpr std::size_t most_edges = 30;

/// Where the description does not say: what a route crosses or else the background is open, and one
/// more kind is solid.
Cell cell_for(const Part& part, std::int64_t kind) {
  const Grid& grid = *part.as<Grid>();
  if (const auto drawn = grid.drawn.find(kind); drawn != grid.drawn.end()) {
    if (drawn->second == "open") return {};
    return drawn->second == "solid" ? Cell{Cell::Kind::solid}
                                    : Cell{Cell::Kind::marked, drawn->second};
  }
  const std::int64_t plain = plain_value(part);
  std::int64_t open = plain;
  std::int64_t solid = grid.kinds[grid.kinds.front() == plain ? 1 : 0];
  if (grid.regions) solid = grid.regions->cell;
  if (grid.route) {
    open = grid.route->through.empty() ? plain : grid.route->through.front();
    solid = plain;
  }
  if (kind == open) return {};
  return kind == solid ? Cell{Cell::Kind::solid} : Cell{Cell::Kind::marked, grid.spell(kind)};
}

/// A grid of amounts or of words is its own best picture.
bool is_map(const Grid& grid) {
  if (grid.kinds.size() < 2 || grid.kinds.size() > most_kinds_drawn) return false;
  return grid.route || grid.regions || !grid.counts.empty() || !grid.drawn.empty() ||
         grid.kinds.size() == 2;
}

GridPicture grid_picture(const Part& part) {
  const Grid& grid = *part.as<Grid>();
  const Table table = part.table();
  GridPicture picture{grid.name, std::vector<std::vector<Cell>>(table.rows)};
  for (std::int64_t i = 0; i < std::ssize(table.cells); ++i) {
    picture.rows[i / table.cols].push_back(cell_for(part, table.cells[i]));
  }
  if (!grid.route) return picture;
  for (const auto& [end, mark] :
       {std::pair{grid.route->to, "E"}, std::pair{grid.route->from, "S"}}) {
    const auto at = static_cast<std::int64_t>(table.find(end));
    if (!end.marker) picture.rows[at / table.cols][at % table.cols] = {Cell::Kind::marked, mark};
  }
  return picture;
}

GraphPicture graph_picture(const Description& description, const Part& part) {
  const Graph& graph = *part.as<Graph>();
  GraphPicture picture{static_cast<std::size_t>(part.width), graph.first, graph.directed};
  std::vector<bool> is_child(part.width);
  for (const WrittenEdge& edge : part.edges) {
    is_child[edge.to] = true;
    Strings weights;
    for (const VariableIndex slot : graph.all_weights()) {
      const std::int64_t weight = weights.empty() ? edge.weight : edge.more[weights.size() - 1];
      weights.push_back(to_string(weight * unit_of(description.variables[slot].decimals)));
    }
    picture.edges.push_back({static_cast<std::size_t>(edge.from), static_cast<std::size_t>(edge.to),
                             join(weights, "/")});
  }
  if (graph.format == Graph::Format::parents || graph.format == Graph::Format::children) {
    picture.root = std::find(is_child.begin(), is_child.end(), false) - is_child.begin();
  }
  return picture;
}

}  // namespace

std::vector<Picture> pictures_of(const Description& description, std::string_view text) {
  constexpr std::size_t longest_text = 20'000;
  const std::optional<Parts> parts =
      text.size() <= longest_text ? take_apart(description, text) : std::nullopt;
  std::vector<Picture> pictures;
  if (!parts) return pictures;
  for_each_part(*parts, [&](const Part& part) {
    if (pictures.size() == most_pictures) return;
    const auto* grid = part.as<Grid>();
    const auto* graph = part.as<Graph>();
    if (grid != nullptr && is_map(*grid) && std::max(part.extent(0), part.width) <= longest_side) {
      pictures.emplace_back(grid_picture(part));
    } else if (graph != nullptr && graph->letter == 0 && part.width <= most_vertices &&
               part.edges.size() <= most_edges) {
      pictures.emplace_back(graph_picture(description, part));
    }
  });
  return pictures;
}

}  // namespace grader::input
