#include "problems/input/description/table.hpp"

#include <algorithm>

namespace grader::input {

std::vector<std::size_t> Table::beside(std::size_t index) const {
  const auto width = static_cast<std::size_t>(cols);
  std::vector<std::size_t> found;
  found.reserve(4);
  if (index % width + 1 < width) found.push_back(index + 1);
  if (index + width < cells.size()) found.push_back(index + width);
  if (index % width > 0) found.push_back(index - 1);
  if (index >= width) found.push_back(index - width);
  return found;
}

std::size_t Table::find(const Grid::End& end) const {
  if (end.marker) return std::find(cells.begin(), cells.end(), *end.marker) - cells.begin();
  return (end.bottom ? (rows - 1) * cols : 0) + (end.right ? cols - 1 : 0);
}

std::vector<std::size_t> Table::route(const Grid::Route& route) const {
  const std::size_t none = cells.size();
  const auto is_open = [&](std::size_t index) {
    const std::int64_t cell = cells[index];
    return cell == route.from.marker || cell == route.to.marker ||
           std::find(route.through.begin(), route.through.end(), cell) != route.through.end();
  };
  const std::size_t from = find(route.from);
  const std::size_t to = find(route.to);
  if (from == none || to == none || !is_open(from)) return {};
  std::vector<std::size_t> previous(cells.size(), none);
  std::vector<std::size_t> queue{previous[from] = from};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const std::size_t next : beside(queue[i])) {
      if (previous[next] != none || !is_open(next)) continue;
      previous[next] = queue[i];
      queue.push_back(next);
    }
  }
  if (previous[to] == none) return {};
  std::vector<std::size_t> steps{to};
  while (steps.back() != from) steps.push_back(previous[steps.back()]);
  return steps;
}

std::vector<std::vector<std::size_t>> Table::regions(std::int64_t cell) const {
  std::vector<std::vector<std::size_t>> found;
  std::vector<bool> seen(cells.size());
  for (std::size_t first = 0; first < cells.size(); ++first) {
    if (cells[first] != cell || seen[first]) continue;
    seen[first] = true;
    std::vector<std::size_t>& region = found.emplace_back(1, first);
    for (std::size_t i = 0; i < region.size(); ++i) {
      for (const std::size_t next : beside(region[i])) {
        if (cells[next] != cell || seen[next]) continue;
        seen[next] = true;
        region.push_back(next);
      }
    }
  }
  return found;
}

}  // namespace grader::input
