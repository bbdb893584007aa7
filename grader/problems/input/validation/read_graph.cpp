#include <algorithm>
#include <tuple>

#include "problems/input/validation/graph_rules.hpp"
#include "problems/input/validation/reading.hpp"

namespace grader::input {
namespace {

using Edges = std::vector<WrittenEdge>;

class GraphReader {
 public:
  GraphReader(const Graph& graph, Reading& reading)
      : graph_(graph), reading_(reading), scanner_(reading.scanner) {}

  void read() {
    scanner_.open(tr("a list"));
    start_ = scanner_.position.offset;
    count_vertices();
    if (graph_.format == Graph::Format::edges) read_edges();
    if (graph_.format == Graph::Format::parents) read_parents();
    if (graph_.format == Graph::Format::adjacency) read_adjacency();
    scanner_.close();
    if (scanner_.json()) scanner_.end_line();
    reading_.settle(graph_.edges, std::ssize(edges_), start_);
    if (const auto flaw = broken_graph_rule(graph_, vertices_, edges_, start_)) {
      throw breach(flaw->offset, flaw->rule);
    }
    reading_.keep({&graph_, std::move(order_), vertices_, std::move(edges_)});
  }

 private:
  Flaw breach(std::size_t offset, const Message& rule) const {
    return Reading::breach(offset, rule, reading_[graph_.vertices].place);
  }

  void count_vertices() {
    vertices_ = reading_[graph_.vertices].fixed
                    ? reading_.span(graph_.vertices).low
                    : scanner_.count_ahead(Scanner::Items::lines) + (graph_.mark ? 0 : 1);
    reading_.settle(graph_.vertices, vertices_, start_);
    if (vertices_ >= 1 && vertices_ <= most_items) return;
    throw breach(start_, tr("a graph has from 1 to {} vertices", to_string(most_items * one)));
  }

  /// Empty for the mark, where that may come.
  std::optional<std::int64_t> vertex(bool or_mark = false) {
    const std::int64_t number = scanner_.number(vertex_name_, 0);
    if (or_mark && number == graph_.mark) return std::nullopt;
    const std::int64_t last = vertices_ - 1 + graph_.first;
    if (number >= graph_.first && number <= last) return number - graph_.first;
    throw breach(scanner_.position.token,
                 tr("there is no vertex {}: they run from {} to {}", number, graph_.first, last));
  }

  void add_edge(std::int64_t from, std::int64_t to, std::size_t offset) {
    if (graph_.weights && edges_.empty()) weights_ = reading_.span(*graph_.weights);
    edges_.push_back(
        {from, to, graph_.weights ? reading_.number(*graph_.weights, weights_) : 0, offset});
  }

  void read_edges() {
    for (auto left = reading_.length(graph_.edges, Scanner::Items::lines); left > 0; --left) {
      scanner_.open(vertex_name_);
      const std::int64_t from = *vertex();
      const std::size_t offset = scanner_.position.token;
      add_edge(from, *vertex(), offset);
      scanner_.close();
      scanner_.end_line();
    }
  }

  void read_parents() {
    for (std::int64_t child = graph_.mark ? 0 : 1; child < vertices_; ++child) {
      if (graph_.weights) scanner_.open(vertex_name_);
      const std::optional<std::int64_t> parent = vertex(true);
      if (!graph_.mark && *parent >= child) {
        throw breach(
            scanner_.position.token,
            tr("the parent of vertex {} must have a smaller number", child + graph_.first));
      }
      if (parent) add_edge(*parent, child, scanner_.position.token);
      if (!graph_.weights) continue;
      scanner_.close();
      scanner_.end_line();
    }
    if (!graph_.weights) scanner_.end_line();
    if (std::ssize(edges_) == vertices_ - 1) return;
    throw breach(start_,
                 tr("a tree has one root, but this has {}", vertices_ - std::ssize(edges_)));
  }

  void read_adjacency() {
    std::vector<bool> listed(vertices_);
    for (std::int64_t line = 0; line < vertices_; ++line) {
      const std::int64_t from = graph_.mark ? *vertex() : line;
      if (listed[from]) {
        throw breach(scanner_.position.token,
                     tr("vertex {} has a line already", from + graph_.first));
      }
      listed[from] = true;
      order_.push_back(from);
      std::int64_t left = graph_.mark ? INT64_MAX : scanner_.number(degree_name_, 0);
      if (left < 0) throw scanner_.flaw(tr("a count cannot be negative"));
      for (; left > 0; --left) {
        const std::optional<std::int64_t> to = vertex(true);
        if (!to) break;
        add_edge(from, *to, scanner_.position.token);
      }
      scanner_.end_line();
    }
    if (!graph_.directed) pair_up();
  }

  /// The two lists match one by one, and `edges_` starts with the first in the order of the text.
  void note_back_offsets(const Edges& rising, const Edges& falling) {
    for (std::size_t i = 0; i < rising.size() && reading_.parts != nullptr; ++i) {
      const auto is_earlier = [&](const WrittenEdge& edge) {
        return edge.offset < rising[i].offset;
      };
      std::partition_point(edges_.begin(), edges_.begin() + std::ssize(rising), is_earlier)
          ->back_offset = falling[i].offset;
    }
  }

  /// Each edge was listed from both ends, and is kept once.
  void pair_up() {
    const auto key = [](const WrittenEdge& edge) {
      return std::tuple(std::min(edge.from, edge.to), std::max(edge.from, edge.to), edge.weight);
    };
    Edges rising;
    Edges falling;
    Edges loops;
    for (const WrittenEdge& edge : edges_) {
      (edge.from == edge.to ? loops : (edge.from < edge.to ? rising : falling)).push_back(edge);
    }
    edges_ = rising;
    edges_.insert(edges_.end(), loops.begin(), loops.end());
    for (Edges* side : {&rising, &falling}) {
      std::sort(side->begin(), side->end(), [&](const auto& a, const auto& b) {
        return std::pair(key(a), a.offset) < std::pair(key(b), b.offset);
      });
    }
    const auto [up, down] =
        std::mismatch(rising.begin(), rising.end(), falling.begin(), falling.end(),
                      [&](const auto& a, const auto& b) { return key(a) == key(b); });
    if (up == rising.end() && down == falling.end()) {
      note_back_offsets(rising, falling);
      return;
    }
    const bool rises = down == falling.end() || (up != rising.end() && key(*up) < key(*down));
    const WrittenEdge& lone = rises ? *up : *down;
    throw breach(lone.offset,
                 tr("the edge {0} {1} is missing from the line of vertex {1}, or differs there",
                    lone.from + graph_.first, lone.to + graph_.first));
  }

  const Graph& graph_;
  Reading& reading_;
  Scanner& scanner_;
  const Message vertex_name_ = tr("a vertex");
  const Message degree_name_ = tr("the number of neighbours");
  std::size_t start_ = 0;
  std::int64_t vertices_ = 0;
  Span weights_;
  Edges edges_;
  std::vector<std::int64_t> order_;  ///< of adjacency lines
};

}  // namespace

void read_graph(const Graph& graph, Reading& reading) {
  GraphReader(graph, reading).read();
}

}  // namespace grader::input
