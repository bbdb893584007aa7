#include <algorithm>
#include <utility>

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
  if (graph.format == Format::children) {
    using enum gen::TreeShape;
    return {{"uniform", uniform},
            {"left-path", path},
            {"right-path", star},
            {"complete", binary},
            {"shallow", shallow}};
  }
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
        wanted_(count_edges()),
        pairs_(std::int64_t{vertices_} * (vertices_ - 1) / 2) {}

  gen::Graph make() {
    const std::vector<Shape> shapes = shapes_for(graph_);
    const Shape& shape = shapes[making_.shape(shapes.size())];
    if (graph_.format == Format::children) {
      made_ = binary_tree(std::get<gen::TreeShape>(shape.form));
      return disguised();
    }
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
  /// A shape shows best in a forest of few trees, and in a matrix that is far from full.
  int count_edges() {
    const bool few = making_.style.shape || (graph_.roots && random_.chance(50));
    std::optional<std::int64_t> target;
    if (graph_.roots) {
      if (few) target = making_.chooser.span(*graph_.roots).low + random_.below(3);
      making_.choose(*graph_.roots, target);
    } else if (graph_.format == Format::matrix) {
      making_.size(graph_.vertices, vertices_, vertices_);
      const bool unsaid = making_[graph_.edges].role == Variable::Role::measure;
      if (unsaid && making_.style.pattern == Pattern::random && random_.chance(few ? 70 : 40)) {
        target = random_.between(vertices_ - 1, 2 * vertices_);
      }
    }
    return static_cast<int>(making_.size(graph_.edges, 1, graph_.roots ? std::nullopt : target));
  }

  /// In a tree with one vertex more, each first child becomes a left child and each next sibling a
  /// right one. An edge's weight is its side.
  gen::Graph binary_tree(gen::TreeShape shape) {
    gen::Graph tree{vertices_, {}};
    if (shape == gen::TreeShape::binary) {
      for (int child = 1; child < vertices_; ++child)
        tree.edges.push_back({(child - 1) / 2, child, (child - 1) % 2});
      return tree;
    }
    std::vector<int> last_child(vertices_ + 1);
    for (const gen::Edge& edge : gen::make_tree(shape, vertices_ + 1, random_).edges) {
      const int sibling = std::exchange(last_child[edge.from], edge.to);
      if (edge.to == 1) continue;
      tree.edges.push_back(
          {(sibling > 0 ? sibling : edge.from) - 1, edge.to - 1, sibling > 0 ? 1 : 0});
    }
    return tree;
  }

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
    const Numbers weights = making_.items(*graph_.weights, wanted_, graph_.distinct);
    const Span span = making_.chooser.span(*graph_.weights);
    const bool free =
        making_.style.pattern == Pattern::random && !making_.style.aim && !graph_.distinct;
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
    if (graph_.rising && graph_.directed) {
      random_.shuffle(made_.edges);
      return made_;
    }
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
