#include <cmath>
#include <numbers>
#include <numeric>

#include "reports/drawing.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

using input::GraphPicture;
using input::GridPicture;

constexpr double margin = 16;
constexpr double cell_side = 28;
constexpr double radius = 14;
constexpr double spacing = 64;
constexpr const char* ink = "#334155";

struct Point {
  double x = 0;
  double y = 0;
};

/// Elements that lie within `size`.
struct Sketch {
  std::string elements;
  Point size;
};

std::string text_at(Point at, std::string_view text, const std::string& attributes) {
  const std::string escaped = replace_all(
      replace_all(replace_all(printable(text), "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
  return fmt::format(R"(<text x="{:.0f}" y="{:.0f}" dy=".35em" {}>{}</text>)", at.x, at.y,
                     attributes, escaped);
}

std::string disc_at(Point at, double size, const char* fill, std::string_view text) {
  return fmt::format(R"(<circle cx="{:.0f}" cy="{:.0f}" r="{}" fill="{}"/>)", at.x, at.y, size,
                     fill) +
         text_at(at, text, R"(fill="#fff")");
}

Sketch sketch_of(const GridPicture& grid, const std::string& title) {
  using Kind = GridPicture::Cell::Kind;
  Sketch sketch{"", {0, title.empty() ? 0 : cell_side}};
  for (const auto& row : grid.rows) {
    Point at{0, sketch.size.y};
    for (const GridPicture::Cell& cell : row) {
      sketch.elements += fmt::format(
          R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" fill="{3}" stroke="#cbd5e1"/>)", at.x,
          at.y, cell_side, cell.kind == Kind::solid ? ink : "#f8fafc");
      if (cell.kind == Kind::marked) {
        sketch.elements +=
            disc_at({at.x + cell_side / 2, at.y + cell_side / 2}, 11, "#c2410c", cell.mark);
      }
      at.x += cell_side;
    }
    sketch.size = {at.x, at.y + cell_side};
  }
  if (title.empty()) return sketch;
  sketch.elements += text_at({0, cell_side / 2}, title, R"(text-anchor="start")");
  sketch.size.x = std::max(sketch.size.x, 8.0 * static_cast<double>(display_width(title)));
  return sketch;
}

/// Leaves go side by side, and a parent above the middle of its children.
void place(const Forest::Branch& branch, double y, double& next_x, std::vector<Point>& points) {
  for (const Forest::Branch& child : branch.children) place(child, y + spacing, next_x, points);
  if (branch.children.empty()) {
    points[branch.vertex] = {next_x, y};
    next_x += spacing;
  } else {
    points[branch.vertex] = {std::midpoint(points[branch.children.front().vertex].x,
                                           points[branch.children.back().vertex].x),
                             y};
  }
}

std::vector<Point> points_of(const GraphPicture& graph) {
  constexpr double edge = 2.5 * radius;  // room for loops and bends
  std::vector<Point> points(graph.vertices);
  const Forest forest(graph);
  if (!forest.has_cycles) {
    double next_x = radius;
    for (const Forest::Branch& root : forest.roots) place(root, radius, next_x, points);
    return points;
  }
  const auto count = static_cast<double>(graph.vertices);
  const double ring = std::max(spacing, count * spacing / 5);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / count;
    points[i] = {edge + ring * (1 + std::sin(angle)), edge + ring * (1 - std::cos(angle))};
  }
  return points;
}

Point towards(Point from, Point to, double distance) {
  const double share = distance / std::hypot(to.x - from.x, to.y - from.y);
  return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

/// `earlier` edges join the same vertices, so this one bends aside.
std::string edge_of(const GraphPicture& graph, const GraphPicture::Edge& edge, int earlier,
                    const std::vector<Point>& points) {
  const Point low = points[std::min(edge.from, edge.to)];
  const Point high = points[std::max(edge.from, edge.to)];
  Point from = points[edge.from];
  Point to = points[edge.to];
  Point control{from.x, from.y - 3.5 * radius - 10 * earlier};
  if (edge.from == edge.to) {
    from = {from.x - 9, from.y - 10};
    to = {to.x + 9, to.y - 10};
  } else {
    const int step = (earlier + 1) / 2;
    const double bend =
        36.0 * step * (earlier % 2 == 0 ? 1 : -1) / std::hypot(high.x - low.x, high.y - low.y);
    control = {std::midpoint(low.x, high.x) + (high.y - low.y) * bend,
               std::midpoint(low.y, high.y) - (high.x - low.x) * bend};
    from = towards(from, control, radius);
    to = towards(to, control, radius);
  }
  std::string drawn = fmt::format(
      R"(<path d="M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}" fill="none" stroke="{}" stroke-width="1.5"{}/>)",
      from.x, from.y, control.x, control.y, to.x, to.y, ink,
      graph.directed ? R"svg( marker-end="url(#arrow)")svg" : "");
  if (edge.weight.empty()) return drawn;
  // Off the middle, where the diagonals of a ring cross.
  const auto along = [](double start, double pull, double end) {
    return 0.36 * start + 0.48 * pull + 0.16 * end;
  };
  return drawn + text_at({along(from.x, control.x, to.x), along(from.y, control.y, to.y)},
                         edge.weight, R"(stroke="#fff" stroke-width="5" paint-order="stroke")");
}

Sketch sketch_of(const GraphPicture& graph) {
  const std::vector<Point> points = points_of(graph);
  Sketch sketch;
  std::map<std::pair<std::size_t, std::size_t>, int> drawn;
  for (const GraphPicture::Edge& edge : graph.edges) {
    sketch.elements += edge_of(graph, edge, drawn[std::minmax(edge.from, edge.to)]++, points);
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    sketch.elements += disc_at(points[i], radius, "#1d4ed8", std::to_string(i + graph.first));
    sketch.size = {std::max(sketch.size.x, points[i].x + 2 * radius),
                   std::max(sketch.size.y, points[i].y + radius)};
  }
  return sketch;
}

}  // namespace

std::string to_svg(const std::vector<input::Picture>& pictures, Locale locale) {
  std::string body;
  Point size{margin, 0};
  for (const input::Picture& picture : pictures) {
    const auto* grid = std::get_if<GridPicture>(&picture);
    const Sketch sketch = grid != nullptr
                              ? sketch_of(*grid, pictures.size() > 1 ? grid->name.in(locale) : "")
                              : sketch_of(std::get<GraphPicture>(picture));
    body += fmt::format(R"svg(<g transform="translate({:.0f} {})">{}</g>)svg", size.x, margin,
                        sketch.elements);
    size = {size.x + sketch.size.x + margin, std::max(size.y, sketch.size.y + 2 * margin)};
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" )"
      R"(role="img" font-family="sans-serif" font-size="13" text-anchor="middle" fill="{2}"><title>{3}</title>)"
      R"(<marker id="arrow" refX="6" refY="3" markerWidth="6" markerHeight="6" orient="auto">)"
      R"(<path d="M0 0L6 3L0 6z"/></marker><rect width="100%" height="100%" fill="#fff"/>{4}</svg>)",
      size.x, size.y, ink, tr("The failing input").in(locale), body);
}

}  // namespace grader
