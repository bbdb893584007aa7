#include <algorithm>

#include "gen/graph.hpp"
#include "problems/input/generation/making.hpp"
#include "problems/input/generation/traps.hpp"

namespace grader::input {
namespace {

using Connection = Graph::Connection;
using Format = Graph::Format;

/// A graph of the library, one of its trees with further edges, or a trap.
struct Shape {
  std::string name;
  std::variant<gen::GraphShape, gen::TreeShape, Trap> form;
};

/// The second is the one with the longest paths.
std::vector<Shape> shapes_for(const Graph& graph) {
  std::vector<Shape> shapes;
  if (graph.tree || (graph.acyclic && !graph.directed)) {
    for (const auto& [name, form] : gen::tree_shapes) shapes.push_back({std::string(name), form});
    return shapes;
  }
  using enum gen::GraphShape;
  shapes = {{"sparse", sparse}, {"path", gen::TreeShape::path}, {"path-with-shortcuts", path}};
  if (graph.connection == Connection::strongly) return shapes;
  shapes.insert(shapes.end(),
                {{"star", star}, {"binary", gen::TreeShape::binary}, {"dense", dense}});
  if (graph.weights)
    shapes.insert(shapes.end(), {{"funnel", Trap::funnel}, {"lattice", Trap::lattice}});
  if (graph.repeats) shapes.push_back({"repeated", repeated});
  if (graph.connection != Connection::any) return shapes;
  shapes.insert(shapes.end(),
                {{"uniform", uniform}, {"disconnected", disconnected}, {"isolated", isolated}});
  return shapes;
}

class GraphMaker {
 public:
  GraphMaker(const Graph& graph, Making& making)
      : graph_(graph),
        making_(making),
        random_(making.random),
        vertices_(static_cast<int>(making.size(graph.vertices))),
        wanted_(static_cast<int>(making.size(graph.edges))),
        pairs_(std::int64_t{vertices_} * (vertices_ - 1) / 2) {}

  gen::Graph make() {
    const std::vector<Shape> shapes = shapes_for(graph_);
    const Shape& shape = shapes[making_.shape(shapes.size())];
    made_ = simple_graph(shape);
    made_.vertices = vertices_;
    const bool trap = std::holds_alternative<Trap>(shape.form);
    const std::size_t planned = trap ? made_.edges.size() : 0;
    direct(trap);
    add_special_edges();
    weigh(shape.name == "path-with-shortcuts", planned);
    return disguised();
  }

 private:
  /// How many edges are neither loops, nor repeats, nor the reverse of another.
  int plain_edges(const Shape& shape) {
    const bool closes = graph_.connection == Connection::strongly && vertices_ > 1;
    const int most = static_cast<int>(std::min<std::int64_t>(wanted_ - (closes ? 1 : 0), pairs_));
    const int fewest = graph_.connection == Connection::any ? std::min(most, 1) : vertices_ - 1;
    int special = 0;
    if (graph_.loops) special += std::min(vertices_, 1 + most / 8);
    if (graph_.repeats) special += 1 + most / 8;
    if (graph_.directed && !graph_.acyclic) special += most / 8 + (most > 1 ? 1 : 0);
    if (shape.name == "repeated") return std::max(fewest, most / 4);
    const bool has_room = graph_.repeats || wanted_ <= pairs_;
    return std::max(fewest,
                    most - (has_room && random_.chance(50) ? random_.below(special + 1) : 0));
  }

  /// A shape that cannot have so many edges gives way to one that can.
  gen::Graph simple_graph(const Shape& shape) {
    using enum gen::GraphShape;
    const int edges = plain_edges(shape);
    const bool connected = graph_.connection != Connection::any;
    if (const auto* backbone = std::get_if<gen::TreeShape>(&shape.form)) {
      return with_near_edges(gen::make_tree(*backbone, vertices_, random_), edges);
    }
    if (const auto* trap = std::get_if<Trap>(&shape.form))
      return make_trap(*trap, vertices_, edges, connected);
    gen::GraphShape form = std::get<gen::GraphShape>(shape.form);
    if (graph_.connection == Connection::strongly) form = path;
    if (connected && (form == dense || form == repeated)) {
      return with_near_edges(gen::make_tree(gen::TreeShape::broom, vertices_, random_), edges,
                             true);
    }
    if (form == repeated) form = uniform;
    if (edges > pairs_ / 4 && edges > 100) {
      return with_near_edges(gen::make_tree(gen::TreeShape::path, vertices_, random_), edges, false,
                             true);
    }
    const gen::EdgeRange range = gen::edge_range(vertices_ == 1 ? uniform : form, vertices_);
    if (vertices_ == 1 || edges > range.most) form = uniform;
    if (edges >= range.fewest) return gen::make_graph(form, vertices_, edges, random_);
    if (form == disconnected) return gen::make_graph(uniform, vertices_, edges, random_);
    return gen::make_graph(form, edges + 1, edges, random_);
  }

  /// Trims a tree to `edges`, or adds more: between vertices near in number, so that paths stay
  /// long; among the first vertices if `crowded`; or anywhere if `scattered`.
  gen::Graph with_near_edges(gen::Graph tree, int edges, bool crowded = false,
                             bool scattered = false) {
    if (edges <= std::ssize(tree.edges)) {
      if (edges < std::ssize(tree.edges) && random_.chance(50)) random_.shuffle(tree.edges);
      tree.edges.resize(edges);
      return tree;
    }
    const std::size_t missing = edges - tree.edges.size();
    std::vector<gen::Edge> more;
    for (int step = 1; step < vertices_ && (scattered || more.size() < 2 * missing); ++step) {
      for (int i = 0; i < (crowded ? step : vertices_ - step); ++i) {
        const gen::Edge edge{i, crowded ? step : i + step};
        if (tree.edges[edge.to - 1].from != edge.from) more.push_back(edge);
      }
    }
    random_.shuffle(more);
    tree.edges.insert(tree.edges.end(), more.begin(), more.begin() + std::ptrdiff_t(missing));
    return tree;
  }

  /// The first edges of a connected shape are a tree that leads up from vertex 0.
  void direct(bool all_rise) {
    if (!graph_.directed) return;
    const bool rooted =
        graph_.connection >= Connection::from_first || making_.style.shape || random_.chance(75);
    for (int i = 0; gen::Edge & edge : made_.edges) {
      const bool spans = edge.from + edge.to == vertices_ - 1 && std::min(edge.from, edge.to) == 0;
      const bool rises = all_rise || graph_.acyclic || (rooted && (i++ < vertices_ - 1 || spans)) ||
                         random_.chance(50);
      if (rises != (edge.from < edge.to)) std::swap(edge.from, edge.to);
    }
  }

  void add_special_edges() {
    std::vector<gen::Edge> once;
    const bool closes = graph_.connection == Connection::strongly && vertices_ > 1;
    for (const gen::Edge& edge : made_.edges) {
      const bool is_closing = closes && edge.from == 0 && edge.to == vertices_ - 1;
      if (graph_.directed && !graph_.acyclic && !is_closing) once.push_back({edge.to, edge.from});
    }
    if (closes) made_.edges.push_back({vertices_ - 1, 0});
    if (std::ssize(made_.edges) >= wanted_) return;
    for (int vertex = 0; graph_.loops && vertex < vertices_; ++vertex)
      once.push_back({vertex, vertex});
    random_.shuffle(once);
    while (std::ssize(made_.edges) < wanted_) {
      if (graph_.repeats && !made_.edges.empty() && (once.empty() || random_.chance(60))) {
        made_.edges.push_back(random_.pick(made_.edges));
      } else if (once.empty()) {
        throw DeadEnd{tr("{}: too many edges", making_[graph_.edges].place)};
      } else {
        made_.edges.push_back(once.back());
        once.pop_back();
      }
    }
  }

  /// With `detours`, a longer jump costs more than the steps that it skips, so a search for
  /// shortest paths improves each vertex many times. The first `planned` edges are a trap's.
  void weigh(bool detours, std::size_t planned) {
    if (!graph_.weights) return;
    const Numbers weights = making_.items(*graph_.weights, wanted_);
    const Span span = making_.chooser.span(*graph_.weights);
    const bool free = making_.style.pattern == Pattern::random && !making_.style.aim;
    for (std::size_t i = 0; i < made_.edges.size(); ++i) {
      gen::Edge& edge = made_.edges[i];
      const Quantity unit = std::max<Quantity>(span.low, 1);

      const Quantity jump = std::abs(edge.to - edge.from);
      const Quantity cost = unit * jump + 2 * (jump - 1) + edge.from % 2;
      if (free && i < planned && edge.weight != any_weight) {
        edge.weight = within(span, unit + edge.weight);
      } else {
        edge.weight = free && detours ? within(span, cost) : weights[i];
      }
    }
  }

  /// Solutions often start from the first vertex and aim for the last, so those are kept at the
  /// shape's two ends at least half of the time.
  gen::Graph disguised() {
    if (graph_.format == Format::parents && !graph_.mark) return made_;
    const gen::Order order =
        making_.style.pattern == Pattern::highest || random_.chance(15)
            ? gen::Order::ordered
            : (random_.chance(10) ? gen::Order::reversed : gen::Order::shuffled);
    std::vector<int> labels = gen::make_order(order, vertices_, random_);
    const bool keeps_ends = making_.style.shape && !graph_.tree;
    if (keeps_ends || random_.chance(50) || graph_.connection == Connection::from_first) {
      int far_end = 0;
      for (const gen::Edge& edge : made_.edges) far_end = std::max({far_end, edge.from, edge.to});
      std::swap(labels[far_end], *std::find(labels.begin(), labels.end(), vertices_ - 1));
      labels = gen::with_root_label(labels, 0);
    }
    gen::Graph result = gen::relabelled(made_, labels);
    if (!graph_.directed) return gen::reordered(result, order, random_);
    if (order == gen::Order::shuffled) random_.shuffle(result.edges);
    if (order == gen::Order::reversed) std::reverse(result.edges.begin(), result.edges.end());
    return result;
  }

  const Graph& graph_;
  Making& making_;
  gen::Random& random_;
  int vertices_;
  int wanted_;
  std::int64_t pairs_;
  gen::Graph made_;
};

}  // namespace

Strings shapes_of(const Graph& graph) {
  Strings names;
  for (const Shape& shape : shapes_for(graph)) names.push_back(shape.name);
  return names;
}

gen::Graph make_graph(const Graph& graph, Making& making) {
  return GraphMaker(graph, making).make();
}

}  // namespace grader::input
