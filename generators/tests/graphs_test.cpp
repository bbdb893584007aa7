// Graphs and trees, checked with code that shares nothing with the generators.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

#include "gen/graph.hpp"
#include "gen/tree.hpp"

namespace {

using gen::Graph;
using gen::GraphShape;
using gen::TreeShape;
using testing::AllOf;
using testing::Each;
using testing::Ge;
using testing::Le;

int any_between(int low, int high) {
  return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

std::set<std::pair<int, int>> distinct_edges(const Graph& graph) {
  std::set<std::pair<int, int>> pairs;
  for (const gen::Edge& edge : graph.edges) pairs.insert(std::minmax(edge.from, edge.to));
  return pairs;
}

bool has_proper_ends(const Graph& graph) {
  return std::all_of(graph.edges.begin(), graph.edges.end(), [&](const gen::Edge& edge) {
    return edge.from != edge.to && std::min(edge.from, edge.to) >= 0 &&
           std::max(edge.from, edge.to) < graph.vertices;
  });
}

std::vector<int> degrees(const Graph& graph) {
  std::vector<int> degree(graph.vertices);
  for (const gen::Edge& edge : graph.edges) {
    ++degree.at(edge.from);
    ++degree.at(edge.to);
  }
  return degree;
}

int count_degree(const Graph& graph, int degree) {
  const std::vector<int> all = degrees(graph);
  return static_cast<int>(std::count(all.begin(), all.end(), degree));
}

int count_components(const Graph& graph) {
  std::vector<int> colour(graph.vertices);
  for (int vertex = 0; vertex < graph.vertices; ++vertex) colour[vertex] = vertex;
  for (const gen::Edge& edge : graph.edges) {
    const int from = colour.at(edge.from);
    const int to = colour.at(edge.to);
    std::replace(colour.begin(), colour.end(), from, to);
  }
  return static_cast<int>(std::set<int>(colour.begin(), colour.end()).size());
}

int height(const Graph& tree) {
  std::vector<int> depth(tree.vertices);
  for (const gen::Edge& edge : tree.edges) depth.at(edge.to) = depth.at(edge.from) + 1;
  return *std::max_element(depth.begin(), depth.end());
}

bool has_shape(const Graph& graph, GraphShape shape) {
  const int edges = static_cast<int>(graph.edges.size());
  const int lonely = count_degree(graph, 0);
  const int used = graph.vertices - lonely;
  const auto pairs = distinct_edges(graph);
  if (shape != GraphShape::repeated && pairs.size() != graph.edges.size()) return false;
  switch (shape) {
    case GraphShape::uniform:
      return true;
    case GraphShape::sparse:
      return count_components(graph) == 1;
    case GraphShape::dense:
      return edges == 0 || (degrees(graph)[0] > 0 && (used - 1) * (used - 2) / 2 < edges);
    case GraphShape::disconnected:
      return count_components(graph) == 2;
    case GraphShape::repeated:
      return 2 * pairs.size() <= graph.edges.size() && degrees(graph)[0] > 0 &&
             count_components(graph) == lonely + 1;
    case GraphShape::isolated:
      return degrees(graph)[0] == 0;
    case GraphShape::path:
      for (int vertex = 1; vertex < graph.vertices; ++vertex) {
        if (!pairs.contains({vertex - 1, vertex})) return false;
      }
      return true;
    case GraphShape::star:
      return degrees(graph)[0] == graph.vertices - 1;
  }
  return false;
}

TEST(Graph, HasItsShapeForEveryPossibleNumberOfEdges) {
  gen::Random random(1);
  for (const auto& [name, shape] : gen::graph_shapes) {
    for (int vertices = 2; vertices <= 14; ++vertices) {
      const gen::EdgeRange range = gen::edge_range(shape, vertices);
      for (int edges = static_cast<int>(range.fewest); edges <= std::min(range.most, 99LL);
           ++edges) {
        const Graph graph = gen::make_graph(shape, vertices, edges, random);
        ASSERT_TRUE(graph.vertices == vertices && std::ssize(graph.edges) == edges &&
                    has_proper_ends(graph) && has_shape(graph, shape))
            << name << " vertices=" << vertices << " edges=" << edges;
      }
    }
  }
}

TEST(Graph, HasItsShapeAtFullSize) {
  gen::Random random(1);
  for (const auto& [name, shape] : gen::graph_shapes) {
    const Graph graph = gen::make_graph(shape, 300, 3000, random);
    EXPECT_TRUE(has_proper_ends(graph) && has_shape(graph, shape)) << name;
  }
}

TEST(Graph, RefusesImpossibleSizes) {
  gen::Random random(1);
  EXPECT_THROW(gen::make_graph(GraphShape::uniform, 0, 0, random), std::invalid_argument);
  EXPECT_THROW(gen::make_graph(GraphShape::dense, 4, 7, random), std::invalid_argument);
  EXPECT_THROW(gen::make_graph(GraphShape::sparse, 4, 2, random), std::invalid_argument);
  EXPECT_THROW(gen::make_graph(GraphShape::disconnected, 4, 3, random), std::invalid_argument);
  EXPECT_THROW(gen::make_graph(GraphShape::repeated, 1, 2, random), std::invalid_argument);
  EXPECT_THROW(gen::make_tree(TreeShape::path, 0, random), std::invalid_argument);
}

TEST(Edges, ShufflingKeepsTheGraph) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    gen::Random random(seed);
    const Graph graph = gen::make_graph(GraphShape::uniform, 12, any_between(0, 66), random);
    const std::vector<int> labels = gen::with_root_label(random.permutation(12), 5);
    const Graph shuffled =
        gen::reordered(gen::relabelled(graph, labels), gen::Order::shuffled, random);
    std::vector<int> back(12);
    for (int vertex = 0; vertex < 12; ++vertex) back[labels[vertex]] = vertex;
    RC_ASSERT(labels[0] == 5);
    RC_ASSERT(degrees(shuffled)[5] == degrees(graph)[0]);
    RC_ASSERT(distinct_edges(gen::relabelled(shuffled, back)) == distinct_edges(graph));
  }));
}

TEST(Edges, WeightsFollowTheirPattern) {
  gen::Random random(1);
  const Graph path = gen::make_tree(TreeShape::path, 1001, random);
  const auto weights = [&](gen::Weights pattern) {
    std::vector<long long> all;
    for (const gen::Edge& edge : gen::weighted(path, pattern, 3, 6, random).edges) {
      all.push_back(edge.weight);
    }
    return all;
  };
  const auto uniform = weights(gen::Weights::uniform);
  EXPECT_EQ(std::set(uniform.begin(), uniform.end()), (std::set<long long>{3, 4, 5, 6}));
  const auto skewed = weights(gen::Weights::skewed);
  EXPECT_THAT(std::count(skewed.begin(), skewed.end(), 3), AllOf(Ge(870), Le(940)));
  const auto heavy_last = weights(gen::Weights::heavy_last);
  EXPECT_EQ(std::find(heavy_last.begin(), heavy_last.end(), 6) - heavy_last.begin(), 998);
  EXPECT_EQ(heavy_last.back(), 6);
}

TEST(Tree, IsATreeWithParentsFirst) {
  for (const auto& named : gen::tree_shapes) {
    EXPECT_TRUE(rc::check([&](std::uint64_t seed) {
      gen::Random random(seed);
      const int vertices = any_between(1, 40);
      const Graph tree = gen::make_tree(named.value, vertices, random);
      RC_ASSERT(tree.vertices == vertices);
      RC_ASSERT(std::ssize(tree.edges) == vertices - 1);
      RC_ASSERT(count_components(tree) == 1);
      for (int i = 0; i < vertices - 1; ++i) {
        RC_ASSERT(tree.edges[i].to == i + 1 && tree.edges[i].from <= i);
      }
    })) << named.name;
  }
}

Graph tree_of_1000(TreeShape shape) {
  gen::Random random(1);
  return gen::make_tree(shape, 1000, random);
}

TEST(Tree, HasTheHeightOfItsShape) {
  EXPECT_EQ(height(tree_of_1000(TreeShape::path)), 999);
  EXPECT_EQ(height(tree_of_1000(TreeShape::star)), 1);
  EXPECT_EQ(height(tree_of_1000(TreeShape::binary)), 9);
  EXPECT_EQ(height(tree_of_1000(TreeShape::broom)), 500);
  EXPECT_EQ(height(tree_of_1000(TreeShape::dumbbell)), 334);
  EXPECT_EQ(height(tree_of_1000(TreeShape::spider)), 32);
  EXPECT_LT(height(tree_of_1000(TreeShape::shallow)), 25);
}

TEST(Tree, HasTheDegreesOfItsShape) {
  EXPECT_THAT(degrees(tree_of_1000(TreeShape::binary)), Each(Le(3)));
  EXPECT_EQ(count_degree(tree_of_1000(TreeShape::broom), 501), 1);
  EXPECT_EQ(count_degree(tree_of_1000(TreeShape::dumbbell), 334), 2);
  EXPECT_EQ(degrees(tree_of_1000(TreeShape::spider))[0], 32);
  EXPECT_EQ(count_degree(tree_of_1000(TreeShape::spider), 1), 32);
}

TEST(Tree, CaterpillarWithoutItsLeavesIsAPath) {
  Graph tree = tree_of_1000(TreeShape::caterpillar);
  const std::vector<int> degree = degrees(tree);
  std::erase_if(tree.edges, [&](const gen::Edge& edge) {
    return degree[edge.from] == 1 || degree[edge.to] == 1;
  });
  EXPECT_THAT(degrees(tree), Each(Le(2)));
  EXPECT_THAT(tree.edges.size(), AllOf(Ge(497U), Le(499U)));
}

TEST(Tree, UniformGivesEachOfTheSixteenTreesOnFourVerticesEquallyOften) {
  gen::Random random(1);
  std::map<std::set<std::pair<int, int>>, int> counts;
  for (int i = 0; i < 16000; ++i) {
    const Graph tree = gen::make_tree(TreeShape::uniform, 4, random);
    ++counts[distinct_edges(gen::relabelled(tree, random.permutation(4)))];
  }
  EXPECT_EQ(counts.size(), 16U);
  for (const auto& entry : counts) EXPECT_THAT(entry.second, AllOf(Ge(890), Le(1110)));
}

}  // namespace
