// Brings a sum, a least or greatest value, or a number of different values to where a goal needs
// it.

#include "problems/input/generation/condition_mender.hpp"

namespace grader::input {
namespace {

/// About `amount * part / whole`, rounded at random so that nothing is lost on average.
Quantity share_of(Quantity amount, Quantity part, Quantity whole, gen::Random& random) {
  if (amount >= whole) return part;
  for (; whole > (Quantity{1} << 56); whole /= 2) part /= 2;
  return (amount * part + random.below(static_cast<std::int64_t>(whole))) / whole;
}

}  // namespace

bool ConditionMender::change_aggregate(const Step& step, const Goal& goal) {
  const Variable& variable = reading_[step.slot];
  const auto target =
      nearest_value(goal, evaluator_.scope, step.slot, span_of(variable, effort_.outer),
                    variable.decimals, random_.chance(50));
  if (!target || effort_.steps_left < 0) return false;
  const Quantity wanted = *target * unit_of(variable.decimals);
  const Quantity gap = wanted - evaluator_.scope[step.slot].low;
  if (step.kind == Step::Kind::sum) {
    shift_sum(step, gap);
  } else if (step.kind != Step::Kind::distinct) {
    shift_extreme(step, wanted, (gap > 0) == (step.kind == Step::Kind::greatest));
  } else if (gap > 0) {
    add_variety(step, static_cast<std::int64_t>(gap / one));
  } else {
    drop_variety(step, *target);
  }
  evaluator_.load(step);
  return goal.is_met(evaluator_.scope);
}

/// How far the term can move if its items take any values.
Quantity ConditionMender::room_of(const Walk& walk, bool rising) {
  Scope& scope = evaluator_.scope;
  const Quantity now = walk.terms.front().evaluate(scope).low;
  for (const Step& step : walk.steps) {
    const Item item = evaluator_.items[step.slot];
    if (step.kind != Step::Kind::item || !item.is_editable()) continue;
    const Span span = range_of(item).value_or(Span{INT32_MIN, INT64_MAX});
    const Quantity unit = unit_of(item.datum->decimals);
    scope[step.slot] = {span.low * unit, span.high * unit};
  }
  const Interval possible = walk.terms.front().evaluate(scope);
  reload(walk);
  --effort_.steps_left;
  return std::max<Quantity>(rising ? possible.high - now : now - possible.low, 0);
}

/// Each term takes a share of the gap, in proportion to its room. So the values keep their pattern.
void ConditionMender::shift_sum(const Step& step, Quantity gap) {
  const Walk& walk = step.walks.front();
  const Expression& term = walk.terms.front();
  const Quantity unit = unit_of(reading_[step.slot].decimals);
  const Quantity sign = gap > 0 ? 1 : -1;
  Quantity left = gap * sign / unit;
  Quantity all_room = 0;
  evaluator_.each(walk, [&] {
    all_room += room_of(walk, gap > 0) / unit;
    return true;
  });
  evaluator_.each(walk, [&] {
    const Quantity room = left > 0 ? std::min(room_of(walk, gap > 0) / unit, all_room) : 0;
    if (room == 0) return true;
    const Quantity before = term.evaluate(evaluator_.scope).low;
    const Quantity after = before + sign * unit * share_of(left, room, all_room, random_);
    const Interval wanted = gap > 0 ? Interval{after, huge} : Interval{-huge, after};
    if (!reach(walk, {term, wanted}) && term.is_condition() && gap > 0) make_true(walk, term);
    left -= (term.evaluate(evaluator_.scope).low - before) * sign / unit;
    all_room -= room;
    return true;
  });
}

/// To widen, one term goes out to the target. Otherwise all that lie beyond it come in.
void ConditionMender::shift_extreme(const Step& step, Quantity target, bool widens) {
  const Walk& walk = step.walks.front();
  const bool rises = widens == (step.kind == Step::Kind::greatest);
  const Goal goal{walk.terms.front(), rises ? Interval{target, huge} : Interval{-huge, target}};
  std::int64_t positions = 0;
  evaluator_.each(walk, [&] { return ++positions > 0; });
  effort_.steps_left -= positions;
  std::int64_t skipped = widens ? random_.below(std::max<std::int64_t>(positions, 1)) : 0;
  bool done = false;
  evaluator_.each(walk, [&] {
    if (--skipped < 0 && !done) done = reach(walk, goal) && widens;
    return true;
  });
}

/// The last few free values take about as many draws as there are values.
void ConditionMender::add_variety(const Step& step, std::int64_t missing) {
  Keys taken;
  for (const Walk& walk : step.walks) {
    evaluator_.each(walk, [&] {
      taken.insert(evaluator_.key_of(walk));
      return true;
    });
  }
  Keys seen;
  for (const Walk& walk : step.walks) {
    const auto is_new = [&] { return taken.insert(evaluator_.key_of(walk)).second; };
    evaluator_.each(walk, [&] {
      if (missing <= 0 || seen.insert(evaluator_.key_of(walk)).second) return true;
      const std::vector<Item> items = editable_items(walk);
      for (auto draws = 100 + 15 * std::ssize(taken); draws > 0 && !items.empty(); --draws) {
        const Item item = random_.pick(items);
        // A full row or column of pairs is left by any change at all.
        const bool wanders = items.size() > 1 && draws % 16 == 0;
        bool found = false;
        attempt(walk, item, [&] { draw(item); }, [&] { return (found = is_new()) || wanders; });
        if (found) return --missing >= 0;
        if (effort_.steps_left < 0) break;
      }
      missing = 0;
      return true;
    });
  }
}

/// The first values stay, and each other becomes one of those.
void ConditionMender::drop_variety(const Step& step, std::int64_t kept) {
  Keys keys;
  std::vector<std::vector<Item>> models;
  for (const Walk& walk : step.walks) {
    evaluator_.each(walk, [&] {
      const std::vector<Item> items = editable_items(walk);
      if (keys.contains(evaluator_.key_of(walk))) return true;
      if (std::ssize(keys) < std::max<std::int64_t>(kept, 1)) {
        keys.insert(evaluator_.key_of(walk));
        models.push_back(items);
        return true;
      }
      const std::vector<Item> model = random_.pick(models);
      for (std::size_t i = 0; i < std::min(items.size(), model.size()); ++i) {
        attempt(walk, items[i], [&] { copy(model[i], items[i]); }, [] { return true; });
      }
      return true;
    });
  }
}

}  // namespace grader::input
