#include "problems/input/validation/parts.hpp"

namespace grader::input {
namespace {

template <typename Item>
void cut_off(std::vector<Item>& items, std::int64_t length) {
  if (length < std::ssize(items)) items.erase(items.begin() + length, items.end());
}

/// `n`, `n - 1` and the like.
bool is_shifted_variable(const Expression& expression) {
  if (expression.kind != Expression::Kind::add && expression.kind != Expression::Kind::subtract) {
    return expression.kind == Expression::Kind::variable;
  }
  return expression.operands[0].kind == Expression::Kind::variable &&
         expression.operands[1].kind == Expression::Kind::number;
}

class Settler {
 public:
  explicit Settler(const Description& description)
      : variables_(description.variables),
        scope_(description.outer_bounds()),
        dimensions_(variables_.size(), no_dimension) {}

  void settle(Parts& parts) {
    for (Part& part : parts) {
      std::visit([&](const auto* form) { this->fit(*form, part); }, part.form);
      const auto* repeat = part.as<Repeat>();
      for (Quantity number = one; Parts & round : part.rounds) {
        if (repeat != nullptr && repeat->index) scope_[*repeat->index] = {number, number};
        settle(round);
        number += one;
      }
    }
  }

 private:
  Dimension source_of(const Expression& expression) const {
    Dimension found = no_dimension;
    expression.for_each_variable([&](VariableIndex slot) {
      if (found == no_dimension) found = dimensions_[slot];
    });
    return found;
  }

  Dimension set(VariableIndex slot, std::int64_t value) {
    const Variable& variable = variables_[slot];
    const Quantity exact = value * unit_of(variable.decimals);
    scope_[slot] = {exact, exact};
    return dimensions_[slot] = variable.fixed ? source_of(variable.high) : next_++;
  }

  /// The extent that is due along an axis, if that is less than the part has.
  std::int64_t due(VariableIndex slot, Part& part, std::size_t axis) {
    const std::int64_t most = std::max<std::int64_t>(span_of(variables_[slot], scope_).high, 0);
    const std::int64_t extent = std::min(part.extent(axis), most);
    part.axes.at(axis) = set(slot, extent);
    return extent;
  }

  void fit_values(VariableIndex slot, Part& part) {
    const Variable& variable = variables_[slot];
    part.span = span_of(variable, scope_);
    for (std::int64_t& value : part.values) value = within(part.span, value);
    if (!variable.fixed && variable.decimals == 0 && is_shifted_variable(variable.high)) {
      part.points_into = source_of(variable.high);
    }
  }

  void fit(const Number& number, Part& part) {
    fit_values(number.value, part);
    const Dimension own = set(number.value, part.values.front());
    if (!variables_[number.value].fixed) part.announces = own;
  }

  static void fit(const Word& word, Part& part) { part.span = {0, std::ssize(word.choices) - 1}; }

  void fit(const Text& text, Part& part) {
    cut_off(part.values, due(text.length, part, 0));
    part.span = {0, std::ssize(text.alphabet.letters) - 1};
  }

  void fit(const Array& array, Part& part) {
    cut_off(part.values, due(array.length, part, 0));
    fit_values(array.values, part);
  }

  void fit(const Grid& grid, Part& part) {
    const std::int64_t rows = due(grid.rows, part, 0);
    const std::int64_t cols = due(grid.cols, part, 1);
    for (std::int64_t i = 0; i < rows * cols && cols < part.width; ++i) {
      part.values[i] = part.values[i / cols * part.width + i % cols];
    }
    cut_off(part.values, rows * cols);
    part.width = cols;
    if (grid.values) fit_values(*grid.values, part);
  }

  void fit(const Graph& graph, Part& part) {
    part.width = due(graph.vertices, part, 0);
    const auto is_gone = [&](std::int64_t vertex) { return vertex < 0 || vertex >= part.width; };
    std::erase_if(part.values, is_gone);
    std::erase_if(part.edges,
                  [&](const WrittenEdge& edge) { return is_gone(edge.from) || is_gone(edge.to); });
    cut_off(part.edges, due(graph.edges, part, 1));
    if (graph.tree || part.axes[1] == part.axes[0]) part.axes[1] = no_dimension;
    if (!graph.weights) return;
    part.span = span_of(variables_[*graph.weights], scope_);
    for (WrittenEdge& edge : part.edges) edge.weight = within(part.span, edge.weight);
    part.more_spans.clear();
    for (std::size_t i = 0; i < graph.more_weights.size(); ++i) {
      const Span span =
          part.more_spans.emplace_back(span_of(variables_[graph.more_weights[i]], scope_));
      for (WrittenEdge& edge : part.edges) edge.more[i] = within(span, edge.more[i]);
    }
  }

  void fit(const Repeat& repeat, Part& part) { cut_off(part.rounds, due(repeat.count, part, 0)); }
  static void fit(const Choice& /*choice*/, Part& /*part*/) {}

  const std::vector<Variable>& variables_;
  Scope scope_;
  std::vector<Dimension> dimensions_;  ///< of each variable's latest value
  Dimension next_ = 0;
};

}  // namespace

std::int64_t Part::extent(std::size_t axis) const {
  if (as<Graph>() != nullptr) return axis == 0 ? width : std::ssize(edges);
  if (as<Grid>() != nullptr && width > 0) return axis == 0 ? std::ssize(values) / width : width;
  return as<Repeat>() != nullptr ? std::ssize(rounds) : std::ssize(values);
}

void settle(const Description& description, Parts& parts) {
  Settler(description).settle(parts);
}

}  // namespace grader::input
