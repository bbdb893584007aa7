#include <algorithm>
#include <tuple>

#include "problems/input/validation/graph_rules.hpp"
#include "problems/input/validation/reading.hpp"
#include "support/base/display.hpp"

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
    if (graph_.format == Graph::Format::children) read_children();
    if (graph_.format == Graph::Format::matrix) read_matrix();
    scanner_.close();
    if (scanner_.json()) scanner_.end_line();
    reading_.settle(graph_.edges, std::ssize(edges_), start_);
    if (const auto flaw = broken_graph_rule(graph_, vertices_, edges_, start_)) {
      throw breach(flaw->offset, flaw->rule);
    }
    note_edges();
    reading_.keep({&graph_, std::move(order_), vertices_, std::move(edges_)});
  }

 private:
  Flaw breach(std::size_t offset, const Message& rule) const {
    return Reading::breach(offset, rule, reading_[graph_.vertices].place);
  }

  void count_vertices() {
    const bool lacks_first = !graph_.mark && graph_.format != Graph::Format::matrix;
    vertices_ = reading_[graph_.vertices].fixed
                    ? reading_.span(graph_.vertices).low
                    : scanner_.count_ahead(Scanner::Items::lines) + (lacks_first ? 1 : 0);
    reading_.settle(graph_.vertices, vertices_, start_);
    if (vertices_ >= 1 && vertices_ <= most_items) return;
    throw breach(start_, tr("a graph has from 1 to {} vertices", to_string(most_items * one)));
  }

  /// Empty for the mark, where that may come.
  std::optional<std::int64_t> vertex(bool or_mark = false) {
    if (graph_.letter != 0 || graph_.dotted) {
      const Scanner::Position before = scanner_.position;
      const std::string word = scanner_.word(vertex_name_, false);
      if (or_mark && graph_.mark && word == graph_.spell_mark()) return std::nullopt;
      if (graph_.letter != 0) return existing(word.size() == 1 ? word[0] - graph_.letter : -1);
      scanner_.position = before;
    }
    const std::int64_t number = scanner_.number(vertex_name_, 0);
    if (or_mark && !graph_.dotted && number == graph_.mark) return std::nullopt;
    return existing(std::max<std::int64_t>(number, -1) - graph_.first);
  }

  std::int64_t existing(std::int64_t vertex) const {
    if (vertex >= 0 && vertex < vertices_) return vertex;
    const std::string written = printable(shorten(scanner_.since(scanner_.position.token), 30));
    throw breach(scanner_.position.token,
                 tr("there is no vertex {}: they run from {} to {}", written, graph_.spell(0),
                    graph_.spell(vertices_ - 1)));
  }

  void add_edge(std::int64_t from, std::int64_t to, std::size_t offset) {
    WrittenEdge& edge = edges_.emplace_back(WrittenEdge{from, to, 0, offset});
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      if (spans_.size() == i) spans_.push_back(reading_.span(weights_[i]));
      const std::int64_t weight = reading_.number(weights_[i], spans_[i]);
      (i == 0 ? edge.weight : edge.more.emplace_back()) = weight;
      if (!reading_.watches(weight_series(i))) continue;
      weight_data_[i].items.push_back(reading_.last_number(weights_[i], spans_[i], weight));
    }
  }

  SeriesIndex weight_series(std::size_t index) const { return graph_.series + 3 + index; }

  /// Keeps what conditions look at.
  void note_edges() {
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      if (reading_.watches(weight_series(i)))
        reading_.data[weight_series(i)] = std::move(weight_data_[i]);
    }
    for (const SeriesIndex side : {1, 2}) {
      if (!reading_.watches(graph_.series + side)) continue;
      Datum& ends = reading_.data[graph_.series + side].emplace(Datum{});
      for (const WrittenEdge& edge : edges_) {
        ends.items.push_back({Datum::Kind::number,
                              {(side == 1 ? edge.from : edge.to) + graph_.first},
                              {edge.offset}});
      }
    }
    if (!reading_.watches(graph_.series)) return;
    Datum& steps = reading_.data[graph_.series].emplace(Datum{Datum::Kind::numbers});
    steps.span = {graph_.first, vertices_ - 1 + graph_.first};
    for (const WrittenEdge& edge : edges_) {
      steps.values.insert(steps.values.end(), {edge.from, edge.to});
      if (!graph_.directed) steps.values.insert(steps.values.end(), {edge.to, edge.from});
    }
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
        throw breach(scanner_.position.token,
                     tr("the parent of vertex {} must have a smaller number", graph_.spell(child)));
      }
      if (parent) add_edge(*parent, child, scanner_.position.token);
      if (!parent) read_roots_weights();
      if (graph_.weights) scanner_.close();
      if (graph_.weights || graph_.column) scanner_.end_line();
    }
    if (!graph_.weights && !graph_.column) scanner_.end_line();
    if (graph_.roots) reading_.settle(*graph_.roots, vertices_ - std::ssize(edges_), start_);
    if (graph_.roots || std::ssize(edges_) == vertices_ - 1) return;
    throw breach(start_,
                 tr("a tree has one root, but this has {}", vertices_ - std::ssize(edges_)));
  }

  void read_roots_weights() {
    for (const VariableIndex slot : weights_) {
      if (scanner_.number(reading_[slot].name, reading_[slot].decimals) == 0) continue;
      throw breach(scanner_.position.token, tr("a root's weight must be 0"));
    }
  }

  /// The vertex whose line comes next.
  std::int64_t begin_line(bool labelled, std::vector<bool>& listed) {
    const std::int64_t from = labelled ? *vertex() : std::ssize(order_);
    if (listed[from]) {
      throw breach(scanner_.position.token, tr("vertex {} has a line already", graph_.spell(from)));
    }
    listed[from] = true;
    return order_.emplace_back(from);
  }

  void read_children() {
    std::vector<bool> listed(vertices_);
    std::vector<bool> has_parent(vertices_);
    for (std::int64_t line = 0; line < vertices_; ++line) {
      scanner_.open(vertex_name_);
      const std::int64_t from = begin_line(graph_.labelled, listed);
      for (const int side : {0, 1}) {
        const std::optional<std::int64_t> child = vertex(true);
        if (!child) continue;
        if (has_parent[*child]) {
          throw breach(scanner_.position.token,
                       tr("vertex {} has a parent already", graph_.spell(*child)));
        }
        has_parent[*child] = true;
        edges_.push_back({from, *child, side, scanner_.position.token});
      }
      scanner_.close();
      scanner_.end_line();
    }
  }

  void read_matrix() {
    for (std::int64_t from = 0; from < vertices_; ++from) {
      if (graph_.cells.empty()) {
        scanner_.open(cell_name_);
        for (std::int64_t to = 0; to < vertices_; ++to) read_cell(from, to);
        scanner_.close();
      } else {
        read_row_of_letters(from);
      }
      scanner_.end_line();
    }
    if (!graph_.directed) pair_up();
  }

  void read_cell(std::int64_t from, std::int64_t to) {
    const Scanner::Position before = scanner_.position;
    const std::int64_t cell =
        scanner_.number(cell_name_, graph_.weights ? reading_[*graph_.weights].decimals : 0);
    const std::size_t offset = scanner_.position.token;
    if (from == to && !graph_.loops) {
      if (cell != 0) throw breach(offset, tr("the diagonal of the matrix must hold 0"));
    } else if (cell != graph_.none) {
      if (!graph_.weights && cell != 1)
        throw breach(offset, tr("a cell must be 1 or {}", graph_.none));
      if (graph_.weights) scanner_.position = before;
      add_edge(from, to, offset);
    }
  }

  void read_row_of_letters(std::int64_t from) {
    const Letters row =
        reading_.letters(tr("a row"), graph_.vertices, Alphabet::of(graph_.cells), false);
    if (std::ssize(row) != vertices_) {
      throw scanner_.flaw(
          tr("this row has {} cells, but there are {} vertices", row.size(), vertices_));
    }
    for (std::int64_t to = 0; to < vertices_; ++to) {
      if (row[to] == graph_.cells[1]) add_edge(from, to, scanner_.position.token + to);
    }
  }

  void read_adjacency() {
    std::vector<bool> listed(vertices_);
    for (std::int64_t line = 0; line < vertices_; ++line) {
      const std::int64_t from = begin_line(graph_.mark.has_value(), listed);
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
                    graph_.spell(lone.from), graph_.spell(lone.to)));
  }

  const Graph& graph_;
  Reading& reading_;
  Scanner& scanner_;
  const Message vertex_name_ = tr("a vertex");
  const Message degree_name_ = tr("the number of neighbours");
  const Message cell_name_ = tr("each cell");
  std::size_t start_ = 0;
  std::int64_t vertices_ = 0;
  const std::vector<VariableIndex> weights_ = graph_.all_weights();
  std::vector<Span> spans_;
  std::vector<Datum> weight_data_{weights_.size()};
  Edges edges_;
  std::vector<std::int64_t> order_;  ///< of the lines that vertices have
};

}  // namespace

void read_graph(const Graph& graph, Reading& reading) {
  GraphReader(graph, reading).read();
}

}  // namespace grader::input
