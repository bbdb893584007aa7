#include "problems/input/validation/graph_rules.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

namespace grader::input {
namespace {

using Edges = std::vector<WrittenEdge>;

class Components {
 public:
  explicit Components(std::int64_t vertices) : leaders_(vertices) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  std::int64_t leader(std::int64_t vertex) {
    while (leaders_[vertex] != vertex) vertex = leaders_[vertex] = leaders_[leaders_[vertex]];
    return vertex;
  }

  /// False if they were joined already.
  bool join(std::int64_t a, std::int64_t b) {
    a = leader(a);
    b = leader(b);
    leaders_[a] = b;
    return a != b;
  }

 private:
  std::vector<std::int64_t> leaders_;
};

Successors successors(std::int64_t vertices, const Edges& edges, bool backwards) {
  Successors next(vertices);
  for (const WrittenEdge& edge : edges) {
    next[backwards ? edge.to : edge.from].push_back(backwards ? edge.from : edge.to);
  }
  return next;
}

/// The lowest vertex that vertex 0 does not lead to, or else the number of vertices.
std::int64_t first_unreached(const Successors& next) {
  const std::vector<bool> seen = reached_from(0, next);
  return std::find(seen.begin(), seen.end(), false) - seen.begin();
}

/// Sources are peeled off. Walking back from whatever is left must come round to a cycle.
const WrittenEdge* edge_on_a_cycle(std::int64_t vertices, const Edges& edges) {
  const Successors next = successors(vertices, edges, false);
  std::vector<std::int64_t> entering(vertices);
  for (const WrittenEdge& edge : edges) ++entering[edge.to];
  std::vector<std::int64_t> queue;
  for (std::int64_t vertex = 0; vertex < vertices; ++vertex) {
    if (entering[vertex] == 0) queue.push_back(vertex);
  }
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const std::int64_t vertex : next[queue[i]]) {
      if (--entering[vertex] == 0) queue.push_back(vertex);
    }
  }
  std::vector<const WrittenEdge*> way_in(vertices);
  const WrittenEdge* found = nullptr;
  for (const WrittenEdge& edge : edges) {
    if (entering[edge.from] > 0) found = way_in[edge.to] = &edge;
  }
  for (std::int64_t step = 0; found != nullptr && step < vertices; ++step)
    found = way_in[found->from];
  return found;
}

const WrittenEdge* first_repeat(const Edges& edges, bool directed) {
  std::vector<std::tuple<std::int64_t, std::int64_t, const WrittenEdge*>> sorted;
  for (const WrittenEdge& edge : edges) {
    const bool turned = !directed && edge.from > edge.to;
    sorted.emplace_back(turned ? edge.to : edge.from, turned ? edge.from : edge.to, &edge);
  }
  std::sort(sorted.begin(), sorted.end());
  const WrittenEdge* found = nullptr;
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    const auto& [from, to, edge] = sorted[i];
    if (from != std::get<0>(sorted[i - 1]) || to != std::get<1>(sorted[i - 1])) continue;
    if (found == nullptr || edge < found) found = edge;
  }
  return found;
}

std::optional<Message> disconnection(const Graph& graph, std::int64_t vertices, const Edges& edges,
                                     Components& components) {
  const auto no_way = [&](std::int64_t from, std::int64_t to) {
    return tr("the graph must be connected, but no path leads from vertex {} to vertex {}",
              graph.spell(from), graph.spell(to));
  };
  if (graph.connection == Graph::Connection::any) return std::nullopt;
  for (std::int64_t vertex = 0; vertex < vertices; ++vertex) {
    if (components.leader(vertex) != components.leader(0)) return no_way(0, vertex);
  }
  if (graph.connection == Graph::Connection::connected) return std::nullopt;
  const std::int64_t unreached = first_unreached(successors(vertices, edges, false));
  if (unreached < vertices) return no_way(0, unreached);
  if (graph.connection == Graph::Connection::from_first) return std::nullopt;
  const std::int64_t stranded = first_unreached(successors(vertices, edges, true));
  return stranded < vertices ? std::optional(no_way(stranded, 0)) : std::nullopt;
}

/// The first edge that is written the wrong way round or too late, or has a weight again.
std::optional<std::pair<const WrittenEdge*, Message>> misfit(const Graph& graph,
                                                             const Edges& edges) {
  std::set<std::pair<std::size_t, std::int64_t>> weights;
  for (const WrittenEdge* before = nullptr; const WrittenEdge& edge : edges) {
    if (graph.rising && edge.from > edge.to)
      return {{&edge, tr("must start with its lower vertex")}};
    if (graph.sorted && before != nullptr &&
        std::pair(edge.from, edge.to) < std::pair(before->from, before->to)) {
      return {{&edge, tr("belongs before the one above, since the edges must be sorted")}};
    }
    for (std::size_t i = 0; graph.distinct && i <= edge.more.size(); ++i) {
      if (weights.emplace(i, i == 0 ? edge.weight : edge.more[i - 1]).second) continue;
      return {{&edge, tr("has the weight of an earlier one")}};
    }
    before = &edge;
  }
  return std::nullopt;
}

}  // namespace

std::vector<bool> reached_from(std::int64_t start, const Successors& next) {
  std::vector<bool> seen(next.size());
  std::vector<std::int64_t> queue{start};
  seen[start] = true;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const std::int64_t vertex : next[queue[i]]) {
      if (!seen[vertex]) queue.push_back(vertex);
      seen[vertex] = true;
    }
  }
  return seen;
}

std::optional<Flaw> broken_graph_rule(const Graph& graph, std::int64_t vertices, const Edges& edges,
                                      std::size_t start) {
  const auto blame = [&](const WrittenEdge& edge, const Message& why) {
    return Flaw{edge.offset,
                tr("the edge {} {} {}", graph.spell(edge.from), graph.spell(edge.to), why)};
  };
  const Message cycle = tr("lies on a cycle, and there must be none");
  for (const WrittenEdge& edge : edges) {
    if (graph.loops || edge.from != edge.to) continue;
    return blame(edge, tr("joins a vertex to itself"));
  }
  if (const WrittenEdge* edge = graph.repeats ? nullptr : first_repeat(edges, graph.directed)) {
    return blame(*edge, tr("is repeated"));
  }
  if (const auto found = misfit(graph, edges)) return blame(*found->first, found->second);
  if (!graph.acyclic && graph.connection == Graph::Connection::any) return std::nullopt;
  const bool forest = graph.tree || (graph.acyclic && !graph.directed);
  Components components(vertices);
  for (const WrittenEdge& edge : edges) {
    if (!components.join(edge.from, edge.to) && forest) return blame(edge, cycle);
  }
  if (graph.acyclic && !forest) {
    if (const WrittenEdge* edge = edge_on_a_cycle(vertices, edges)) return blame(*edge, cycle);
  }
  const auto gap = disconnection(graph, vertices, edges, components);
  return gap ? std::optional(Flaw{start, *gap}) : std::nullopt;
}

}  // namespace grader::input
