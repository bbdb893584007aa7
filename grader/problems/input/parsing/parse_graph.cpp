#include "problems/input/parsing/parse_structures.hpp"

namespace grader::input {
namespace {

using Connection = Graph::Connection;
using Format = Graph::Format;

void parse_vertices(const Node& node, Graph& graph, Declarations& declared) {
  graph.vertices = declared.size(node.at("vertices"), tr("the number of vertices"));
  const bool is_evident = declared.arguments() && (graph.tree || graph.format == Format::matrix);
  if (!declared[graph.vertices].fixed && !is_evident) {
    throw node.at("vertices")
        .error(tr("name the number of vertices in an earlier line, and give that name here"));
  }
  declared.require(node, Expression::of(1), declared.value_of(graph.vertices),
                   tr("there must be a vertex"));
  if (graph.letter == 0) return;
  declared.require(node, declared.value_of(graph.vertices), Expression::of(26),
                   tr("there are only 26 letters for the vertices"));
}

/// `name` is empty for the only weight.
void add_weight(const Node& node, const Node& range, const std::string& name, Graph& graph,
                Declarations& declared) {
  const Expression edges = declared.value_of(graph.edges);
  VariableIndex slot = 0;
  declared.within(graph.edges, [&] {
    slot = declared.number(range, node.find("decimals"),
                           name.empty() ? tr("each weight") : verbatim(name + "[i]"),
                           Variable::Role::items, name.empty() ? "weights" : name);
    if (!graph.distinct) return;
    declared.require(node, edges, number_series(name, {}, declared[slot]).variety,
                     tr("no two edges have the same weight"));
  });
  declared.state_range(slot);
  declared.add(number_series(name, {{edges}}, declared[slot]));
  if (graph.weights) graph.more_weights.push_back(slot);
  graph.weights = graph.weights.value_or(slot);
}

void name_edges(const Node& node, Graph& graph, Declarations& declared) {
  const Node* ends = node.find("ends");
  const Strings names = ends == nullptr ? Strings(2) : ends->texts();
  if (ends != nullptr && (names.size() != 2 || !std::ranges::all_of(names, is_name))) {
    throw ends->error(tr("'ends' takes two names, such as [u, v]"));
  }
  const Expression edges = declared.value_of(graph.edges);
  const Expression vertices = declared.value_of(graph.vertices);
  graph.series = declared.add(Series{edges_name, {{edges}}});
  for (const std::string& name : names) {
    declared.add(Series{name,
                        {{edges}},
                        Expression::of(graph.first),
                        vertices + Expression::of(graph.first - 1),
                        vertices});
  }
}

void parse_weights(const Node& node, Graph& graph, Declarations& declared) {
  const Node* weights = node.find("weights");
  graph.distinct = flag(node, "distinct");
  if (weights == nullptr) {
    if (graph.distinct) throw node.error(tr("'distinct' is about weights, and there are none"));
    return;
  }
  if (weights->kind() != Node::Kind::map || weights->entries().empty()) {
    add_weight(node, *weights, "", graph, declared);
  } else if (graph.format <= Format::parents) {
    for (const auto& [name, range] : weights->entries())
      add_weight(node, range, name.text(), graph, declared);
  } else {
    throw weights->error(tr("weights can have names only with format: edges or parents"));
  }
  if (graph.distinct) declared.state(tr("no two edges have the same weight"));
}

/// What all formats share, once the number of edges is known.
void parse_edges(const Node& node, Graph& graph, Declarations& declared) {
  name_edges(node, graph, declared);
  parse_weights(node, graph, declared);
  if (graph.format == Format::matrix) parse_matrix(node, graph, declared);
  if (graph.rising) declared.state(tr("each edge leads from its lower vertex to its higher one"));
  if (graph.sorted)
    declared.state(tr("the edges are sorted by their first vertex, and then by their second"));
}

/// A matrix need not say how many it has.
VariableIndex count_edges(const Node& node, const Graph& graph, Declarations& declared) {
  if (graph.format != Format::matrix || node.find("edges") != nullptr) {
    return declared.size(node.at("edges"), tr("the number of edges"));
  }
  const Expression vertices = declared.value_of(graph.vertices);
  Variable any{
      tr("the number of edges"), node.place(), Variable::Role::measure, {}, vertices * vertices};
  any.has_low = any.has_high = false;
  return declared.add(any);
}

VariableIndex count_roots(const Node& node, const Graph& forest, Declarations& declared) {
  if (!forest.mark)
    throw node.error(tr("'roots' needs 'root', which says what a root has for a parent"));
  const VariableIndex slot = declared.measure(node, tr("the number of roots"));
  declared.state_range(slot);
  Variable& roots = declared[slot];
  if (!roots.has_low) roots.low = Expression::of(1);
  if (!roots.has_high) roots.high = declared.value_of(forest.vertices);
  const Message rule = tr("a forest has at least one root, and no more roots than vertices");
  declared.require(node, Expression::of(1), declared.value_of(slot), rule);
  declared.require(node, declared.value_of(slot), declared.value_of(forest.vertices), rule);
  return slot;
}

Message shape_of_tree(const Graph& tree) {
  if (tree.roots) return tr("the edges form a forest");
  if (tree.format == Format::parents && !tree.mark) {
    return tr("each vertex's parent has a smaller number than it has");
  }
  if (tree.format == Format::children) {
    return tree.connection == Connection::from_first
               ? tr("the vertices form a binary tree whose root is {}, and {} stands for no child",
                    tree.spell(0), tree.spell_mark())
               : tr("the vertices form a binary tree, and {} stands for no child",
                    tree.spell_mark());
  }
  return tree.connection == Connection::from_first
             ? tr("the edges form a tree, and lead away from vertex {}", tree.spell(0))
             : tr("the edges form a tree");
}

Connection connection_of(const Node& node, const Graph& graph) {
  const Node* value = node.find("connected");
  if (value == nullptr) return Connection::any;
  if (!is_one_of(value->text(), {"from-first", "strongly"})) {
    if (value->text().size() > 5) value->choice({"true", "false", "from-first", "strongly"});
    return flag(node, "connected") ? Connection::connected : Connection::any;
  }
  if (!graph.directed) return Connection::connected;
  return value->text() == "strongly" ? Connection::strongly : Connection::from_first;
}

void require_edges(const Node& node, const Graph& graph, Declarations& declared) {
  const Expression n = declared.value_of(graph.vertices);
  const Expression m = declared.value_of(graph.edges);
  const Expression fewer = n - Expression::of(1);
  const auto at_most = [&](const Expression& most, const Message& what) {
    declared.require(
        node, m, most,
        tr("{} has at most {} edges, and this one has {}", what, most.text(), m.text()));
  };
  if (graph.connection != Connection::any) {
    // One vertex alone is strongly connected.
    const Expression fewest =
        graph.connection == Connection::strongly
            ? Expression::combine(Expression::Kind::least, n, Expression::of(2) * fewer)
            : fewer;
    declared.require(node, fewest, m,
                     tr("a connected graph has at least {} edges, and this one has {}",
                        fewest.text(), m.text()));
  }
  if (graph.acyclic && !graph.directed) {
    at_most(fewer, tr("a graph without cycles"));
  } else if (!graph.repeats) {
    Expression pairs = n * fewer;
    if (!graph.directed || graph.acyclic) {
      pairs = Expression::combine(Expression::Kind::divide, pairs, Expression::of(2));
    }
    at_most(graph.loops ? pairs + n : pairs, tr("a graph without repeated edges"));
  } else if (!graph.loops) {
    declared.require(node, Expression::combine(Expression::Kind::least, m, Expression::of(1)),
                     fewer, tr("an edge needs two vertices"));
  }
}

void state_rules(const Graph& graph, Declarations& declared) {
  declared.state(graph.loops ? tr("an edge may join a vertex to itself")
                             : tr("no edge joins a vertex to itself"));
  declared.state(graph.repeats ? tr("an edge may be repeated") : tr("no edge is repeated"));
  if (graph.acyclic) declared.state(tr("the graph has no cycle"));
  if (graph.connection == Connection::connected) {
    declared.state(graph.directed ? tr("the graph is connected if directions are ignored")
                                  : tr("the graph is connected"));
  } else if (graph.connection == Connection::from_first) {
    declared.state(tr("every vertex can be reached from vertex {}", graph.spell(0)));
  } else if (graph.connection == Connection::strongly) {
    declared.state(tr("every vertex can be reached from every other"));
  }
}

}  // namespace

Graph parse_graph(const Node& node, Declarations& declared) {
  node.allow_only({"vertices", "edges", "weights", "decimals", "format", "first", "end", "directed",
                   "connected", "acyclic", "simple", "loops", "repeats", "distinct", "ends",
                   "rising", "sorted", "none", "cells"});
  Graph graph;
  parse_layout(node, graph, declared);
  parse_vertices(node, graph, declared);
  graph.edges = count_edges(node, graph, declared);
  graph.directed = flag(node, "directed");
  graph.acyclic = flag(node, "acyclic") || (graph.rising && graph.directed);
  graph.loops = flag(node, "loops", !flag(node, "simple", true) && !graph.acyclic);
  graph.repeats = flag(node, "repeats", !flag(node, "simple", true));
  graph.connection = connection_of(node, graph);
  const bool has_cycle =
      graph.loops || (graph.repeats && !graph.directed) || graph.connection == Connection::strongly;
  if ((graph.acyclic && has_cycle) || (flag(node, "simple") && (graph.loops || graph.repeats))) {
    throw node.error(
        tr("'acyclic' and 'simple' rule out what another key here asks for; remove one of them"));
  }
  if (graph.format == Format::adjacency && graph.loops && !graph.directed) {
    throw node.error(tr("undirected adjacency lines cannot hold loops; use format: edges"));
  }
  if (graph.format == Format::matrix && graph.repeats) {
    throw node.error(tr("a matrix cannot hold repeated edges"));
  }
  parse_edges(node, graph, declared);
  require_edges(node, graph, declared);
  state_rules(graph, declared);
  return graph;
}

Graph parse_tree(const Node& node, Declarations& declared) {
  node.allow_only({"vertices", "weights", "decimals", "format", "first", "root", "roots", "end",
                   "directed", "distinct", "ends", "rising", "sorted", "column", "labelled", "none",
                   "cells"});
  Graph tree;
  tree.tree = tree.acyclic = true;
  parse_layout(node, tree, declared);
  tree.directed =
      flag(node, "directed") || tree.format == Format::parents || tree.format == Format::children;
  tree.connection = tree.directed && node.find("root") == nullptr ? Connection::from_first
                                                                  : Connection::connected;
  parse_vertices(node, tree, declared);
  if (const Node* roots = node.find("roots")) {
    tree.roots = count_roots(*roots, tree, declared);
    tree.connection = Connection::any;
  }
  const Expression fewer = declared.value_of(tree.vertices) -
                           (tree.roots ? declared.value_of(*tree.roots) : Expression::of(1));
  Variable edges{tr("the number of edges"), node.place(), Variable::Role::size, fewer, fewer};
  edges.fixed = true;
  tree.edges = declared.add(edges);
  parse_edges(node, tree, declared);
  declared.state(shape_of_tree(tree));
  return tree;
}

}  // namespace grader::input
