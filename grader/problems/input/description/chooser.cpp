#include "problems/input/description/chooser.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "problems/input/description/round_count.hpp"
#include "support/base/error.hpp"

namespace grader::input {
namespace {

/// Several times what bisecting 64 bits takes.
constexpr int steps_per_search = 2000;

void add_sources(const Expression& expression, const std::vector<std::set<VariableIndex>>& sources,
                 std::set<VariableIndex>& found) {
  expression.for_each_variable(
      [&](VariableIndex slot) { found.insert(sources[slot].begin(), sources[slot].end()); });
}

}  // namespace

Chooser::Chooser(const Description& description)
    : description_(description),
      outlooks_(description.variables.size()),
      scope_(description.outer_bounds()) {
  std::vector<std::set<VariableIndex>> sources(scope_.size());
  for (VariableIndex slot = 0; slot < scope_.size(); ++slot) {
    sources[slot] = {slot};
    add_sources(description.variables[slot].low, sources, sources[slot]);
    add_sources(description.variables[slot].high, sources, sources[slot]);
  }
  std::vector<std::set<VariableIndex>> later(scope_.size());
  for (const Requirement& requirement : description.requirements) {
    std::set<VariableIndex> used;
    add_sources(requirement.excess, sources, used);
    for (const VariableIndex slot : used) {
      outlooks_[slot].requirements.push_back(&requirement);
      later[slot].insert(used.upper_bound(slot), used.end());
    }
  }
  for (VariableIndex slot = 0; slot < scope_.size(); ++slot) {
    outlooks_[slot].later.assign(later[slot].begin(), later[slot].end());
  }
}

void Chooser::set(VariableIndex slot, std::int64_t value) {
  const Quantity exact = value * unit_of(description_.variables[slot].decimals);
  scope_[slot] = {exact, exact};
}

bool Chooser::may_work(VariableIndex slot, Span span) {
  const Quantity unit = unit_of(description_.variables[slot].decimals);
  scope_[slot] = {span.low * unit, span.high * unit};
  for (const VariableIndex next : outlooks_[slot].later) {
    const Variable& variable = description_.variables[next];
    const Interval low = variable.low.evaluate(scope_);
    const Interval high = variable.high.evaluate(scope_);
    scope_[next] = {low.low, high.high};
    if (aim_ && aim_->slot == next) scope_[next] = aim_->high ? high : low;
  }
  for (const Requirement* requirement : outlooks_[slot].requirements) {
    if (requirement->excess.evaluate(scope_).low <= 0) continue;
    obstacle_ = requirement;
    return false;
  }
  return true;
}

std::optional<std::int64_t> Chooser::first_workable(VariableIndex slot, Span span,
                                                    bool from_below) {
  if (--steps_left_ < 0 || !may_work(slot, span)) return std::nullopt;
  if (span.low == span.high) return span.low;
  const std::int64_t middle = std::midpoint(span.low, span.high);
  Span near{span.low, middle};
  Span far{middle + 1, span.high};
  if (!from_below) std::swap(near, far);
  const auto found = first_workable(slot, near, from_below);
  return found ? found : first_workable(slot, far, from_below);
}

std::int64_t Chooser::choose(VariableIndex slot, std::int64_t target) {
  const Variable& variable = description_.variables[slot];
  const Span whole = span(slot);
  if (whole.low > whole.high) {
    throw DeadEnd{tr("{}: {} has no value from {} to {}", variable.place, variable.name,
                     variable.low.text(), variable.high.text())};
  }
  target = std::clamp(target, whole.low, whole.high);
  if (may_work(slot, {target, target})) return target;
  steps_left_ = steps_per_search;
  const auto below = first_workable(slot, {whole.low, target}, false);
  steps_left_ = steps_per_search;
  const auto above = first_workable(slot, {target, whole.high}, true);
  if (!below && !above) {
    throw DeadEnd{verbatim(obstacle_->place + ": ") + obstacle_->rule};
  }
  const bool lower = !above || (below && Quantity{target} - *below <= Quantity{*above} - target);
  set(slot, lower ? *below : *above);
  return lower ? *below : *above;
}

void refuse_unsatisfiable(const Description& description) {
  const auto refusal = [](const Message& why) {
    return InputError(tr("{}, so no input can satisfy the description", why));
  };
  const Chooser fresh(description);
  for (VariableIndex slot = 0; slot < description.variables.size(); ++slot) {
    if (description.variables[slot].derived) continue;
    try {
      Chooser(fresh).choose(slot, 0);
    } catch (const DeadEnd& dead_end) {
      throw refusal(dead_end.why);
    }
  }
  for (const Element& element : description.elements) {
    const auto* repeat = std::get_if<Repeat>(&element.form);
    if (repeat == nullptr || !repeat->distinct) continue;
    const std::int64_t least = std::min(fresh.span(repeat->count).low, most_items);
    if (const auto shortage = RoundCounter(description).shortage(*repeat, fresh.scope(), least))
      throw refusal(shortage->rule);
  }
}

}  // namespace grader::input
