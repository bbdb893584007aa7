#include "problems/input/validation/evaluator.hpp"

#include <ranges>

#include "problems/input/validation/graph_rules.hpp"

namespace grader::input {
namespace {

Interval exactly(Quantity value) {
  return {value, value};
}

/// Empty unless it is a whole number from `first` to `last`. It counts from `first`.
std::optional<std::int64_t> position_in(Interval value, std::int64_t first, std::int64_t last) {
  if (value.low != value.high || value.low < first * one || value.low > last * one)
    return std::nullopt;
  const auto billionths = static_cast<std::int64_t>(value.low);
  constexpr auto whole = static_cast<std::int64_t>(one);
  return billionths % whole == 0 ? std::optional(billionths / whole - first) : std::nullopt;
}

}  // namespace

std::vector<std::int64_t> values_of_word(const Word& word, const std::string& chosen) {
  return word.is_numeric() ? std::vector<std::int64_t>{std::stoll(chosen)} : letters_in(chosen);
}

Quantity Item::value() const {
  if (at < 0 && datum->kind == Datum::Kind::word) return digest_of(datum->values) * one;
  return datum->values[std::max<std::int64_t>(at, 0)] *
         (datum->decimals == 0 ? one : unit_of(datum->decimals));
}

std::size_t KeyHash::operator()(const Key& key) const {
  std::uint64_t hash = 0;
  for (const Quantity part : key)
    hash = gen::Random(hash + static_cast<std::uint64_t>(part)).next();
  return hash;
}

Item Evaluator::find(const Step& step) const {
  if (!data_[step.series]) return {};
  Item item{&*data_[step.series]};
  for (const Expression& subscript : step.subscripts) {
    const auto at = position_in(subscript.evaluate(scope), 1, item.datum->size());
    if (!at) return {};
    item = item.datum->kind == Datum::Kind::list ? Item{&item.datum->items[*at], -1, item.datum}
                                                 : Item{item.datum, *at};
  }
  return item;
}

bool Evaluator::each(const Walk& walk, const std::function<bool()>& visit) {
  if (walk.carries.empty()) return each_from(walk, 0, visit);
  for (const Walk::Carry& carry : walk.carries) scope[carry.slot] = {};
  return each_from(walk, 0, [&] {
    if (!visit()) return false;
    // An outer sum comes later in the list, and needs the inner one as it was.
    for (const auto& carry : std::views::reverse(walk.carries))
      scope[carry.slot] = carry.next.evaluate(scope);
    return true;
  });
}

bool Evaluator::each_from(const Walk& walk, std::size_t first, const std::function<bool()>& visit) {
  for (; first < walk.steps.size() && walk.steps[first].kind != Step::Kind::loop; ++first) {
    if (!load(walk.steps[first])) return true;
  }
  if (first == walk.steps.size()) return visit();
  const Step& loop = walk.steps[first];
  const Item list = find(loop);
  const std::int64_t size = list.datum == nullptr ? 0 : list.datum->size();
  const Interval outer = scope[loop.slot];
  for (std::int64_t i = 0; i < size; ++i) {
    scope[loop.slot] = exactly((backwards && walk.carries.empty() ? size - i : i + 1) * one);
    if (!each_from(walk, first + 1, visit)) return false;
  }
  scope[loop.slot] = outer;
  return true;
}

bool Evaluator::load(const Step& step) {
  if (step.is_aggregate()) {
    const std::optional<Interval> value = aggregate(step);
    if (value) scope[step.slot] = *value;
    return value.has_value();
  }
  if (step.kind == Step::Kind::route) {
    scope[step.slot] = exactly(has_route(step) ? one : 0);
    return true;
  }
  const Item item = items[step.slot] = find(step);
  if (item.datum == nullptr) return false;
  scope[step.slot] =
      exactly(step.kind == Step::Kind::item ? item.value() : item.datum->size() * one);
  return true;
}

/// A graph's values are the two ends of each step that can be taken, and its span is its vertices.
bool Evaluator::has_route(const Step& step) const {
  const Datum& graph = *data_[step.series];
  const auto from =
      position_in(step.subscripts[0].evaluate(scope), graph.span.low, graph.span.high);
  const auto to = position_in(step.subscripts[1].evaluate(scope), graph.span.low, graph.span.high);
  if (!from || !to) return false;
  Successors next(graph.span.high - graph.span.low + 1);
  for (std::size_t i = 0; i < graph.values.size(); i += 2)
    next[graph.values[i]].push_back(graph.values[i + 1]);
  return reached_from(*from, next)[*to];
}

Key Evaluator::key_of(const Walk& walk) const {
  Key key;
  for (const Expression& term : walk.terms) key.push_back(term.evaluate(scope).low);
  return key;
}

Quantity Evaluator::count_distinct(const Step& step) {
  Keys seen;
  for (const Walk& walk : step.walks) {
    each(walk, [&] {
      const Expression& term = walk.terms.front();
      const bool is_item =
          term.kind == Expression::Kind::variable && items[term.slot].datum != nullptr;
      if (!seen.insert(key_of(walk)).second && !repeated && is_item) repeated = items[term.slot];
      return true;
    });
  }
  return std::ssize(seen) * one;
}

std::optional<Interval> Evaluator::aggregate(const Step& step) {
  if (step.kind == Step::Kind::distinct) return exactly(count_distinct(step));
  const auto join = [&](Quantity left, Quantity right) {
    if (step.kind == Step::Kind::sum) return std::clamp(left + right, -huge, huge);
    return step.kind == Step::Kind::least ? std::min(left, right) : std::max(left, right);
  };
  std::optional<Interval> all;
  each(step.walks.front(), [&] {
    const Interval own = step.walks.front().terms.front().evaluate(scope);
    all = all ? Interval{join(all->low, own.low), join(all->high, own.high)} : own;
    return true;
  });
  return step.kind == Step::Kind::sum ? all.value_or(Interval{}) : all;
}

}  // namespace grader::input
