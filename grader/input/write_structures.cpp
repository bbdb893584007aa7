#include <span>

#include "input/making.hpp"

namespace grader::input {
namespace {

void write_row(const Grid& grid, std::span<const std::int64_t> cells, Making& making) {
  Printer& printer = making.printer;
  if (!grid.spaced) {
    std::string row;
    for (const std::int64_t cell : cells) append_letter(row, cell);
    printer.word(row, true);
    return;
  }
  printer.open();
  for (const std::int64_t cell : cells) {
    if (grid.values) {
      printer.number(cell, making[*grid.values].decimals);
    } else {
      printer.word(grid.spell(cell), true);
    }
  }
  printer.close();
}

struct GraphWriter {
  const Graph& graph;
  const gen::Graph& made;
  Making& making;
  Printer& printer = making.printer;

  void vertex_and_weight(int vertex, const gen::Edge& edge) const {
    printer.number(vertex + graph.first);
    if (graph.weights) printer.number(edge.weight, making[*graph.weights].decimals);
  }

  void edges() const {
    for (const gen::Edge& edge : made.edges) {
      printer.open();
      printer.number(edge.from + graph.first);
      vertex_and_weight(edge.to, edge);
      printer.close();
      printer.end_line();
    }
  }

  void parents() const {
    std::vector<const gen::Edge*> way_in(made.vertices);
    for (const gen::Edge& edge : made.edges) way_in[edge.to] = &edge;
    for (const gen::Edge* edge : way_in) {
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

  void adjacency() const {
    std::vector<std::vector<gen::Edge>> lines(made.vertices);
    for (const gen::Edge& edge : made.edges) {
      lines[edge.from].push_back(edge);
      if (!graph.directed) lines[edge.to].push_back({edge.to, edge.from, edge.weight});
    }
    const bool shuffled = graph.mark && making.random.chance(80);
    for (const int vertex : gen::make_order(shuffled ? gen::Order::shuffled : gen::Order::ordered,
                                            made.vertices, making.random)) {
      printer.number(graph.mark ? vertex + graph.first : std::ssize(lines[vertex]));
      for (const gen::Edge& edge : lines[vertex]) vertex_and_weight(edge.to, edge);
      if (graph.mark) printer.number(*graph.mark);
      printer.end_line();
    }
  }
};

}  // namespace

void write_table(const Grid& grid, const Table& table, Making& making) {
  Printer& printer = making.printer;
  printer.open();
  for (auto row = table.cells.begin(); row != table.cells.end(); row += table.cols) {
    write_row(grid, {row, row + table.cols}, making);
    printer.end_line();
  }
  printer.close();
  if (printer.json()) printer.end_line();
}

void write_graph(const Graph& graph, const gen::Graph& made, Making& making) {
  const GraphWriter writer{graph, made, making};
  making.printer.open();
  if (graph.format == Graph::Format::edges) writer.edges();
  if (graph.format == Graph::Format::parents) writer.parents();
  if (graph.format == Graph::Format::adjacency) writer.adjacency();
  making.printer.close();
  if (making.printer.json()) making.printer.end_line();
}

}  // namespace grader::input
