#include "problems/input/generation/traps.hpp"

#include <algorithm>
#include <set>

namespace grader::input {
namespace {

/// Vertex 0 leads to each of `ways` vertices, those to the hub, and the hub to all the rest.
std::vector<gen::Edge> funnel(int vertices, int edges) {
  const int ways = std::max(std::min(vertices / 2 - 1, edges - vertices + 2), 1);
  const int hub = ways + 1;
  std::vector<gen::Edge> made;
  for (int to = 1; to < vertices; ++to) {
    made.push_back(to <= ways ? gen::Edge{0, to, to} : gen::Edge{to == hub ? ways : hub, to, 0});
  }
  for (int way = 1; way < ways; ++way) made.push_back({way, hub, 2LL * (ways - way)});
  return made;
}

std::vector<gen::Edge> lattice(int vertices) {
  constexpr int width = 10;
  std::vector<gen::Edge> made;
  for (int to = 1; to < vertices; ++to) {
    made.push_back(to % width == 0 ? gen::Edge{to - width, to, any_weight}
                                   : gen::Edge{to - 1, to, 0});
  }
  for (int to = width; to < vertices; ++to) {
    if (to % width != 0) made.push_back({to - width, to, any_weight});
  }
  return made;
}

}  // namespace

gen::Graph make_trap(Trap trap, int vertices, int edges, bool spanning) {
  const int used =
      spanning ? vertices
               : std::min(vertices, trap == Trap::funnel ? edges / 3 * 2 + 2 : edges / 2 + 2);
  std::vector<gen::Edge> made = trap == Trap::funnel ? funnel(used, edges) : lattice(used);
  made.resize(std::min<std::size_t>(made.size(), edges));
  std::set<std::pair<int, int>> taken;
  for (const gen::Edge& edge : made) taken.emplace(edge.from, edge.to);
  // Further edges join near vertices, from the far end back, where they spoil the least.
  for (int step = 1; std::ssize(made) < edges; ++step) {
    for (int to = vertices - 1; to >= step && std::ssize(made) < edges; --to) {
      if (!taken.contains({to - step, to})) made.push_back({to - step, to, any_weight});
    }
  }
  return {vertices, made};
}

}  // namespace grader::input
