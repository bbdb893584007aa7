#include "problems/input/parsing/declarations.hpp"

#include <algorithm>

#include "support/base/display.hpp"

namespace grader::input {
namespace {

using Role = Variable::Role;

constexpr std::size_t most_variables = 200;
constexpr int usual_decimals = 6;

/// `1~100`, `1...100`, or `1-100`, which would otherwise be read as -99.
bool is_misspelt_range(const std::string& text) {
  const std::size_t dash = text.find('-', 1);
  const bool dashed =
      dash != std::string::npos && !contains(text, "..") &&
      parse_number(trim(text.substr(0, dash))) &&
      text.find_first_not_of("0123456789,_.^*eE+ ", dash + 1) == std::string::npos &&
      is_digit(text.back());
  return dashed || contains_any(text, {"~", "..."});
}

int decimals_for(const Variable& variable) {
  if (!variable.low.real && !variable.high.real) return 0;
  int decimals = usual_decimals;
  for (const Expression* end : {&variable.low, &variable.high}) {
    const Expression& written = end->operands.empty() ? *end : end->operands.back();
    while (written.number % unit_of(decimals) != 0) ++decimals;
  }
  return decimals;
}

}  // namespace

Expression Declarations::value_of(VariableIndex slot) const {
  const Variable& variable = (*this)[slot];
  return {Expression::Kind::variable, 0, slot,
          variable.fixed ? variable.low.text() : variable.name.en, variable.decimals > 0};
}

Expression Declarations::named(const std::string& name) const {
  if (names_.contains(name)) {
    Expression found = value_of(names_.at(name));
    found.name = name;
    return found;
  }
  Strings known;
  for (const auto& [other, slot] : names_) known.push_back(other);
  throw InputError(tr("'{}' is not a number that was named earlier{}", name,
                      known.empty() ? Message{} : suggestion(name, known)));
}

Expression Declarations::expression(const Node& node, std::string_view text) const {
  try {
    return parse_expression(text, [&](const std::string& name) { return named(name); });
  } catch (const InputError& error) {
    throw node.error(error.message());
  }
}

Interval Declarations::outer_bounds(const Expression& expression) const {
  return expression.evaluate(description_.outer_bounds());
}

Variable Declarations::range_of(const Node& node, Variable variable) const {
  const bool has_dots = node.kind() == Node::Kind::scalar && contains(node.text(), "..");
  if (node.kind() != Node::Kind::scalar || is_misspelt_range(node.text())) {
    throw node.error(tr("expected a range, such as 1..100"));
  }
  const std::string_view text = node.text();
  variable.place = node.place();
  variable.fixed = !has_dots;
  const std::size_t dots = text.find("..");
  const std::string_view low = trim(text.substr(0, dots));
  const std::string_view high = has_dots ? trim(text.substr(dots + 2)) : low;
  variable.has_low = !low.empty();
  variable.has_high = !high.empty();
  if (variable.role != Role::measure && (low.empty() || high.empty())) {
    throw node.error(tr("give both ends of the range, such as 1..100"));
  }
  variable.low = low.empty() ? Expression::of(0) : expression(node, low);
  variable.high = high.empty() ? Expression::of(most_items) : expression(node, high);
  return variable;
}

void Declarations::narrow(Variable& variable, const std::string& key) {
  if (key.empty()) return;
  keys_.insert(key);
  const Node* range = narrower_ == nullptr ? nullptr : narrower_->find(key);
  if (range == nullptr) return;
  const Variable inner = range_of(*range, {variable.name, "", Role::measure});
  variable.place = inner.place;
  variable.fixed = false;
  if (inner.has_low) {
    variable.low = Expression::combine(Expression::Kind::greatest, variable.low, inner.low);
  }
  if (inner.has_high) {
    variable.high = Expression::combine(Expression::Kind::least, variable.high, inner.high);
  }
  // Whichever bound is always the tighter one is shown alone.
  for (Expression* end : {&variable.low, &variable.high}) {
    if (end->operands.size() != 2 || !(end == &variable.low ? inner.has_low : inner.has_high)) {
      continue;
    }
    const Interval gap = outer_bounds(end->operands[1] - end->operands[0]);
    if (end == &variable.low ? gap.low >= 0 : gap.high <= 0) *end = Expression(end->operands[1]);
  }
}

VariableIndex Declarations::add(Variable variable) {
  if (description_.variables.size() == most_variables) {
    throw InputError(
        tr("{}: a description can hold at most {} ranges", variable.place, most_variables));
  }
  description_.variables.push_back(std::move(variable));
  return description_.variables.size() - 1;
}

Expression Declarations::derive(const Node& where, const std::string& name, Expression low,
                                Expression high, int decimals) {
  Variable variable{verbatim(name), where.place(),   Role::measure,
                    std::move(low), std::move(high), decimals};
  variable.has_low = variable.has_high = false;
  variable.derived = true;
  return value_of(add(std::move(variable)));
}

SeriesIndex Declarations::add(Series values) {
  values.guards = guards_.size();
  return series.add(std::move(values));
}

std::vector<Repeat::Column> Declarations::collect(SeriesIndex first, VariableIndex count) {
  return series.collect(first, value_of(count), description_.outer_bounds(), guards_.size());
}

Expression Declarations::rounds_since(const Series& values) const {
  Expression rounds = Expression::of(1);
  for (std::size_t i = values.guards; i < guards_.size(); ++i)
    rounds = rounds * value_of(guards_[i]);
  return rounds;
}

VariableIndex Declarations::number(const Node& range, const Node* decimals, const Message& name,
                                   Role role, const std::string& key) {
  Variable variable = range_of(range, {name, "", role});
  variable.decimals =
      decimals == nullptr ? decimals_for(variable) : decimals->integer(0, most_decimals);
  if (variable.decimals > 0 && (role == Role::size || role == Role::measure)) {
    throw range.error(tr("{} must be a whole number", name));
  }
  narrow(variable, key);
  advise_generator(variable);
  const Quantity unit = unit_of(variable.decimals);
  if (outer_bounds(variable.low).low < INT64_MIN * unit ||
      outer_bounds(variable.high).high > INT64_MAX * unit) {
    throw range.error(
        tr("{} may not fit in 64 bits; narrow its range, use fewer decimals, or describe it as a "
           "string of digits",
           name));
  }
  if (!variable.fixed) {
    require(range, variable.low, variable.high,
            tr("{} has no value from {} to {}", name, variable.low.text(), variable.high.text()));
  }
  return add(std::move(variable));
}

void Declarations::advise_generator(Variable& variable) {
  variable.high.for_each_variable([&](VariableIndex /*other*/) {
    variable.follows = variable.high.kind != Expression::Kind::least;
  });
  if (variable.role != Role::items && !variable.fixed) {
    mark_as_traded(variable.high, false);
    variable.high.for_each_variable([&](VariableIndex slot) {
      variable.traded |= (*this)[slot].traded && variable.high.kind != Expression::Kind::variable;
    });
  }
  // What bounds the positions in many queries is a size, even if no array has that length.
  if (variable.role == Role::value && !guards_.empty()) {
    variable.high.for_each_variable([&](VariableIndex slot) {
      if (slot < guards_.back()) mark_as_size(value_of(slot));
    });
  }
}

void Declarations::mark_as_size(const Expression& expression) {
  expression.for_each_variable([&](VariableIndex slot) {
    Variable& variable = (*this)[slot];
    if (variable.role == Role::value && outer_bounds(variable.low).low >= 0) {
      variable.role = Role::size;
    }
  });
}

void Declarations::mark_as_traded(const Expression& expression, bool all) {
  using Kind = Expression::Kind;
  if (all && expression.kind == Kind::variable) (*this)[expression.slot].traded = true;
  for (std::size_t i = 0; i < expression.operands.size(); ++i) {
    const bool lowers =
        i == 1 && (expression.kind == Kind::divide || expression.kind == Kind::subtract);
    mark_as_traded(expression.operands[i], all || lowers);
  }
}

VariableIndex Declarations::size(const Node& node, const Message& name, const std::string& key) {
  if (node.kind() == Node::Kind::map && node.entries().size() == 1) {
    const auto& [own_name, range] = node.entries().front();
    const VariableIndex slot = size(range, verbatim(own_name.text()), own_name.text());
    bind(own_name, own_name.text(), slot);
    return slot;
  }
  const VariableIndex slot = number(node, nullptr, name, Role::size, key);
  const Variable& variable = (*this)[slot];
  mark_as_size(variable.high);
  require(node, Expression::of(0), variable.high, tr("{} cannot be negative", name));
  state_range(slot);
  return slot;
}

VariableIndex Declarations::measure(const Node& range, const Message& name) {
  return number(range, nullptr, name, Role::measure);
}

void Declarations::bind(const Node& where, const std::string& name, VariableIndex slot) {
  const bool length = name.starts_with("len(") && name.ends_with(')');
  const std::string own = length ? name.substr(4, name.size() - 5) : name;
  if (!is_name(own)) {
    throw where.error(
        tr("'{}' is not a name of letters, digits and underscores", shorten(own, 60)));
  }
  if (knows(own) || knows("len(" + own + ")")) {
    throw where.error(tr("'{}' is already in use; choose another name", own));
  }
  names_[name] = slot;
}

void Declarations::require(const Node& where, Expression left, Expression right,
                           const Message& rule) {
  Expression excess = std::move(left) - std::move(right);
  const Interval possible = outer_bounds(excess);
  if (possible.high <= 0) return;
  // A subtask may rule out an alternative.
  if (possible.low > 0 && (narrower_ == nullptr || guards_.empty())) {
    throw where.error(tr("no input can satisfy this: {}", rule));
  }
  for (const VariableIndex count : guards_) {
    excess = Expression::combine(Expression::Kind::least, value_of(count), std::move(excess));
  }
  description_.requirements.push_back({std::move(excess), rule, where.place()});
}

void Declarations::state_range(VariableIndex slot) {
  const Variable& variable = (*this)[slot];
  const std::string low = variable.low.text();
  const std::string high = variable.high.text();
  bool constant = true;
  variable.low.for_each_variable([&](VariableIndex /*other*/) { constant = false; });
  if (variable.fixed && variable.role == Role::size && !constant) return;
  Message constraint = verbatim(low + " ≤ ") + variable.name + verbatim(" ≤ " + high);
  if (!variable.has_low) constraint = variable.name + verbatim(" ≤ " + high);
  if (!variable.has_high) constraint = variable.name + verbatim(" ≥ " + low);
  if (low == high) constraint = variable.name + verbatim(" = " + low);
  if (variable.decimals > 0) {
    constraint = tr("{}, with at most {} decimal places", constraint, variable.decimals);
  }
  if (variable.has_low || variable.has_high) state(constraint);
}

void Declarations::within(std::optional<VariableIndex> count, const std::function<void()>& read) {
  const auto outer_names = names_;
  if (count) guards_.push_back(*count);
  series.within(read);
  if (count) guards_.pop_back();
  names_ = outer_names;
}

void Declarations::finish() {
  if (series.has_list_rule) description_.watched = series.watched;
  if (narrower_ != nullptr) narrower_->allow_only({keys_.begin(), keys_.end()});
}

bool flag(const Node& map, const std::string& key, bool otherwise) {
  const Node* value = map.find(key);
  if (value == nullptr) return otherwise;
  const std::string word = lower_case(value->text());
  if (is_one_of(word, {"true", "false", "yes", "no"})) return word == "true" || word == "yes";
  throw value->error(tr("'{}' takes true or false", key));
}

Alphabet alphabet_at(const Node& map, const std::string& key) {
  const Node* letters = map.find(key);
  if (letters == nullptr || letters->kind() != Node::Kind::scalar) {
    throw map.error(tr("'{}' needs characters, such as a-z or \".#\"; put signs in quotes", key));
  }
  if (is_one_of(lower_case(letters->text()),
                {"lowercase", "uppercase", "letters", "digits", "binary", "alpha"})) {
    throw letters->error(tr("list the characters themselves, such as a-z, A-Z or 0-9"));
  }
  try {
    return Alphabet::parse(letters->text());
  } catch (const InputError& error) {
    throw letters->error(error.message());
  }
}

}  // namespace grader::input
