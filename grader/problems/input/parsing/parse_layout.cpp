// How the edges of a graph or a tree are written.

#include "problems/input/parsing/parse_structures.hpp"

namespace grader::input {
namespace {

void refuse_keys_of_other_formats(const Node& node, const Graph& graph) {
  const std::map<std::string, Strings> formats{
      {"root", {"parents", "children"}},
      {"roots", {"parents"}},
      {"column", {"parents"}},
      {"end", {"adjacency"}},
      {"none", {"children", "matrix"}},
      {"labelled", {"children"}},
      {"cells", {"matrix"}},
      {"sorted", {"edges"}},
      {"ends", {"edges", "parents"}},
      {"weights", {"edges", "parents", "adjacency", "matrix"}}};
  for (const auto& [key, names] : formats) {
    const Node* value = node.find(key);
    if (value == nullptr || is_one_of(enum_name(graph.format), names)) continue;
    throw value->error(tr("'{}' goes only with format: {}", key, join(names, ", ")));
  }
}

void parse_format(const Node& node, Graph& graph, const Declarations& declared) {
  graph.format = node.choice<Graph::Format>();
  if (graph.format == Graph::Format::parents && !graph.tree) {
    throw node.error(tr("only a tree has parents"));
  }
  if (graph.format == Graph::Format::children && !graph.tree) {
    throw node.error(tr("only a tree has children"));
  }
  if (graph.format == Graph::Format::adjacency && declared.arguments()) {
    throw node.error(tr("a function takes edges or parents"));
  }
}

void parse_children(const Node& node, Graph& graph) {
  const Node* none = node.find("none");
  graph.dotted = none == nullptr ? graph.letter != 0 : none->text() == ".";
  graph.mark = none == nullptr || graph.dotted ? -1 : none->integer(-1, graph.first - 1);
  graph.labelled = flag(node, "labelled");
  if (const Node* root = node.find("root")) root->choice({"any"});
}

}  // namespace

void parse_layout(const Node& node, Graph& graph, const Declarations& declared) {
  if (const Node* first = node.find("first")) {
    if (is_one_of(first->text(), {"A", "a"})) {
      graph.letter = first->text().front();
    } else {
      graph.first = first->integer(0, 1);
    }
  }
  if (const Node* format = node.find("format")) parse_format(*format, graph, declared);
  refuse_keys_of_other_formats(node, graph);
  if (graph.format == Graph::Format::children) {
    parse_children(node, graph);
  } else if (const Node* mark =
                 node.find(graph.format == Graph::Format::parents ? "root" : "end")) {
    graph.mark = mark->integer(-1, graph.first - 1);
  }
  if (declared.arguments() && (graph.letter != 0 || graph.dotted)) {
    throw node.error(tr("a function takes its vertices as numbers"));
  }
  graph.column = flag(node, "column");
  graph.rising = flag(node, "rising");
  graph.sorted = flag(node, "sorted");
}

void parse_matrix(const Node& node, Graph& graph, Declarations& declared) {
  const Node* none = node.find("none");
  if (const Node* cells = node.find("cells")) {
    graph.cells = letters_in(cells->text());
    if (graph.cells.size() != 2 || alphabet_at(node, "cells").letters.size() != 2 ||
        contains(cells->text(), " ") || graph.weights || none != nullptr) {
      throw cells->error(
          tr("'cells' takes two characters, such as NY, in place of 'none' and 'weights'"));
    }
    declared.state(tr("in the matrix, `{}` stands for no edge and `{}` for an edge",
                      text_of({graph.cells[0]}), text_of({graph.cells[1]})));
    return;
  }
  const Quantity absent = none == nullptr ? 0 : none->integer(-INT32_MAX, INT32_MAX) * one;
  const Interval weights =
      graph.weights ? declared.outer_bounds(declared.value_of(*graph.weights)) : Interval{one, one};
  if (weights.low <= absent && absent <= weights.high) {
    throw node.error(
        tr("{} stands for no edge, so it cannot be a weight; choose another 'none', or "
           "describe the matrix as a 'grid'",
           to_string(absent)));
  }
  graph.none = static_cast<std::int64_t>(
      absent / unit_of(graph.weights ? declared[*graph.weights].decimals : 0));
  declared.state(tr("in the matrix, {} stands for no edge", to_string(absent)));
  if (!graph.loops) declared.state(tr("the diagonal of the matrix holds 0"));
}

}  // namespace grader::input
