#include "problems/input/description/round_count.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

namespace grader::input {
namespace {

/// Counts the ways to write a block. It errs only upwards, and is exact for numbers and words.
class Ways {
 public:
  /// Those to write all that follows, given what has been chosen.
  using Rest = std::function<double()>;

  Ways(const Description& description, Scope scope, const std::set<VariableIndex>& used,
       double enough)
      : description_(description), scope_(std::move(scope)), used_(used), enough_(enough) {}

  /// Never more than `enough`.
  template <typename Part>
  double of_all(std::span<const Part> parts, const Rest& rest) {
    if (parts.empty()) return rest();
    const Rest others = [&] { return of_all(parts.subspan(1), rest); };
    return std::min(enough_, of(parts.front(), others));
  }

 private:
  double of(const Element& element, const Rest& rest) {
    return std::visit([&](const auto& form) { return of(form, rest); }, element.form);
  }

  double of(const Field& field, const Rest& rest) {
    return std::visit([&](const auto& form) { return of(form, rest); }, field);
  }

  double width(VariableIndex slot) const {
    const Span span = span_of(description_.variables[slot], scope_);
    return static_cast<double>(std::max<Quantity>(Quantity{span.high} - span.low + 1, 0));
  }

  double power(double base, double exponent) const {
    return std::min(enough_, std::round(std::pow(base, exponent)));
  }

  /// `takes_ranges` if `ways_with` looks only at the scope, and so can rule out many values at
  /// once.
  double over_values(VariableIndex slot, const std::function<double(double)>& ways_with,
                     bool takes_ranges = false) {
    const Variable& variable = description_.variables[slot];
    const Span span = span_of(variable, scope_);
    const Quantity unit = unit_of(variable.decimals);
    double sum = 0;
    for (Quantity value = span.low; value <= span.high && sum < enough_; ++value) {
      if (--steps_left_ < 0) return enough_;
      scope_[slot] = {value * unit, value * unit};
      const double ways = ways_with(static_cast<double>(value));
      sum += ways;
      scope_[slot].high = span.high * unit;
      if (ways == 0 && takes_ranges && ways_with(0) == 0) break;
    }
    return std::min(sum, enough_);
  }

  double of(const Line& line, const Rest& rest) { return of_all(std::span(line.fields), rest); }

  double of(const Requirement& condition, const Rest& rest) const {
    return condition.excess.evaluate(scope_).low > 0 ? 0 : rest();
  }

  double of(const Number& number, const Rest& rest) {
    if (!used_.contains(number.value)) return width(number.value) * rest();
    return over_values(number.value, [&](double /*value*/) { return rest(); }, true);
  }

  static double of(const Word& word, const Rest& rest) {
    return static_cast<double>(word.choices.size()) * rest();
  }

  double of(const Text& text, const Rest& rest) {
    const auto letters = static_cast<double>(text.alphabet.letters.size());
    const auto first = text.first ? static_cast<double>(text.first->letters.size()) : letters;
    return over_values(text.length, [&](double length) {
      return (length < 1 ? 1 : first * power(letters, length - 1)) * rest();
    });
  }

  double of(const Array& array, const Rest& rest) {
    return over_values(array.length, [&](double length) {
      const double values = width(array.values);
      const bool sorted = array.order != Array::Order::any;
      if (!sorted && !array.distinct) return power(values, length) * rest();
      const double pool = array.distinct ? values : values + length - 1;
      double ways = length > 0 && pool < length ? 0 : 1;
      const double picks = sorted ? std::min(length, pool - length) : length;
      for (std::int64_t i = 0; static_cast<double>(i) < picks && ways > 0 && ways < enough_; ++i) {
        const auto taken = static_cast<double>(i);
        ways = std::round(ways * (pool - taken) / (sorted ? taken + 1 : 1));
      }
      return ways * rest();
    });
  }

  double of(const Grid& grid, const Rest& rest) {
    return over_values(grid.rows, [&](double rows) {
      return over_values(grid.cols, [&](double cols) {
        const double kinds =
            grid.values ? width(*grid.values) : static_cast<double>(grid.alphabet.letters.size());
        return power(kinds, rows * cols) * rest();
      });
    });
  }

  double of(const Graph& graph, const Rest& rest) {
    if (graph.format >= Graph::Format::adjacency || graph.roots || !graph.more_weights.empty())
      return enough_;
    return over_values(graph.vertices, [&](double n) {
      const double weights = graph.weights ? std::max(width(*graph.weights), 1.0) : 1;
      if (!graph.tree)
        return over_values(graph.edges,
                           [&](double m) { return power(n * n * weights, m) * rest(); });
      // Cayley's count, with the edges in any order and either way round.
      const double orders =
          n < 2 ? 1 : std::min(enough_, std::round(std::tgamma(n))) * power(2, n - 1);
      return (n < 2 ? 1 : power(n, n - 2)) * orders * power(weights, n) * rest();
    });
  }

  double of(const Repeat& repeat, const Rest& rest) {
    return over_values(repeat.count, [&](double count) {
      return power(of_all(std::span(repeat.body), [] { return 1.0; }), count) * rest();
    });
  }

  double of(const Choice& choice, const Rest& rest) {
    double sum = 0;
    for (const Block& option : choice.options) sum += of_all(std::span(option), rest);
    return sum;
  }

  const Description& description_;
  Scope scope_;
  const std::set<VariableIndex>& used_;
  double enough_;
  std::int64_t steps_left_ = 1000 + 20 * static_cast<std::int64_t>(enough_);
};

/// The variables that a range or a condition within the repeat may refer to.
std::set<VariableIndex> slots_used_by(const Repeat& repeat, const Description& description) {
  std::set<VariableIndex> used;
  const auto note = [&](VariableIndex slot) { used.insert(slot); };
  for (VariableIndex slot = repeat.count + 1; slot < description.variables.size(); ++slot) {
    description.variables[slot].low.for_each_variable(note);
    description.variables[slot].high.for_each_variable(note);
  }
  for_each_element(repeat.body, [&](const Element& element) {
    if (const auto* condition = std::get_if<Requirement>(&element.form))
      condition->excess.for_each_variable(note);
  });
  return used;
}

}  // namespace

std::optional<RoundCounter::Shortage> RoundCounter::shortage(const Repeat& repeat, Scope scope,
                                                             std::int64_t wanted) {
  const Scope outer = description_.outer_bounds();
  const auto inside = static_cast<std::ptrdiff_t>(repeat.count) + 1;
  std::copy(outer.begin() + inside, outer.end(), scope.begin() + inside);
  const std::set<VariableIndex> used = slots_used_by(repeat, description_);
  std::vector<Quantity> key{repeat.count};
  for (const VariableIndex slot : used) key.insert(key.end(), {scope[slot].low, scope[slot].high});
  if (wanted <= sufficed_[key]) return std::nullopt;
  const auto known = counted_.find(key);
  const std::int64_t most =
      known != counted_.end()
          ? known->second
          : std::llround(Ways(description_, std::move(scope), used, static_cast<double>(wanted))
                             .of_all(std::span(repeat.body), [] { return 1.0; }));
  if (most >= wanted) {
    sufficed_[key] = wanted;
    return std::nullopt;
  }
  counted_[key] = most;
  return Shortage{most, tr("{}: 'distinct' asks for {} different repetitions, and at most {} exist",
                           description_.variables[repeat.count].place, to_string(wanted * one),
                           to_string(most * one))};
}

}  // namespace grader::input
