// Prints `vertices` and an adjacency line per vertex. See docs/generators.md for the arguments.

#include "gen/tree.hpp"

#include <string>
#include <vector>

#include "gen/arguments.hpp"
#include "gen/print.hpp"

namespace {

std::string make_test(const gen::Arguments& arguments, gen::Random& random) {
  const auto shape = arguments.choice("shape", gen::tree_shapes);
  const int vertices = arguments.integer("vertices", 1, 10'000'000);
  const auto weights = arguments.choice("weights", gen::weight_patterns, gen::Weights::uniform);
  const int max_weight = arguments.integer("max_weight", 0, 1'000'000'000, 10'000);
  const int min_weight = arguments.integer("min_weight", 0, max_weight, 1);
  const auto label_order = arguments.choice("labels", gen::orders, gen::Order::shuffled);
  const auto line_order = arguments.choice("lines", gen::orders, gen::Order::shuffled);
  const auto edge_order = arguments.choice("neighbours", gen::orders, gen::Order::shuffled);

  gen::Graph tree = gen::make_tree(shape, vertices, random);
  tree = gen::weighted(tree, weights, min_weight, max_weight, random);
  const std::vector<int> labels = gen::make_order(label_order, vertices, random);
  const int root = arguments.integer("root", 1, vertices, labels.front() + 1);
  tree = gen::relabelled(tree, gen::with_root_label(labels, root - 1));
  tree = gen::reordered(tree, edge_order, random);
  const std::vector<int> lines = gen::make_order(line_order, vertices, random);
  return gen::format_line({vertices}) + gen::format_adjacency(tree, lines);
}

}  // namespace

int main(int argc, char** argv) {
  return gen::run_program(argc, argv,
                          {"shape", "vertices", "weights", "min_weight", "max_weight", "labels",
                           "lines", "neighbours", "root"},
                          make_test);
}
