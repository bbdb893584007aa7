#include "problems/input/shrinking/size.hpp"

#include "problems/input/validation/parts.hpp"

namespace grader::input {

std::vector<MainSize> main_sizes_of(const Description& description) {
  const Scope outer = description.outer_bounds();
  for (const Variable::Role role : {Variable::Role::size, Variable::Role::value}) {
    std::vector<MainSize> sizes;
    std::int64_t largest = 0;
    for (VariableIndex slot = 0; slot < outer.size(); ++slot) {
      const Variable& variable = description.variables[slot];
      const Span span = span_of(variable, outer);
      if (variable.role != role || variable.fixed || variable.decimals > 0 || span.high < 2)
        continue;
      sizes.push_back({slot, variable.name, span});
      largest = std::max(largest, span.high);
    }
    for (MainSize& size : sizes) size.alone = sizes.size() == 1;
    std::erase_if(sizes, [&](const MainSize& size) { return size.span.high < largest / 10; });
    if (!sizes.empty()) return sizes;
  }
  return {};
}

std::optional<MainSize> main_size_of(const Description& description) {
  const std::vector<MainSize> sizes = main_sizes_of(description);
  return sizes.empty() ? std::nullopt : std::optional(sizes.front());
}

std::int64_t size_in(const Description& description, VariableIndex slot, std::string_view text) {
  std::int64_t size = 0;
  const Parts parts = take_apart(description, text).value();
  for_each_part(parts, [&](const Part& part) {
    const auto see = [&](VariableIndex own, std::int64_t value) {
      if (own == slot) size = std::max(size, value);
    };
    if (const auto* number = part.as<Number>()) see(number->value, part.values.front());
    if (const auto* letters = part.as<Text>()) see(letters->length, part.extent(0));
    if (const auto* array = part.as<Array>()) see(array->length, part.extent(0));
    if (const auto* repeat = part.as<Repeat>()) see(repeat->count, part.extent(0));
    if (const auto* grid = part.as<Grid>()) {
      see(grid->rows, part.extent(0));
      see(grid->cols, part.extent(1));
    }
    if (const auto* graph = part.as<Graph>()) {
      see(graph->vertices, part.extent(0));
      see(graph->edges, part.extent(1));
    }
  });
  return size;
}

}  // namespace grader::input
