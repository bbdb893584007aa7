#include "reports/drawing.hpp"

#include <set>

namespace grader {
namespace {

using input::GraphPicture;
using input::GridPicture;

struct Walk {
  const GraphPicture& graph;
  std::set<std::size_t> seen{};
  std::set<const GraphPicture::Edge*> used{};
  bool has_cycles = false;

  Forest::Branch from(std::size_t vertex, const GraphPicture::Edge* way_in) {
    Forest::Branch branch{vertex, way_in, !seen.insert(vertex).second};
    has_cycles |= branch.again;
    if (branch.again) return branch;
    // Its edges are all claimed first, so that each is drawn from the end that is reached first.
    std::vector<const GraphPicture::Edge*> own;
    for (const GraphPicture::Edge& edge : graph.edges) {
      if ((edge.from == vertex || edge.to == vertex) && used.insert(&edge).second)
        own.push_back(&edge);
    }
    for (const GraphPicture::Edge* edge : own) {
      branch.children.push_back(from(edge->from == vertex ? edge->to : edge->from, edge));
    }
    return branch;
  }
};

std::string label_of(const GraphPicture& graph, const Forest::Branch& branch) {
  const std::string line = branch.again ? "┄" : "─";
  std::string label;
  if (const GraphPicture::Edge* edge = branch.edge) {
    const bool forward = edge->to == branch.vertex;
    label = graph.directed && !forward ? "◂" : line;
    if (!edge->weight.empty()) label += "(" + edge->weight + ")";
    label += (graph.directed && forward ? "▸" : line) + " ";
  }
  return label + std::to_string(branch.vertex + graph.first) + (branch.again ? " ↑" : "");
}

void add_children(const GraphPicture& graph, const Forest::Branch& branch,
                  const std::string& indent, Strings& lines) {
  for (const Forest::Branch& child : branch.children) {
    const bool last = &child == &branch.children.back();
    lines.push_back(indent + (last ? "└" : "├") + label_of(graph, child));
    const std::size_t weight = child.edge->weight.empty() ? 0 : child.edge->weight.size() + 2;
    add_children(graph, child, indent + (last ? " " : "│") + std::string(3 + weight, ' '), lines);
  }
}

void add_picture(const GraphPicture& graph, Strings& lines) {
  for (const Forest::Branch& root : Forest(graph).roots) {
    lines.push_back(label_of(graph, root));
    add_children(graph, root, "", lines);
  }
}

void add_picture(const GridPicture& grid, Strings& lines) {
  using Kind = GridPicture::Cell::Kind;
  for (const auto& row : grid.rows) {
    Strings cells;
    for (const GridPicture::Cell& cell : row) {
      cells.push_back(cell.kind == Kind::marked ? cell.mark
                                                : (cell.kind == Kind::solid ? "█" : "·"));
    }
    lines.push_back(join(cells, " "));
  }
}

}  // namespace

Forest::Forest(const GraphPicture& graph) {
  Walk walk{graph};
  roots.push_back(walk.from(graph.root, nullptr));
  for (std::size_t vertex = 0; vertex < graph.vertices; ++vertex) {
    if (!walk.seen.contains(vertex)) roots.push_back(walk.from(vertex, nullptr));
  }
  has_cycles = walk.has_cycles;
}

Strings to_lines(const std::vector<input::Picture>& pictures, Locale locale) {
  Strings lines;
  for (const input::Picture& picture : pictures) {
    if (!lines.empty()) lines.emplace_back();
    const auto* grid = std::get_if<GridPicture>(&picture);
    if (grid != nullptr && pictures.size() > 1) lines.push_back(grid->name.in(locale));
    std::visit([&](const auto& form) { add_picture(form, lines); }, picture);
    if (grid == nullptr && Forest(std::get<GraphPicture>(picture)).has_cycles) {
      lines.push_back(tr("(↑: the vertex is drawn above)").in(locale));
    }
  }
  return lines;
}

}  // namespace grader
