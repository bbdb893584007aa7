#include "problems/input/generation/writer.hpp"

#include <span>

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
  int decimals;
  Printer& printer;

  void vertex_and_weight(std::int64_t vertex, const WrittenEdge& edge) const {
    printer.number(vertex + graph.first);
    if (graph.weights) printer.number(edge.weight, decimals);
  }

  void edges() const {
    for (const WrittenEdge& edge : all) {
      printer.open();
      printer.number(edge.from + graph.first);
      vertex_and_weight(edge.to, edge);
      printer.close();
      printer.end_line();
    }
  }

  void parents() const {
    std::vector<const WrittenEdge*> way_in(vertices);
    for (const WrittenEdge& edge : all) way_in[edge.to] = &edge;
    for (const WrittenEdge* edge : way_in) {
      if (edge == nullptr) {
        if (graph.mark) printer.number(*graph.mark);
        continue;
      }
      if (graph.weights) printer.open();
      vertex_and_weight(edge->from, *edge);
      if (!graph.weights) continue;
      printer.close();
      printer.end_line();
    }
    if (!graph.weights) printer.end_line();
  }

  void adjacency(const std::vector<std::int64_t>& order) const {
    std::vector<std::vector<WrittenEdge>> lines(vertices);
    for (const WrittenEdge& edge : all) {
      lines[edge.from].push_back(edge);
      if (graph.directed || edge.from == edge.to) continue;
      lines[edge.to].push_back({edge.to, edge.from, edge.weight, edge.back_offset});
    }
    for (const std::int64_t vertex : order) {
      std::vector<WrittenEdge>& line = lines[vertex];
      std::stable_sort(line.begin(), line.end(),
                       [](const auto& a, const auto& b) { return a.offset < b.offset; });
      printer.number(graph.mark ? vertex + graph.first : std::ssize(line));
      for (const WrittenEdge& edge : line) vertex_and_weight(edge.to, edge);
      if (graph.mark) printer.number(*graph.mark);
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
  const int decimals = graph.weights ? description.variables[*graph.weights].decimals : 0;
  const GraphWriter writer{graph, vertices, edges, decimals, printer};
  printer.open();
  if (graph.format == Graph::Format::edges) writer.edges();
  if (graph.format == Graph::Format::parents) writer.parents();
  if (graph.format == Graph::Format::adjacency) writer.adjacency(order);
  close_element(printer);
}

void Writer::repeat(const Repeat& repeat, const std::function<void()>& write_rounds) const {
  printer.open();
  write_rounds();
  if (repeat.until) printer.text += *repeat.until + "\n";
  close_element(printer);
}

}  // namespace grader::input
