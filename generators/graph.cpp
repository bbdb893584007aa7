// Prints `vertices edges start` and a line per edge. See docs/generators.md for the arguments.

#include "gen/graph.hpp"

#include <string>
#include <vector>

#include "gen/arguments.hpp"
#include "gen/print.hpp"

namespace {

std::string make_test(const gen::Arguments& arguments, gen::Random& random) {
  const auto shape = arguments.choice("shape", gen::graph_shapes);
  const int vertices = arguments.integer("vertices", 1, 10'000'000);
  const int edges = arguments.integer("edges", 0, 10'000'000);
  const auto label_order = arguments.choice("labels", gen::orders, gen::Order::shuffled);
  const auto line_order = arguments.choice("lines", gen::orders, gen::Order::shuffled);

  gen::Graph graph = gen::make_graph(shape, vertices, edges, random);
  const std::vector<int> labels = gen::make_order(label_order, vertices, random);
  const int root = arguments.integer("root", 1, vertices, labels.front() + 1);
  const int start = arguments.integer("start", 1, vertices, root);
  graph = gen::relabelled(graph, gen::with_root_label(labels, root - 1));
  graph = gen::reordered(graph, line_order, random);
  return gen::format_line({vertices, edges, start}) + gen::format_edges(graph);
}

}  // namespace

int main(int argc, char** argv) {
  return gen::run_program(
      argc, argv, {"shape", "vertices", "edges", "labels", "lines", "root", "start"}, make_test);
}
