#include "problems/input/parsing/parse_structures.hpp"

namespace grader::input {
namespace {

using Connection = Graph::Connection;
using Format = Graph::Format;

void parse_layout(const Node& node, Graph& graph, Declarations& declared) {
  if (const Node* first = node.find("first")) graph.first = first->integer(0, 1);
  if (const Node* format = node.find("format")) {
    graph.format = format->choice<Format>();
    if (graph.format == Format::parents && !graph.tree) {
      throw format->error(tr("only a tree has parents"));
    }
    if (graph.format == Format::adjacency && declared.arguments()) {
      throw format->error(tr("a function takes edges or parents"));
    }
  }
  for (const auto& [key, format] :
       {std::pair{"root", Format::parents}, {"end", Format::adjacency}}) {
    const Node* mark = node.find(key);
    if (mark == nullptr) continue;
    if (graph.format != format) {
      throw mark->error(tr("'{}' goes only with format: {}", key,
                           format == Format::parents ? "parents" : "adjacency"));
    }
    graph.mark = mark->integer(-1, graph.first - 1);
  }
}

void parse_vertices(const Node& node, Graph& graph, Declarations& declared) {
  graph.vertices = declared.size(node.at("vertices"), tr("the number of vertices"));
  if (!declared[graph.vertices].fixed && !(graph.tree && declared.arguments())) {
    throw node.at("vertices")
        .error(tr("name the number of vertices in an earlier line, and give that name here"));
  }
  declared.require(node, Expression::of(1), declared.value_of(graph.vertices),
                   tr("there must be a vertex"));
}

void parse_weights(const Node& node, Graph& graph, Declarations& declared) {
  const Node* weights = node.find("weights");
  if (weights == nullptr) return;
  declared.within(graph.edges, [&] {
    graph.weights = declared.number(*weights, node.find("decimals"), tr("each weight"),
                                    Variable::Role::items, "weights");
  });
  declared.state_range(*graph.weights);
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
    declared.state(tr("every vertex can be reached from vertex {}", graph.first));
  } else if (graph.connection == Connection::strongly) {
    declared.state(tr("every vertex can be reached from every other"));
  }
}

}  // namespace

Graph parse_graph(const Node& node, Declarations& declared) {
  node.allow_only({"vertices", "edges", "weights", "decimals", "format", "first", "end", "directed",
                   "connected", "acyclic", "simple", "loops", "repeats"});
  Graph graph;
  parse_layout(node, graph, declared);
  parse_vertices(node, graph, declared);
  graph.edges = declared.size(node.at("edges"), tr("the number of edges"));
  graph.directed = flag(node, "directed");
  graph.acyclic = flag(node, "acyclic");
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
  parse_weights(node, graph, declared);
  require_edges(node, graph, declared);
  state_rules(graph, declared);
  return graph;
}

Graph parse_tree(const Node& node, Declarations& declared) {
  node.allow_only(
      {"vertices", "weights", "decimals", "format", "first", "root", "end", "directed"});
  Graph tree;
  tree.tree = tree.acyclic = true;
  parse_layout(node, tree, declared);
  tree.directed = flag(node, "directed") || tree.format == Format::parents;
  tree.connection = tree.directed && !(tree.mark && tree.format == Format::parents)
                        ? Connection::from_first
                        : Connection::connected;
  parse_vertices(node, tree, declared);
  const Expression fewer = declared.value_of(tree.vertices) - Expression::of(1);
  Variable edges{tr("the number of edges"), node.place(), Variable::Role::size, fewer, fewer};
  edges.fixed = true;
  tree.edges = declared.add(edges);
  if (node.find("weights") != nullptr && tree.mark && tree.format == Format::parents) {
    throw node.error(tr("a root has no weight; leave out 'root', so that it is the first vertex"));
  }
  parse_weights(node, tree, declared);
  if (tree.format == Format::parents && !tree.mark) {
    declared.state(tr("each vertex's parent has a smaller number than it has"));
  } else if (tree.connection == Connection::from_first) {
    declared.state(tr("the edges form a tree, and lead away from vertex {}", tree.first));
  } else {
    declared.state(tr("the edges form a tree"));
  }
  return tree;
}

}  // namespace grader::input
