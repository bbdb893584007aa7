#include "problems/input/generation/writer.hpp"

#include <span>
#include <tuple>

namespace grader::input {
namespace {

void write_row(const Grid& grid, std::span<const std::int64_t> cells, const Writer& writer) {
  Printer& printer = writer.printer;
  if (!grid.spaced) {
    std::string row;
    for (const std::int64_t cell : cells) append_letter(row, cell);
    printer.word(row, true);
    return;
  }
  printer.open();
  for (const std::int64_t cell : cells) {
    if (grid.values) {
      printer.number(cell, writer.description.variables[*grid.values].decimals);
    } else {
      printer.word(grid.spell(cell), true);
    }
  }
  printer.close();
}

struct GraphWriter {
  const Graph& graph;
  std::int64_t vertices;
  const std::vector<WrittenEdge>& all;
  const std::vector<Variable>& variables;
  Printer& printer;

  void vertex(std::int64_t number) const { printer.word(graph.spell(number), false); }
  void mark() const { printer.word(graph.spell_mark(), false); }

  /// Zeros if there is no edge.
  void weights(const WrittenEdge* edge) const {
    if (graph.weights)
      printer.number(edge == nullptr ? 0 : edge->weight, variables[*graph.weights].decimals);
    for (std::size_t i = 0; i < graph.more_weights.size(); ++i) {
      printer.number(edge == nullptr ? 0 : edge->more[i],
                     variables[graph.more_weights[i]].decimals);
    }
  }

  void vertex_and_weight(std::int64_t to, const WrittenEdge& edge) const {
    vertex(to);
    weights(&edge);
  }

  void edges() const {
    std::vector<std::tuple<std::int64_t, std::int64_t, const WrittenEdge*>> lines;
    for (const WrittenEdge& edge : all) {
      const bool turned = graph.rising && !graph.directed && edge.from > edge.to;
      lines.emplace_back(turned ? edge.to : edge.from, turned ? edge.from : edge.to, &edge);
    }
    if (graph.sorted) std::sort(lines.begin(), lines.end());
    for (const auto& [from, to, edge] : lines) {
      printer.open();
      vertex(from);
      vertex_and_weight(to, *edge);
      printer.close();
      printer.end_line();
    }
  }

  void parents() const {
    std::vector<const WrittenEdge*> way_in(vertices);
    for (const WrittenEdge& edge : all) way_in[edge.to] = &edge;
    const bool column = graph.weights || graph.column;
    for (const WrittenEdge* edge : way_in) {
      if (edge == nullptr && !graph.mark) continue;
      if (graph.weights) printer.open();
      edge == nullptr ? mark() : vertex(edge->from);
      weights(edge);
      if (graph.weights) printer.close();
      if (column) printer.end_line();
    }
    if (!column) printer.end_line();
  }

  /// A child whose side is taken goes to the other.
  void children(const std::vector<std::int64_t>& order) const {
    std::vector<std::array<std::optional<std::int64_t>, 2>> sides(vertices);
    for (const WrittenEdge& edge : all) {
      auto& own = sides[edge.from];
      own.at(own.at(edge.weight) ? 1 - edge.weight : edge.weight) = edge.to;
    }
    for (std::int64_t line = 0; line < std::ssize(order); ++line) {
      const std::int64_t parent = graph.labelled ? order[line] : line;
      printer.open();
      if (graph.labelled) vertex(parent);
      for (const std::optional<std::int64_t>& child : sides[parent])
        child ? vertex(*child) : mark();
      printer.close();
      printer.end_line();
    }
  }

  void matrix_row(std::int64_t from, std::span<const WrittenEdge* const> row) const {
    if (!graph.cells.empty()) {
      std::string text;
      for (const WrittenEdge* edge : row) append_letter(text, graph.cells[edge == nullptr ? 0 : 1]);
      printer.word(text, true);
      return;
    }
    printer.open();
    for (std::int64_t to = 0; const WrittenEdge* edge : row) {
      const std::int64_t absent = to++ == from && !graph.loops ? 0 : graph.none;
      const std::int64_t cell = edge == nullptr ? absent : (graph.weights ? edge->weight : 1);
      printer.number(cell, graph.weights ? variables[*graph.weights].decimals : 0);
    }
    printer.close();
  }

  void matrix() const {
    std::vector<const WrittenEdge*> cells(vertices * vertices);
    for (const WrittenEdge& edge : all) {
      cells[edge.from * vertices + edge.to] = &edge;
      if (!graph.directed) cells[edge.to * vertices + edge.from] = &edge;
    }
    for (std::int64_t from = 0; from < vertices; ++from) {
      matrix_row(from, std::span(cells).subspan(from * vertices, vertices));
      printer.end_line();
    }
  }

  void adjacency(const std::vector<std::int64_t>& order) const {
    std::vector<std::vector<WrittenEdge>> lines(vertices);
    for (const WrittenEdge& edge : all) {
      lines[edge.from].push_back(edge);
      if (graph.directed || edge.from == edge.to) continue;
      lines[edge.to].push_back({edge.to, edge.from, edge.weight, edge.back_offset});
    }
    for (const std::int64_t from : order) {
      std::vector<WrittenEdge>& line = lines[from];
      std::stable_sort(line.begin(), line.end(),
                       [](const auto& a, const auto& b) { return a.offset < b.offset; });
      graph.mark ? vertex(from) : printer.number(std::ssize(line));
      for (const WrittenEdge& edge : line) vertex_and_weight(edge.to, edge);
      if (graph.mark) mark();
      printer.end_line();
    }
  }
};

void close_element(Printer& printer) {
  printer.close();
  if (printer.json()) printer.end_line();
}

}  // namespace

void Writer::line(const Line& line, const std::function<void(const Field&)>& write_field) const {
  const bool is_list = printer.nested() && line.fields.size() > 1;
  const bool separate = printer.json() && !printer.nested();
  if (is_list) printer.open();
  for (const Field& field : line.fields) {
    write_field(field);
    if (separate) printer.end_line();
  }
  if (is_list) printer.close();
  const auto* array = std::get_if<Array>(&line.fields.front());
  if (!separate && (array == nullptr || !array->column)) printer.end_line();
}

void Writer::word(const Word& word, const std::string& chosen) const {
  printer.word(chosen, !std::all_of(word.choices.begin(), word.choices.end(), is_bare));
}

void Writer::array(const Array& array, const std::vector<std::int64_t>& values) const {
  printer.open();
  for (const std::int64_t value : values) {
    printer.number(value, description.variables[array.values].decimals);
    if (array.column) printer.end_line();
  }
  printer.close();
}

void Writer::table(const Grid& grid, const Table& table) const {
  printer.open();
  for (auto row = table.cells.begin(); row != table.cells.end(); row += table.cols) {
    write_row(grid, {row, row + table.cols}, *this);
    printer.end_line();
  }
  close_element(printer);
}

void Writer::graph(const Graph& graph, std::int64_t vertices, const std::vector<WrittenEdge>& edges,
                   const std::vector<std::int64_t>& order) const {
  const GraphWriter writer{graph, vertices, edges, description.variables, printer};
  printer.open();
  if (graph.format == Graph::Format::edges) writer.edges();
  if (graph.format == Graph::Format::parents) writer.parents();
  if (graph.format == Graph::Format::adjacency) writer.adjacency(order);
  if (graph.format == Graph::Format::children) writer.children(order);
  if (graph.format == Graph::Format::matrix) writer.matrix();
  close_element(printer);
}

void Writer::repeat(const Repeat& repeat, const std::function<void()>& write_rounds) const {
  printer.open();
  write_rounds();
  if (repeat.until) printer.text += *repeat.until + "\n";
  close_element(printer);
}

}  // namespace grader::input
