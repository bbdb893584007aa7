#include "problems/input/generation/value_search.hpp"

#include <numeric>

namespace grader::input {
namespace {

class ValueSearch {
 public:
  ValueSearch(const Goal& goal, Scope& scope, VariableIndex slot, int decimals)
      : goal_(goal),
        scope_(scope),
        slot_(slot),
        unit_(unit_of(decimals)),
        now_(scope[slot].low / unit_) {}

  /// Most rules are linear, so a move by the gap that is to be closed is tried first.
  std::optional<std::int64_t> guess(Span span, bool rising) {
    const Quantity value = goal_.expression.evaluate(scope_).low;
    note_gaps(goal_.expression);
    if (!goal_.expression.is_condition())
      note_gap(std::clamp(value, goal_.wanted.low, goal_.wanted.high) - value);
    std::sort(moves_.begin(), moves_.end());
    for (const Quantity move : moves_) {
      for (const bool up : {rising, !rising}) {
        const std::int64_t candidate = within(span, up ? now_ + move : now_ - move);
        if (move > 0 && works(candidate)) return candidate;
      }
    }
    return std::nullopt;
  }

  std::optional<std::int64_t> bisect(Span span) {
    const std::int64_t start = within(span, now_);
    steps_left_ = most_steps;
    const auto below = first_working({span.low, start}, false);
    steps_left_ = most_steps;
    const auto above = first_working({start, span.high}, true);
    return !above || (below && now_ - *below <= *above - now_) ? below : above;
  }

 private:
  static constexpr int most_steps = 600;

  void note_gap(Quantity gap) {
    const Quantity move = (std::max(gap, -gap) + unit_ - 1) / unit_;
    moves_.insert(moves_.end(), {move, move + 1});
  }

  void note_gaps(const Expression& expression) {
    if (!expression.mentions(slot_)) return;
    if (expression.is_comparison()) {
      note_gap(expression.operands[0].evaluate(scope_).low -
               expression.operands[1].evaluate(scope_).low);
    }
    for (const Expression& operand : expression.operands) note_gaps(operand);
  }

  bool works(std::int64_t value) {
    scope_[slot_] = {value * unit_, value * unit_};
    return goal_.is_met(scope_);
  }

  std::optional<std::int64_t> first_working(Span span, bool from_below) {
    if (span.low == span.high) return works(span.low) ? std::optional(span.low) : std::nullopt;
    scope_[slot_] = {span.low * unit_, span.high * unit_};
    const Interval possible = goal_.expression.evaluate(scope_);
    if (--steps_left_ < 0 || possible.high < goal_.wanted.low || possible.low > goal_.wanted.high)
      return std::nullopt;
    const std::int64_t middle = std::midpoint(span.low, span.high);
    Span near{span.low, middle};
    Span far{middle + 1, span.high};
    if (!from_below) std::swap(near, far);
    const auto found = first_working(near, from_below);
    return found ? found : first_working(far, from_below);
  }

  const Goal& goal_;
  Scope& scope_;
  VariableIndex slot_;
  Quantity unit_;
  Quantity now_;
  std::vector<Quantity> moves_;
  int steps_left_ = 0;
};

}  // namespace

std::optional<std::int64_t> nearest_value(const Goal& goal, Scope& scope, VariableIndex slot,
                                          Span span, int decimals, bool rising) {
  if (span.low > span.high) return std::nullopt;
  const Interval present = scope[slot];
  ValueSearch search(goal, scope, slot, decimals);
  std::optional<std::int64_t> found = search.guess(span, rising);
  if (!found) found = search.bisect(span);
  scope[slot] = present;
  return found;
}

}  // namespace grader::input
