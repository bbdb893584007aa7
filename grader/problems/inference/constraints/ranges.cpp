#include "problems/inference/constraints/ranges.hpp"

#include "problems/input/description/description.hpp"
#include "support/base/error.hpp"

namespace grader::constraints {
namespace {

struct Limit {
  Expression expression;
  Trust trust;
};

/// One end of one value's range.
using End = std::pair<ValueId, bool>;
constexpr bool lower = false;
constexpr bool upper = true;

/// `n - 1` as `n` and -1.
std::pair<Expression, Quantity> split_shift(const Expression& sum) {
  const bool adds = sum.kind == Expression::Kind::add;
  if ((!adds && sum.kind != Expression::Kind::subtract) ||
      sum.operands[1].kind != Expression::Kind::number)
    return {sum, 0};
  return {sum.operands[0], adds ? sum.operands[1].number : -sum.operands[1].number};
}

class Solver {
 public:
  Solver(const Outline& outline, const Rules& rules) : outline_(outline), rules_(rules) {}

  Solution run() {
    const std::size_t count = outline_.values.size();
    solution_.ranges.resize(count);
    solution_.outer.resize(count);
    for (const ValueId id : outline_.find(0, Value::Kind::text))
      solution_.spellings[id] = spelling_of(outline_, rules_, id);
    for (const ValueId id : outline_.find(0, Value::Kind::list)) {
      if (is_grid(id)) solution_.grids.insert(id);
    }
    for (const Rule& rule : rules_) {
      if (rule.kind <= Rule::Kind::differs && !is_mislinked(rule)) place(rule);
    }
    for (ValueId id = count; id-- > 0;) carry_back(id);
    for (ValueId id = 1; id < count; ++id) settle(id);
    return std::move(solution_);
  }

 private:
  bool is_grid(ValueId id) const {
    const Value& row = outline_[id + 1];
    if (row.is_ragged || row.seen.low == 0 || outline_[id].seen.low == 0 ||
        find_rule(rules_, Rule::Kind::distinct, id) != nullptr)
      return false;
    if (row.kind == Value::Kind::list) {
      const Value& cell = outline_[id + 2];
      return cell.kind == Value::Kind::number ||
             (cell.kind == Value::Kind::text && cell.seen.low == one && cell.seen.high == one &&
              solution_.spellings.at(id + 2).words.empty());
    }
    if (row.kind != Value::Kind::text || !solution_.spellings.at(id + 1).words.empty() ||
        contains(solution_.spellings.at(id + 1).alphabet, " "))
      return false;
    const bool has_signs =
        std::ranges::any_of(row.letters, [](std::int64_t letter) { return letter < 'A'; });
    return row.size || find_rule(rules_, Rule::Kind::rectangle, id) != nullptr ||
           (outline_[id].seen.high > one && (has_signs || row.seen.low != row.seen.high));
  }

  Quantity step_of(const Rule& rule, ValueId id) const {
    return rule.kind == Rule::Kind::below ? input::unit_of(outline_[id].decimals) : 0;
  }

  bool breaks(End end, const Expression& limit) const {
    const Seen& seen = outline_[end.first].seen;
    const Quantity bound = limit.evaluate({}).low;
    return seen.count > 0 && (end.second == upper ? seen.high > bound : seen.low < bound);
  }

  /// The end that a constant bound is on, and the bound.
  std::pair<End, Expression> bound_of(const Rule& rule) const {
    if (is_variable(rule.left))
      return {{rule.left.slot, upper}, shifted(rule.right, -step_of(rule, rule.left.slot))};
    return {{rule.right.slot, lower}, shifted(rule.left, step_of(rule, rule.right.slot))};
  }

  /// If a sample breaks one end of a linked range, the whole sentence was about something else.
  bool is_mislinked(const Rule& rule) const {
    if (rule.trust == Trust::stated || !rule.is_constant_bound()) return false;
    return std::ranges::any_of(rules_, [&](const Rule& other) {
      if (other.trust != rule.trust || other.source != rule.source || !other.is_constant_bound())
        return false;
      const auto [end, limit] = bound_of(other);
      return end.first == bound_of(rule).first.first && breaks(end, limit);
    });
  }

  bool can_bound(const Expression& value, const Expression& limit) const {
    return is_variable(value) && std::ranges::all_of(variables_of(limit), [&](ValueId id) {
             return solution_.is_visible(outline_, id, value.slot);
           });
  }

  void place(const Rule& rule) {
    const bool is_equal = rule.kind == Rule::Kind::equal;
    for (const bool side : {upper, lower}) {
      const Expression& value = side == upper ? rule.left : rule.right;
      const Expression& limit = side == upper ? rule.right : rule.left;
      if (rule.kind == Rule::Kind::differs || !can_bound(value, limit)) continue;
      Expression bound = shifted(limit, (side == upper ? -1 : 1) * step_of(rule, value.slot));
      if (rule.is_constant_bound() && breaks({value.slot, side}, bound))
        bound = widened({value.slot, side});
      limits_[{value.slot, side}].push_back({bound, rule.trust});
      if (is_equal) limits_[{value.slot, !side}].push_back({bound, rule.trust});
      return;
    }
    ValueIds ids = variables_of(rule.left - rule.right);
    const ValueId last = std::ranges::max(ids);
    const auto is_at_hand = [&](ValueId id) {
      return id == last || solution_.is_visible(outline_, id, last);
    };
    if (!std::ranges::all_of(ids, is_at_hand)) throw inexpressible();
    solution_.conditions.push_back(rule);
    solution_.conditions.back().value = last;
  }

  Expression widened(End end) {
    const Seen& seen = outline_[end.first].seen;
    const Quantity found = end.second == upper ? seen.high : seen.low;
    solution_.doubts.push_back(
        tr("a sample has {} = {}, which the statement does not allow, so its range was widened",
           outline_.title(end.first), input::to_string(found)));
    return constant(found);
  }

  /// From `l < r <= n`, where only r has an upper bound so far, l gets `n - 1`.
  void carry_back(ValueId later) {
    for (const bool side : {lower, upper}) {
      for (const Limit& link : limits_[{later, side}]) {
        const auto [other, shift] = split_shift(link.expression);
        if (!is_variable(other)) continue;
        std::vector<Limit>& earlier = limits_[{other.slot, !side}];
        if (!earlier.empty() || link.trust == Trust::assumed) continue;
        for (const Limit& limit : limits_[{later, !side}]) {
          if (can_bound(other, limit.expression))
            earlier.push_back({shifted(limit.expression, -shift), limit.trust});
        }
      }
    }
  }

  bool is_never_above(const Expression& left, const Expression& right) const {
    const auto plain = [&](const Expression& side) {
      const bool is_fixed = is_variable(side) && are_alike(solution_.ranges[side.slot].low,
                                                           solution_.ranges[side.slot].high);
      return split_shift(is_fixed ? solution_.ranges[side.slot].low : side);
    };
    const auto [left_base, left_shift] = plain(left);
    const auto [right_base, right_shift] = plain(right);
    if (are_alike(left_base, right_base)) return left_shift <= right_shift;
    return (right - left).evaluate(solution_.outer).low >= 0;
  }

  /// Of the constants only the surest count, and a limit that is never the tightest is left out.
  std::optional<Limit> tightest(End end) {
    std::vector<Limit> limits = limits_[end];
    const auto is_constant = [](const Limit& limit) {
      return variables_of(limit.expression).empty();
    };
    std::ranges::stable_sort(limits, {}, &Limit::trust);
    const auto surest = std::ranges::find_if(limits, is_constant);
    const Trust trust = surest == limits.end() ? Trust::assumed : surest->trust;
    std::erase_if(limits,
                  [&](const Limit& limit) { return is_constant(limit) && limit.trust > trust; });
    const auto covers = [&](const Expression& tight, const Expression& loose) {
      return end.second == upper ? is_never_above(tight, loose) : is_never_above(loose, tight);
    };
    std::vector<Expression> kept;
    for (const Limit& limit : limits) {
      if (std::ranges::any_of(kept, [&](const Expression& other) {
            return covers(other, limit.expression) &&
                   !(covers(limit.expression, other) && !is_constant(limit));
          }))
        continue;
      std::erase_if(kept, [&](const Expression& other) { return covers(limit.expression, other); });
      kept.push_back(limit.expression);
    }
    if (kept.empty()) return std::nullopt;
    Limit all{kept[0], limits[0].trust};
    for (std::size_t i = 1; i < kept.size(); ++i)
      all.expression = Expression::combine(
          end.second == upper ? Expression::Kind::least : Expression::Kind::greatest,
          all.expression, kept[i]);
    return all;
  }

  /// Only a grid keeps a range of widths the same in every row, as the samples have it.
  bool would_be_ragged(ValueId id) const {
    const Value& row = outline_[id];
    return outline_.is_call && row.kind == Value::Kind::list && row.parent != 0 && !row.is_ragged &&
           row.seen.low == row.seen.high && row.seen.count > 2 &&
           !solution_.grids.contains(row.parent);
  }

  void bound(ValueId id) {
    std::optional<Limit> low = tightest({id, lower});
    std::optional<Limit> high = tightest({id, upper});
    if (would_be_ragged(id) && low && high && !are_alike(low->expression, high->expression)) {
      low.reset();
      high.reset();
    }
    const input::Interval guess = guessed_range(outline_, id);
    Range& range = solution_.ranges[id];
    range.low =
        low ? low->expression
            : constant(high ? std::min(guess.low, high->expression.evaluate(solution_.outer).high)
                            : guess.low);
    range.high = high ? high->expression
                      : constant(std::max(guess.high, range.low.evaluate(solution_.outer).high));
    range.has_stated_high = high && high->trust != Trust::assumed;
    const bool has_stated_low = low && low->trust != Trust::assumed;
    if (outline_.is(id, Value::Kind::text) && outline_[id].seen.count > 0 && guess.high == 0)
      return;
    const Message title = outline_.title(id);
    if (has_stated_low != range.has_stated_high) {
      solution_.doubts.push_back(has_stated_low ? tr("the upper bound of {} is a guess", title)
                                                : tr("the lower bound of {} is a guess", title));
    } else if (!has_stated_low) {
      solution_.doubts.push_back(tr("the range of {} is a guess", title));
    }
  }

  /// A number must fit its type, and a size must fit in memory.
  void clamp(ValueId id) {
    const Value& value = outline_[id];
    const bool counts = value.kind != Value::Kind::number || is_size(outline_, id);
    Range& range = solution_.ranges[id];
    // Statements loosely write 2^31 or 2^32 for the end of an `int`.
    const bool is_wide =
        value.bits == 64 || (value.may_be_wider && range.has_stated_high &&
                             range.high.evaluate(solution_.outer).high > (Quantity{1} << 32) * one);
    const Quantity most =
        counts ? input::most_items * one
               : Quantity{is_wide ? INT64_MAX : INT32_MAX} * input::unit_of(value.decimals);
    const bool is_negative_size =
        counts && variables_of(range.low).empty() && range.low.evaluate({}).low < 0;
    const bool is_low = is_negative_size || range.low.evaluate(solution_.outer).low < -most - one;
    const bool is_high = range.high.evaluate(solution_.outer).high > most;
    const auto cut = [](Expression& end, Expression::Kind kind, Quantity at) {
      end = variables_of(end).empty() ? constant(at) : Expression::combine(kind, end, constant(at));
    };
    if (is_low) cut(range.low, Expression::Kind::greatest, counts ? 0 : -most);
    if (is_high) cut(range.high, Expression::Kind::least, most);
    if ((is_low || is_high) && range.has_stated_high)
      solution_.doubts.push_back(tr("{} is kept within {}, since a test cannot hold more",
                                    outline_.title(id), input::to_string(most)));
  }

  void settle(ValueId id) {
    const Value& value = outline_[id];
    const auto spelling = solution_.spellings.find(id);
    const bool is_text = spelling != solution_.spellings.end();
    if (is_text && spelling->second.doubt) solution_.doubts.push_back(*spelling->second.doubt);
    const bool is_cell = is_text && solution_.grids.contains(outline_[value.parent].parent) &&
                         outline_.is(value.parent, Value::Kind::list);
    Range& range = solution_.ranges[id];
    if (value.size) {
      range = {*value.size, *value.size, true};
    } else if (is_cell || (is_text && !spelling->second.words.empty())) {
      range = {constant(value.seen.low), constant(value.seen.high), true};
    } else if (is_text || value.kind == Value::Kind::number || value.kind == Value::Kind::list) {
      bound(id);
      clamp(id);
    }
    solution_.outer[id] = {range.low.evaluate(solution_.outer).low,
                           range.high.evaluate(solution_.outer).high};
  }

  const Outline& outline_;
  const Rules& rules_;
  Solution solution_;
  std::map<End, std::vector<Limit>> limits_;
};

}  // namespace

ValueId Solution::scope_of(const Outline& outline, ValueId id) const {
  if (grids.contains(outline[id].parent)) id = outline[id].parent;
  for (id = outline[id].parent; id != 0; id = outline[id].parent) {
    if (outline.is(id, Value::Kind::list) || outline.is(outline[id].parent, Value::Kind::choice))
      break;
  }
  return id;
}

bool Solution::is_visible(const Outline& outline, ValueId id, ValueId user) const {
  const ValueId scope = scope_of(outline, id);
  if (id >= user) return false;
  while (user != scope && user != 0) user = outline[user].parent;
  return user == scope;
}

Solution solve(const Outline& outline, const Rules& rules) {
  return Solver(outline, rules).run();
}

}  // namespace grader::constraints
