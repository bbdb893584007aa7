#include "problems/input/description/description.hpp"

#include <algorithm>

namespace grader::input {

bool is_bare(const std::string& choice) {
  const std::string_view digits = std::string_view(choice).substr(choice.starts_with('-') ? 1 : 0);
  const bool number = !digits.empty() && digits.size() < 10 &&
                      (digits[0] != '0' || choice == "0") &&
                      std::all_of(digits.begin(), digits.end(), is_digit);
  return number || choice == "true" || choice == "false";
}

bool Word::is_numeric() const {
  return std::ranges::all_of(choices, [](const std::string& choice) {
    return is_bare(choice) && is_digit(choice.back());
  });
}

std::string Graph::spell(std::int64_t vertex) const {
  return letter == 0 ? std::to_string(vertex + first)
                     : std::string(1, static_cast<char>(letter + vertex));
}

std::vector<VariableIndex> Graph::all_weights() const {
  std::vector<VariableIndex> all = more_weights;
  if (weights) all.insert(all.begin(), *weights);
  return all;
}

std::string Grid::spell(std::int64_t cell) const {
  if (values) return std::to_string(cell);
  std::string letter;
  append_letter(letter, cell);
  return letter;
}

Message Grid::describe(const End& end) const {
  if (end.marker) return verbatim("`" + spell(*end.marker) + "`");
  return tr("the {}-{} cell", end.bottom ? tr("bottom") : tr("top"),
            end.right ? tr("right") : tr("left"));
}

std::size_t Repeat::closing_at(std::string_view text) const {
  if (!until) return 0;
  const std::size_t end = closing ? text.find('\n') : until->size();
  if (end >= text.size() || text[end] != '\n') return 0;
  const std::string_view lines = text.substr(0, end);
  return (closing ? !closing->mismatch(letters_in(lines)) : lines == *until) ? end + 1 : 0;
}

Scope Description::outer_bounds() const {
  Scope scope(variables.size());
  for (VariableIndex slot = 0; slot < variables.size(); ++slot) {
    const Variable& variable = variables[slot];
    scope[slot] = {variable.low.evaluate(scope).low, variable.high.evaluate(scope).high};
  }
  return scope;
}

std::int64_t within(Span span, Quantity value) {
  return static_cast<std::int64_t>(
      std::max<Quantity>(span.low, std::min<Quantity>(value, span.high)));
}

Span span_of(const Variable& variable, const Scope& scope) {
  const Quantity unit = unit_of(variable.decimals);
  const auto narrowed = [](Quantity units) {
    return static_cast<std::int64_t>(std::clamp<Quantity>(units, INT64_MIN, INT64_MAX));
  };
  const Quantity least = variable.role == Variable::Role::size ? 0 : -huge;
  return {narrowed(-divide_down(-std::max(variable.low.evaluate(scope).low, least), unit)),
          narrowed(divide_down(variable.high.evaluate(scope).high, unit))};
}

std::vector<Bound> bounds_of(const Description& description) {
  std::vector<Bound> bounds;
  for (VariableIndex slot = 0; const Variable& variable : description.variables) {
    if (variable.has_low && !variable.fixed) bounds.push_back({slot, false});
    if (variable.has_high && !variable.fixed) bounds.push_back({slot, true});
    ++slot;
  }
  return bounds;
}

Message describe(const Description& description, Bound bound) {
  const Variable& variable = description.variables[bound.slot];
  return tr("{} = {} ({})", variable.name, (bound.high ? variable.high : variable.low).text(),
            variable.place);
}

void for_each_element(const Block& block, const std::function<void(const Element&)>& visit) {
  for (const Element& element : block) {
    visit(element);
    if (const auto* repeat = std::get_if<Repeat>(&element.form)) {
      for_each_element(repeat->body, visit);
    } else if (const auto* choice = std::get_if<Choice>(&element.form)) {
      for (const Block& option : choice->options) for_each_element(option, visit);
    }
  }
}

}  // namespace grader::input
