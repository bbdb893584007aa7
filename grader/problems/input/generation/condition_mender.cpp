#include "problems/input/generation/condition_mender.hpp"

#include "problems/input/generation/make_text.hpp"

namespace grader::input {

std::vector<const Datum*> meet_condition(const Walk& condition, Reading& reading, Effort& effort) {
  ConditionMender mender(reading, effort);
  mender.meet(condition);
  std::vector<const Datum*>& changed = mender.changed;
  std::ranges::stable_sort(changed, {}, [](const Datum* datum) { return datum->place.offset; });
  changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
  return std::move(changed);
}

/// Passes take turns: forwards changing the later item, backwards changing the earlier one, and at
/// random.
void ConditionMender::meet(const Walk& walk) {
  if (effort_.pass == 0) sort_items(walk);
  evaluator_.backwards = effort_.pass % 3 == 1;
  int failures_left = 100;
  evaluator_.each(walk, [&] {
    if (!make_true(walk, walk.terms.front())) --failures_left;
    return failures_left > 0 && effort_.steps_left > 0;
  });
}

bool ConditionMender::make_true(const Walk& walk, const Expression& condition) {
  if (reach(walk, {condition, {one, one}})) return true;
  const bool needs_both = condition.kind == Expression::Kind::both;
  if (!needs_both && condition.kind != Expression::Kind::either) return false;
  const std::size_t side = random_.below(2U);
  const bool first = make_true(walk, condition.operands[side]);
  if (first && !needs_both) return true;
  return make_true(walk, condition.operands[1 - side]) && (first || !needs_both);
}

bool ConditionMender::reach(const Walk& walk, const Goal& goal) {
  if (goal.is_met(evaluator_.scope)) return true;
  return std::ranges::any_of(steps_in(walk, goal.expression), [&](const Step* step) {
    return step->is_aggregate() ? change_aggregate(*step, goal) : change_item(walk, *step, goal);
  });
}

/// Those that can change the expression, in the order in which to try them.
std::vector<const Step*> ConditionMender::steps_in(const Walk& walk, const Expression& expression) {
  std::vector<const Step*> steps;
  std::vector<const Step*> aggregates;
  const auto matters = [&](const Step& step) {
    const auto ends_there = [&](const Step& route) {
      return route.kind == Step::Kind::route && expression.mentions(route.slot) &&
             (route.subscripts[0].mentions(step.slot) || route.subscripts[1].mentions(step.slot));
    };
    return expression.mentions(step.slot) || std::ranges::any_of(walk.steps, ends_there);
  };
  for (const Step& step : walk.steps) {
    const bool is_editable =
        step.kind == Step::Kind::item && evaluator_.items[step.slot].is_editable();
    if ((is_editable || step.is_aggregate()) && matters(step))
      (is_editable ? steps : aggregates).push_back(&step);
  }
  std::ranges::stable_sort(steps, {},
                           [&](const Step* step) { return evaluator_.items[step->slot].rank(); });
  if (!evaluator_.backwards) std::reverse(steps.begin(), steps.end());
  if (effort_.pass % 3 == 2) random_.shuffle(steps);
  steps.insert(steps.end(), aggregates.begin(), aggregates.end());
  return steps;
}

std::optional<Span> ConditionMender::range_of(Item item) {
  const Datum& datum = *item.datum;
  if (datum.word != nullptr || (datum.alphabet != nullptr && item.at < 0)) return std::nullopt;
  if (datum.alphabet == nullptr) return datum.span;
  return Span{datum.alphabet->letters.front(), datum.alphabet->letters.back()};
}

bool ConditionMender::change_item(const Walk& walk, const Step& step, const Goal& goal) {
  const Item item = evaluator_.items[step.slot];
  if (!item.is_editable()) return false;
  const auto works = [&] { return goal.is_met(evaluator_.scope); };
  const auto try_value = [&](std::int64_t value) {
    const Alphabet* alphabet = item.datum->alphabet;
    return (alphabet == nullptr || alphabet->has(value)) &&
           attempt(walk, item, [&] { cell_of(item) = value; }, works);
  };
  if (const std::optional<Span> span = range_of(item)) {
    const auto nearest = nearest_value(goal, evaluator_.scope, step.slot, *span,
                                       item.datum->decimals, random_.chance(50));
    // Values that all stopped at the edge of what is allowed would make dull tests.
    if (nearest && goal.expression.is_condition()) {
      const std::int64_t beyond = within(*span, 2 * Quantity{*nearest} - cell_of(item));
      if (try_value(random_.between(std::min(*nearest, beyond), std::max(*nearest, beyond))))
        return true;
    }
    if (nearest && try_value(*nearest)) return true;
  }
  constexpr int most_draws = 30;
  for (int draws = 0; draws < most_draws; ++draws) {
    if (attempt(walk, item, [&] { draw(item); }, works)) return true;
  }
  return std::ranges::any_of(editable_items(walk), [&](Item other) {
    return attempt(walk, item, [&] { copy(other, item); }, works);
  });
}

bool ConditionMender::reload(const Walk& walk) {
  return std::ranges::all_of(walk.steps, [&](const Step& step) {
    return step.kind == Step::Kind::loop || step.is_aggregate() || evaluator_.load(step);
  });
}

bool ConditionMender::attempt(const Walk& walk, Item item, const std::function<void()>& edit,
                              const std::function<bool()>& works) {
  if (--effort_.steps_left < 0 || !item.is_editable()) return false;
  const bool is_cell = range_of(item).has_value();
  const std::int64_t cell = is_cell ? cell_of(item) : 0;
  const Datum whole = is_cell ? Datum{} : *item.datum;
  edit();
  if (reload(walk) && works()) {
    if (changed.empty() || changed.back() != item.datum) changed.push_back(item.datum);
    return true;
  }
  if (is_cell) {
    cell_of(item) = cell;
  } else {
    *item.datum = whole;
  }
  reload(walk);
  return false;
}

/// A word that picks an alternative can only change with its whole round.
void ConditionMender::draw(Item item) {
  Datum& datum = *item.datum;
  if (datum.round) {
    if (item.list != nullptr)
      copy({&item.list->items[random_.below(item.list->items.size())]}, item);
  } else if (datum.word != nullptr) {
    datum.values = values_of_word(*datum.word, random_.pick(datum.word->choices));
  } else if (datum.alphabet == nullptr) {
    cell_of(item) = random_.between(datum.span.low, datum.span.high);
  } else if (item.at >= 0) {
    cell_of(item) = random_.pick(datum.alphabet->letters);
  } else {
    const std::int64_t length =
        random_.between(within(datum.span, datum.size() - 2), within(datum.span, datum.size() + 8));
    datum.values =
        make_text(*datum.text, length, datum.span, Pattern::random, random_).value_or(datum.values);
  }
}

/// Does nothing unless the one can stand for the other.
void ConditionMender::copy(Item from, Item to) {
  if (!from.is_editable()) return;
  const Datum& source = *from.datum;
  Datum& target = *to.datum;
  const std::optional<Span> span = range_of(to);
  if (source.round.has_value() != target.round.has_value() ||
      range_of(from).has_value() != span.has_value())
    return;
  if (span) {
    const bool fits = target.alphabet == nullptr || target.alphabet->has(cell_of(from));
    if (fits) cell_of(to) = within(*span, cell_of(from));
  } else if (source.kind == target.kind && &source != &target) {
    target.values = source.values;
    target.round = source.round;
  }
}

/// A rule between neighbours often asks for an order, which one change after another would only
/// reach at the end of the range. So all its numbers are sorted, if that mends most of it.
void ConditionMender::sort_items(const Walk& walk) {
  const auto is_shifted = [](const Step& step) {
    return !step.subscripts.empty() && !step.subscripts.back().operands.empty();
  };
  if (std::ranges::none_of(walk.steps, is_shifted)) return;
  std::vector<Item> items;
  const auto count_faults = [&](bool collects) {
    std::int64_t faults = 0;
    evaluator_.each(walk, [&] {
      faults += walk.terms.front().evaluate(evaluator_.scope).low > 0 ? 0 : 1;
      for (const Item item : collects ? editable_items(walk) : std::vector<Item>{}) {
        if (item.datum->alphabet == nullptr && range_of(item) &&
            (item.at >= 0 || item.list != nullptr))
          items.push_back(item);
      }
      return true;
    });
    return faults;
  };
  const std::int64_t faults = count_faults(true);
  if (faults == 0) return;
  std::ranges::stable_sort(items, {}, &Item::rank);
  items.erase(std::ranges::unique(items, {}, &Item::rank).begin(), items.end());
  Numbers original;
  for (const Item item : items) original.push_back(cell_of(item));
  const auto assign = [&](const Numbers& values) {
    for (std::size_t i = 0; i < items.size(); ++i) cell_of(items[i]) = values[i];
  };
  Numbers sorted = original;
  std::sort(sorted.begin(), sorted.end());
  for (int turn = 0; turn < 2; ++turn, std::reverse(sorted.begin(), sorted.end())) {
    assign(sorted);
    if (count_faults(false) * 2 > faults) continue;
    for (const Item item : items) changed.push_back(item.datum);
    return;
  }
  assign(original);
}

std::vector<Item> ConditionMender::editable_items(const Walk& walk) const {
  std::vector<Item> items;
  for (const Step& step : walk.steps) {
    const Item item = evaluator_.items[step.slot];
    if (step.kind == Step::Kind::item && item.is_editable()) items.push_back(item);
  }
  return items;
}

}  // namespace grader::input
