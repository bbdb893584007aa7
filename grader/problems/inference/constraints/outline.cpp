#include "problems/inference/constraints/outline.hpp"

#include "problems/input/description/alphabet.hpp"

namespace grader::constraints {
namespace {

void name_variables(Expression& expression, const std::function<std::string(ValueId)>& name_of) {
  if (expression.kind == Expression::Kind::variable) expression.name = name_of(expression.slot);
  for (Expression& operand : expression.operands) name_variables(operand, name_of);
}

/// Each letter is a label to try.
std::string usual_labels(const Outline& outline, ValueId id) {
  const Value& value = outline[id];
  if (value.kind == Value::Kind::text) return "stuvw";
  if (value.kind == Value::Kind::list) return "abcdefgh";
  const ValueId list = outline.list_around(id);
  const bool is_in_rows = list != 0 && !outline.is(outline[list].parts[0], Value::Kind::lines);
  if (is_in_rows) return "xyzwuvpq";
  const bool counts_cases = std::ranges::any_of(outline.values, [&](const Value& other) {
    return other.size && other.size->slot == id && !other.parts.empty() &&
           outline.is(other.parts[0], Value::Kind::lines);
  });
  return counts_cases ? "t" : "nmkpqr";
}

}  // namespace

void Seen::add(Quantity quantity) {
  low = count == 0 ? quantity : std::min(low, quantity);
  high = count == 0 ? quantity : std::max(high, quantity);
  ++count;
}

void Value::see_text(std::string_view text) {
  constexpr std::size_t most_words = 12;
  if (words.size() < most_words) words.emplace(text);
  std::int64_t length = 0;
  for (std::int64_t last = -1; !text.empty(); ++length) {
    const std::int64_t letter = input::take_letter(text);
    if (std::exchange(last, letter) != letter) letters.insert(letter);
  }
  letter_count += length;
  seen.add(length * one);
}

bool Value::see_number(std::string_view text) {
  constexpr std::size_t most_digits = 19;
  const bool is_negative = text.starts_with('-');
  if (is_negative) text.remove_prefix(1);
  const std::size_t point = std::min(text.find('.'), text.size());
  const int places = point == text.size() ? 0 : static_cast<int>(text.size() - point - 1);
  if (point == 0 || point + places > most_digits || places > input::most_decimals ||
      text.ends_with('.') || (point > 1 && text[0] == '0'))
    return false;
  Quantity units = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (at != point && !is_digit(text[at])) return false;
    if (at != point) units = units * 10 + (text[at] - '0');
  }
  if (units > Quantity{INT64_MAX} + (is_negative ? 1 : 0) || (is_negative && units == 0))
    return false;
  decimals = std::max(decimals, places);
  seen.add((is_negative ? -units : units) * input::unit_of(places));
  return true;
}

ValueId Outline::add(ValueId parent, Value::Kind kind) {
  values[parent].parts.push_back(values.size());
  values.push_back({kind, parent});
  return values.size() - 1;
}

ValueIds Outline::find(ValueId within, Value::Kind kind) const {
  ValueIds found;
  if (is(within, kind)) found.push_back(within);
  for (const ValueId part : values[within].parts) {
    for (const ValueId id : find(part, kind)) found.push_back(id);
  }
  return found;
}

ValueId Outline::list_around(ValueId id) const {
  do {
    id = values[id].parent;
  } while (id != 0 && !is(id, Value::Kind::list));
  return id;
}

Expression Outline::quantity(ValueId id) const {
  return values[id].size.value_or(variable(id));
}

void Outline::choose_labels() {
  std::set<std::string> taken{"null", "Null", "NULL"};
  const auto claim = [&](ValueId id, const std::string& label) {
    if (values[id].label.empty() && input::is_name(label) && taken.insert(label).second)
      values[id].label = label;
  };
  // In a program's statement, `a` names the values of a list, and so the list.
  ValueIds holders;
  for (ValueId id = 1; id < values.size(); ++id) {
    ValueId holder = id;
    while (!is_call && is(id, Value::Kind::number) && is(values[holder].parent, Value::Kind::list))
      holder = values[holder].parent;
    claim(holder, values[id].name);
    const bool is_item = is(values[id].parent, Value::Kind::list);
    if (is(id, Value::Kind::text) || is(id, Value::Kind::keyword)) holder = id;
    if (is(id, Value::Kind::number) && is_item && is_call) continue;
    if (values[id].parts.empty() || (is_call && values[id].parent == 0)) holders.push_back(holder);
  }
  for (const ValueId id : holders) {
    if (is(id, Value::Kind::keyword) && !is_call) values[id].label = "op";
    for (int number = 2; !values[id].name.empty() && values[id].label.empty() && number < 9;
         ++number)
      claim(id, values[id].name + std::to_string(number));
    for (const char letter : usual_labels(*this, id)) claim(id, {letter});
    for (std::size_t number = id; values[id].label.empty(); ++number)
      claim(id, "x" + std::to_string(number));
    if (const ValueId row = values[id].parent; is_tuple(row))
      values[id].label = fmt::format("{}[{}]", values[row].label, id - row);
  }
}

std::string Outline::path(ValueId id) const {
  const Value& value = values[id];
  const bool is_item = is(value.parent, Value::Kind::list);
  if (id == 0 || (!value.label.empty() && !(is_call && is_item))) return value.label;
  const std::string outer = path(value.parent);
  return !is_item || outer.empty() ? outer : outer + (outer.ends_with(']') ? "[j]" : "[i]");
}

Message Outline::title(ValueId id) const {
  if (path(id).empty()) return tr("the number of repetitions");
  return verbatim(is(id, Value::Kind::number) ? path(id) : "len(" + path(id) + ")");
}

Expression variable(ValueId id) {
  return {Expression::Kind::variable, 0, id};
}

ValueIds variables_of(const Expression& expression) {
  ValueIds ids;
  expression.for_each_variable([&](ValueId id) { ids.push_back(id); });
  return ids;
}

Expression constant(Quantity quantity) {
  return {Expression::Kind::number, quantity, 0, "", quantity % one != 0};
}

bool are_alike(const Expression& left, const Expression& right) {
  return left.kind == right.kind && left.number == right.number && left.slot == right.slot &&
         std::ranges::equal(left.operands, right.operands, are_alike);
}

Expression shifted(Expression expression, Quantity by) {
  using Kind = Expression::Kind;
  if (by == 0) return expression;
  if (expression.kind == Kind::number) return constant(expression.number + by);
  const bool adds = expression.kind == Kind::add;
  if ((adds || expression.kind == Kind::subtract) && expression.operands[1].kind == Kind::number) {
    const Quantity last = expression.operands[1].number;
    return shifted(expression.operands[0], by + (adds ? last : -last));
  }
  return by > 0 ? std::move(expression) + constant(by) : std::move(expression) - constant(-by);
}

std::string spell(Expression expression, const std::function<std::string(ValueId)>& name_of) {
  name_variables(expression, name_of);
  std::string text = replace_all(expression.text(), ", ", ";");
  for (const auto& [shown, typed] : {std::pair{",", ""},
                                     {" × ", "*"},
                                     {" mod ", " % "},
                                     {" + ", "+"},
                                     {" - ", "-"},
                                     {" / ", "/"},
                                     {";", ", "}})
    text = replace_all(text, shown, typed);
  return text;
}

}  // namespace grader::constraints
