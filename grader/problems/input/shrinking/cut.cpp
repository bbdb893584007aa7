#include "problems/input/shrinking/cut.hpp"

#include <numeric>
#include <set>

#include "gen/random.hpp"

namespace grader::input {
namespace {

using Manner = Cut::Manner;
using Mask = std::vector<bool>;
using Numbers = std::vector<std::int64_t>;

/// Lined up at the end, as the parents of n - 1 vertices are with the n vertices.
Mask aligned(const Mask& mask, std::int64_t length) {
  Mask result(length);
  std::copy_n(mask.rbegin(), std::min(std::ssize(mask), length), result.rbegin());
  return result;
}

template <typename Item>
void drop(std::vector<Item>& items, const Mask& mask) {
  const Mask dropped = aligned(mask, std::ssize(items));
  std::vector<Item> kept;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!dropped[i]) kept.push_back(std::move(items[i]));
  }
  items = std::move(kept);
}

/// How many positions are dropped before each, and in all.
Numbers dropped_before(const Mask& mask) {
  Numbers counts{0};
  for (const bool dropped : mask) counts.push_back(counts.back() + (dropped ? 1 : 0));
  return counts;
}

Numbers ascending_order(const Numbers& keys) {
  Numbers order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return keys[a] < keys[b]; });
  return order;
}

/// A blank line counts for something if it keeps two others apart.
Numbers interest_of_lines(const Part& grid, std::size_t axis) {
  const std::int64_t plain = plain_value(grid);
  Numbers filled(grid.extent(axis) + 2);
  for (std::int64_t i = 0; i < std::ssize(grid.values); ++i) {
    filled[1 + (axis == 0 ? i / grid.width : i % grid.width)] += grid.values[i] == plain ? 0 : 1;
  }
  Numbers interest;
  for (std::size_t i = 1; i + 1 < filled.size(); ++i) {
    interest.push_back(2 * filled[i] + (filled[i - 1] > 0 && filled[i + 1] > 0 ? 1 : 0));
  }
  return interest;
}

void drop_lines(Part& grid, std::size_t axis, const Mask& mask) {
  Mask cells(grid.values.size());
  for (std::int64_t i = 0; i < std::ssize(cells); ++i) {
    cells[i] = mask[axis == 0 ? i / grid.width : i % grid.width];
  }
  drop(grid.values, cells);
  if (axis == 1) grid.width -= dropped_before(mask).back();
}

/// Where each vertex goes when the dropped ones join their nearest kept ones.
struct Merger {
  Numbers host;  ///< -1 if none is in reach
  std::vector<Quantity> distance;

  Merger(const Part& graph, const Mask& dropped, bool merges)
      : host(graph.width, -1), distance(graph.width) {
    Numbers queue;
    for (std::int64_t vertex = 0; vertex < graph.width; ++vertex) {
      if (!dropped[vertex]) queue.push_back(host[vertex] = vertex);
    }
    if (!merges) return;
    std::vector<std::vector<const WrittenEdge*>> touching(graph.width);
    for (const WrittenEdge& edge : graph.edges) {
      touching[edge.from].push_back(&edge);
      touching[edge.to].push_back(&edge);
    }
    // A parent is the better host, since it keeps the order of a parent array.
    for (const bool backwards : {false, true}) {
      for (std::size_t i = 0; i < queue.size(); ++i) {
        const std::int64_t from = queue[i];
        for (const WrittenEdge* edge : touching[from]) {
          const std::int64_t to = backwards && edge->to == from ? edge->from : edge->to;
          if (host[to] >= 0) continue;
          host[to] = host[from];
          distance[to] = distance[from] + edge->weight;
          queue.push_back(to);
        }
      }
    }
  }
};

/// Returns the edges that must go with them.
Mask drop_vertices(Part& part, const Mask& dropped, Manner manner) {
  const Graph& graph = *part.as<Graph>();
  const Merger merger(part, dropped, graph.tree || manner != Manner::plain);
  const Numbers before = dropped_before(dropped);
  const auto moved = [&](std::int64_t vertex) {
    const std::int64_t host = merger.host[vertex];
    return host < 0 ? host : host - before[host];
  };
  Mask lost;
  std::set<std::pair<std::int64_t, std::int64_t>> seen;
  for (WrittenEdge& edge : part.edges) {
    const std::int64_t from = moved(edge.from);
    const std::int64_t to = moved(edge.to);
    const auto key = graph.directed || from < to ? std::pair(from, to) : std::pair(to, from);
    lost.push_back(from < 0 || to < 0 || (from == to && edge.from != edge.to) ||
                   (!graph.repeats && !graph.tree && !seen.insert(key).second));
    if (manner == Manner::summing) {
      edge.weight =
          within(part.span, edge.weight + merger.distance[edge.from] + merger.distance[edge.to]);
    }
    edge.from = lost.back() ? -1 : from;
    edge.to = to;
  }
  for (std::int64_t& line : part.values) line = dropped[line] ? -1 : moved(line);
  part.width -= before.back();
  return lost;
}

bool is_permutation(const Part& part) {
  const auto* array = part.as<Array>();
  return array != nullptr && array->distinct &&
         Quantity{part.span.high} - part.span.low + 1 == part.extent(0);
}

/// Until it is settled again, such a graph holds edges that lead nowhere.
bool has_lost_vertices(const Part& graph) {
  return std::any_of(graph.edges.begin(), graph.edges.end(),
                     [](const WrittenEdge& edge) { return edge.from < 0; }) ||
         std::count(graph.values.begin(), graph.values.end(), -1) > 0;
}

class Cutter {
 public:
  explicit Cutter(const Cut& cut)
      : cut_(cut), before_(dropped_before(cut.dropped)), random_(cut.seed) {}

  std::set<Dimension> sizes;  ///< that some list has: the numbers for those are not positions
  std::vector<Cut> consequences;

  void visit(Part& part) {
    const bool permutation = part.axes[0] == cut_.dimension && is_permutation(part);
    if (part.announces == cut_.dimension) part.values.front() -= before_.back();
    if (part.points_into == cut_.dimension && !permutation && !sizes.contains(part.announces))
      renumber(part);
    for (const std::size_t axis : {0, 1}) {
      if (part.axes.at(axis) == cut_.dimension) shorten(part, axis);
    }
    if (!permutation) return;
    std::int64_t next = part.span.low;
    for (const std::int64_t at : ascending_order(part.values)) part.values[at] = next++;
  }

 private:
  void renumber(Part& part) const {
    const std::int64_t first = std::min<std::int64_t>(part.span.low, 1);
    for (std::int64_t& value : part.values) {
      value -= before_[static_cast<std::size_t>(
          std::clamp<Quantity>(Quantity{value} - first, 0, std::ssize(before_) - 1))];
    }
  }

  Mask lines_to_drop(const Part& grid, std::size_t axis) {
    Mask mask = aligned(cut_.dropped, grid.extent(axis));
    if (cut_.manner == Manner::scattered) random_.shuffle(mask);
    if (cut_.manner != Manner::dullest) return mask;
    std::int64_t left = dropped_before(mask).back();
    for (const std::int64_t line : ascending_order(interest_of_lines(grid, axis))) {
      mask[line] = left-- > 0;
    }
    return mask;
  }

  void shorten(Part& part, std::size_t axis) {
    if (part.as<Grid>() != nullptr) {
      drop_lines(part, axis, lines_to_drop(part, axis));
    } else if (part.as<Repeat>() != nullptr) {
      drop(part.rounds, cut_.dropped);
    } else if (part.as<Graph>() == nullptr) {
      drop(part.values, cut_.dropped);
    } else if (axis == 1) {
      drop(part.edges, cut_.dropped);
    } else if (!has_lost_vertices(part)) {
      Mask lost = drop_vertices(part, aligned(cut_.dropped, part.width), cut_.manner);
      if (part.axes[1] != no_dimension) consequences.push_back({part.axes[1], std::move(lost)});
    }
  }

  const Cut& cut_;
  Numbers before_;
  gen::Random random_;
};

}  // namespace

void Cut::apply(Parts& parts) const {
  Cutter cutter(*this);
  for_each_part(parts, [&](const Part& part) {
    for (const Dimension axis : part.axes) {
      if (axis != no_dimension) cutter.sizes.insert(axis);
    }
  });
  for_each_part(parts, [&](Part& part) { cutter.visit(part); });
  // Graphs that share a count of edges can follow only one of them.
  if (cutter.consequences.empty()) return;
  Cutter of_edges(cutter.consequences.front());
  of_edges.sizes = cutter.sizes;
  for_each_part(parts, [&](Part& part) { of_edges.visit(part); });
}

std::int64_t plain_value(const Part& part) {
  const auto* grid = part.as<Grid>();
  const std::int64_t least = std::max(part.span.low, std::min<std::int64_t>(0, part.span.high));
  if (grid == nullptr) return least;
  const auto stands_out = [&](std::int64_t cell) {
    if (grid->regions) return cell == grid->regions->cell;
    const auto& route = grid->route;
    return route && (cell == route->from.marker || cell == route->to.marker ||
                     std::count(route->through.begin(), route->through.end(), cell) > 0);
  };
  const auto found = std::find_if_not(grid->kinds.begin(), grid->kinds.end(), stands_out);
  if (found != grid->kinds.end() && (grid->regions || grid->route)) return *found;
  if (grid->values) return least;
  return grid->alphabet.has('.') ? '.' : grid->alphabet.letters.front();
}

}  // namespace grader::input
