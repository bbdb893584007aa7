// Changes that take pieces out: elements, rows, columns, vertices, subtrees, edges and regions.

#include <numeric>

#include "problems/input/shrinking/changes.hpp"
#include "problems/input/shrinking/cut.hpp"

namespace grader::input {
namespace {

using Manner = Cut::Manner;
using Numbers = std::vector<std::int64_t>;

/// Of an input with more, the others wait until some have gone.
constexpr std::size_t most_dimensions = 12;

struct Axis {
  Dimension dimension = no_dimension;
  std::int64_t length = 0;
  const Part* graph = nullptr;  ///< whose vertices these are
  bool of_grid = false;
};

std::vector<Axis> axes_of(const Parts& parts) {
  std::vector<Axis> axes;
  for_each_part(parts, [&](const Part& part) {
    for (const std::size_t side : {0, 1}) {
      const Dimension dimension = part.axes.at(side);
      if (dimension == no_dimension || part.extent(side) == 0) continue;
      auto axis = std::find_if(axes.begin(), axes.end(),
                               [&](const Axis& known) { return known.dimension == dimension; });
      if (axis == axes.end() && axes.size() == most_dimensions) continue;
      if (axis == axes.end()) axis = axes.insert(axis, {dimension});
      axis->length = std::max(axis->length, part.extent(side));
      axis->of_grid |= part.as<Grid>() != nullptr;
      if (side == 0 && part.as<Graph>() != nullptr) axis->graph = &part;
    }
  });
  return axes;
}

/// Depth first, so that a subtree is a stretch. Vertices without edges come last.
Numbers walk_order(const Part& graph) {
  std::vector<Numbers> neighbours(graph.width);
  for (const WrittenEdge& edge : graph.edges) {
    neighbours[edge.from].push_back(edge.to);
    neighbours[edge.to].push_back(edge.from);
  }
  Numbers order;
  Numbers stack(graph.width);
  std::iota(stack.rbegin(), stack.rend(), 0);
  std::vector<bool> seen(graph.width);
  while (!stack.empty()) {
    const std::int64_t vertex = stack.back();
    stack.pop_back();
    if (seen[vertex]) continue;
    seen[vertex] = true;
    order.push_back(vertex);
    stack.insert(stack.end(), neighbours[vertex].begin(), neighbours[vertex].end());
  }
  std::stable_partition(order.begin(), order.end(),
                        [&](std::int64_t vertex) { return !neighbours[vertex].empty(); });
  return order;
}

/// `order` maps the stretch to positions, unless it is null.
Change cut_of(const Axis& axis, Stretch stretch, Manner manner,
              const std::shared_ptr<const Numbers>& order = nullptr) {
  return [=](Parts& parts) {
    Cut cut{axis.dimension, std::vector<bool>(axis.length), manner};
    for (std::int64_t i = stretch.first; i < stretch.last; ++i) {
      cut.dropped[order ? (*order)[i] : i] = true;
    }
    cut.apply(parts);
  };
}

using Levels = std::map<std::size_t, Changes>;

void add_cuts(const Axis& axis, Levels& levels) {
  const Graph* graph = axis.graph == nullptr ? nullptr : axis.graph->as<Graph>();
  std::shared_ptr<const Numbers> order;
  if (graph != nullptr && axis.graph->width == axis.length) {
    order = std::make_shared<const Numbers>(walk_order(*axis.graph));
  }
  std::size_t depth = 0;
  for (const std::vector<Stretch>& stretches : stretches_of(axis.length)) {
    Changes& level = levels[depth++];
    if (axis.of_grid) level.push_back(cut_of(axis, stretches.front(), Manner::dullest));
    for (const Stretch stretch : stretches) {
      level.push_back(cut_of(axis, stretch, Manner::plain, order));
      if (graph == nullptr) continue;
      level.push_back(
          cut_of(axis, stretch, graph->weights ? Manner::summing : Manner::merging, order));
      if (stretch.last == axis.length) level.push_back(cut_of(axis, stretch, Manner::plain));
    }
  }
}

/// Fills stretches of the regions of the `index`th part with its background.
void add_region_cuts(const Part& grid, std::size_t index, Levels& levels) {
  using Regions = std::vector<std::vector<std::size_t>>;
  const auto regions =
      std::make_shared<const Regions>(grid.table().regions(grid.as<Grid>()->regions->cell));
  std::size_t depth = 0;
  for (const std::vector<Stretch>& stretches : stretches_of(std::ssize(*regions))) {
    Changes& level = levels[depth++];
    for (const Stretch stretch : stretches) {
      level.emplace_back([=](Parts& parts) {
        std::size_t at = 0;
        for_each_part(parts, [&](Part& part) {
          if (at++ != index) return;
          for (std::int64_t i = stretch.first; i < stretch.last; ++i) {
            for (const std::size_t cell : (*regions)[i]) part.values[cell] = plain_value(part);
          }
        });
      });
    }
  }
}

}  // namespace

Changes cuts_of(const Parts& parts) {
  Levels levels;
  for (const Axis& axis : axes_of(parts)) add_cuts(axis, levels);
  std::size_t index = 0;
  std::size_t grids = 0;
  for_each_part(parts, [&](const Part& part) {
    const auto* grid = part.as<Grid>();
    if (grid != nullptr && grid->regions && grids++ < most_dimensions) {
      add_region_cuts(part, index, levels);
    }
    ++index;
  });
  levels[SIZE_MAX] = pattern_cuts_of(parts);
  Changes changes;
  for (const auto& [depth, level] : levels)
    changes.insert(changes.end(), level.begin(), level.end());
  return changes;
}

void cut_at_random(Parts& parts, gen::Random& random) {
  const std::vector<Axis> axes = axes_of(parts);
  if (axes.empty()) return;
  const Axis axis = random.pick(axes);
  Cut cut{axis.dimension, std::vector<bool>(axis.length), Manner::scattered, random.next()};
  cut.dropped[random.below(axis.length)] = true;
  if (axis.graph != nullptr) cut.manner = random.chance(50) ? Manner::plain : Manner::merging;
  cut.apply(parts);
}

}  // namespace grader::input
