#include "input/parse_structures.hpp"

namespace grader::input {
namespace {

using Connection = Graph::Connection;
using Format = Graph::Format;

void parse_layout(const Node& node, Graph& graph, Declarations& declared) {
  if (const Node* first = node.find("first")) graph.first = first->integer(0, 1);
  if (const Node* format = node.find("format")) {
    graph.format = format->choice<Format>();
    if (graph.format == Format::parents && !graph.tree) {
      throw format->error(tr("only a tree has parents", "parents 형식은 트리에만 쓸 수 있습니다"));
    }
    if (graph.format == Format::adjacency && declared.arguments()) {
      throw format->error(tr("a function takes edges or parents",
                             "함수에는 edges나 parents 형식만 쓸 수 있습니다"));
    }
  }
  for (const auto& [key, format] :
       {std::pair{"root", Format::parents}, {"end", Format::adjacency}}) {
    const Node* mark = node.find(key);
    if (mark == nullptr) continue;
    if (graph.format != format) {
      throw mark->error(tr("'{}' goes only with format: {}", "'{}'은(는) format: {}에만 씁니다",
                           key, format == Format::parents ? "parents" : "adjacency"));
    }
    graph.mark = mark->integer(-1, graph.first - 1);
  }
}

void parse_vertices(const Node& node, Graph& graph, Declarations& declared) {
  graph.vertices = declared.size(node.at("vertices"), tr("the number of vertices", "정점의 수"));
  if (!declared[graph.vertices].fixed && !(graph.tree && declared.arguments())) {
    throw node.at("vertices")
        .error(tr("name the number of vertices in an earlier line, and give that name here",
                  "앞 줄에서 정점의 수에 이름을 붙이고 여기에 그 이름을 적으세요"));
  }
  declared.require(node, Expression::of(1), declared.value_of(graph.vertices),
                   tr("there must be a vertex", "정점이 하나 이상 있어야 합니다"));
}

void parse_weights(const Node& node, Graph& graph, Declarations& declared) {
  const Node* weights = node.find("weights");
  if (weights == nullptr) return;
  declared.within(graph.edges, [&] {
    graph.weights = declared.number(*weights, node.find("decimals"), tr("each weight", "각 가중치"),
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
        tr("{} has at most {} edges, and this one has {}",
           "{}의 간선은 {}개 이하인데 여기서는 {}개입니다", what, most.text(), m.text()));
  };
  if (graph.connection != Connection::any) {
    // One vertex alone is strongly connected.
    const Expression fewest =
        graph.connection == Connection::strongly
            ? Expression::combine(Expression::Kind::least, n, Expression::of(2) * fewer)
            : fewer;
    declared.require(
        node, fewest, m,
        tr("a connected graph has at least {} edges, and this one has {}",
           "연결 그래프의 간선은 {}개 이상인데 여기서는 {}개입니다", fewest.text(), m.text()));
  }
  if (graph.acyclic && !graph.directed) {
    at_most(fewer, tr("a graph without cycles", "사이클이 없는 그래프"));
  } else if (!graph.repeats) {
    Expression pairs = n * fewer;
    if (!graph.directed || graph.acyclic) {
      pairs = Expression::combine(Expression::Kind::divide, pairs, Expression::of(2));
    }
    at_most(graph.loops ? pairs + n : pairs,
            tr("a graph without repeated edges", "중복 간선이 없는 그래프"));
  } else if (!graph.loops) {
    declared.require(node, Expression::combine(Expression::Kind::least, m, Expression::of(1)),
                     fewer, tr("an edge needs two vertices", "간선에는 정점이 둘 필요합니다"));
  }
}

void state_rules(const Graph& graph, Declarations& declared) {
  declared.state(
      graph.loops ? tr("an edge may join a vertex to itself", "간선의 양 끝이 같은 정점일 수 있다")
                  : tr("no edge joins a vertex to itself", "간선의 양 끝은 서로 다르다"));
  declared.state(graph.repeats ? tr("an edge may be repeated", "같은 간선이 여러 번 나올 수 있다")
                               : tr("no edge is repeated", "같은 간선은 한 번만 나온다"));
  if (graph.acyclic) declared.state(tr("the graph has no cycle", "그래프에는 사이클이 없다"));
  if (graph.connection == Connection::connected) {
    declared.state(graph.directed ? tr("the graph is connected if directions are ignored",
                                       "방향을 무시하면 연결 그래프이다")
                                  : tr("the graph is connected", "연결 그래프이다"));
  } else if (graph.connection == Connection::from_first) {
    declared.state(tr("every vertex can be reached from vertex {}",
                      "{}번 정점에서 모든 정점으로 갈 수 있다", graph.first));
  } else if (graph.connection == Connection::strongly) {
    declared.state(tr("every vertex can be reached from every other",
                      "어느 정점에서든 모든 정점으로 갈 수 있다"));
  }
}

}  // namespace

Graph parse_graph(const Node& node, Declarations& declared) {
  node.allow_only({"vertices", "edges", "weights", "decimals", "format", "first", "end", "directed",
                   "connected", "acyclic", "simple", "loops", "repeats"});
  Graph graph;
  parse_layout(node, graph, declared);
  parse_vertices(node, graph, declared);
  graph.edges = declared.size(node.at("edges"), tr("the number of edges", "간선의 수"));
  graph.directed = flag(node, "directed");
  graph.acyclic = flag(node, "acyclic");
  graph.loops = flag(node, "loops", !flag(node, "simple", true) && !graph.acyclic);
  graph.repeats = flag(node, "repeats", !flag(node, "simple", true));
  graph.connection = connection_of(node, graph);
  const bool has_cycle =
      graph.loops || (graph.repeats && !graph.directed) || graph.connection == Connection::strongly;
  if ((graph.acyclic && has_cycle) || (flag(node, "simple") && (graph.loops || graph.repeats))) {
    throw node.error(
        tr("'acyclic' and 'simple' rule out what another key here asks for; remove one of them",
           "'acyclic'이나 'simple'이 다른 키와 모순됩니다. 둘 중 하나를 지우세요"));
  }
  if (graph.format == Format::adjacency && graph.loops && !graph.directed) {
    throw node.error(tr("undirected adjacency lines cannot hold loops; use format: edges",
                        "무방향 인접 목록에는 루프를 적을 수 없습니다. format: edges를 쓰세요"));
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
  Variable edges{tr("the number of edges", "간선의 수"), node.place(), Variable::Role::size, fewer,
                 fewer};
  edges.fixed = true;
  tree.edges = declared.add(edges);
  if (node.find("weights") != nullptr && tree.mark && tree.format == Format::parents) {
    throw node.error(tr("a root has no weight; leave out 'root', so that it is the first vertex",
                        "루트에는 가중치가 없습니다. 'root'를 빼면 첫 정점이 루트가 됩니다"));
  }
  parse_weights(node, tree, declared);
  if (tree.format == Format::parents && !tree.mark) {
    declared.state(tr("each vertex's parent has a smaller number than it has",
                      "각 정점의 부모는 그 정점보다 번호가 작다"));
  } else if (tree.connection == Connection::from_first) {
    declared.state(tr("the edges form a tree, and lead away from vertex {}",
                      "간선은 {}번 정점에서 뻗어 나가는 트리를 이룬다", tree.first));
  } else {
    declared.state(tr("the edges form a tree", "간선은 트리를 이룬다"));
  }
  return tree;
}

}  // namespace grader::input
