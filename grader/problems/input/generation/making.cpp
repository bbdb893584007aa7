#include "problems/input/generation/making.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "support/base/error.hpp"

namespace grader::input {

Making::Making(const Description& described, Style wanted)
    : description(described),
      style(std::move(wanted)),
      random(style.seed),
      chooser(described),
      printer(described.arguments) {
  chooser.aim_at(style.aim);
}

std::optional<std::int64_t> Making::aimed(VariableIndex slot) const {
  if (!style.aim || style.aim->slot != slot || round > 0) return std::nullopt;
  return style.aim->high ? chooser.span(slot).high : chooser.span(slot).low;
}

/// The greatest size that this variable, and each later one that is traded against it, can have.
std::int64_t Making::balanced_size(VariableIndex slot, Span span) const {
  const auto all_reach = [&](std::int64_t size) {
    Chooser trial = chooser;
    try {
      for (VariableIndex next = slot; next < outer_.size(); ++next) {
        if (!(*this)[next].traded || (*this)[next].role != Variable::Role::size) continue;
        if (trial.choose(next, size) * one < std::min(size * one, outer_[next].high)) return false;
      }
    } catch (const DeadEnd&) {
      return false;
    }
    return true;
  };
  while (span.low < span.high) {
    const std::int64_t middle = std::midpoint(span.high, span.low);
    span = all_reach(middle) ? Span{middle, span.high} : Span{span.low, middle - 1};
  }
  return span.low;
}

std::int64_t Making::size_target(VariableIndex slot, Span span) {
  const Variable& variable = (*this)[slot];
  if (style.scale != unlimited_scale) {
    // A small scale should still give something to look at, so the upper half is preferred.
    const std::int64_t room = std::min(style.scale, span.high - span.low);
    return span.low + random.between(room > 2 && random.chance(75) ? room / 2 : 0, room);
  }
  const auto is_traded = [](const Variable& other) {
    return other.traded && other.role == Variable::Role::size;
  };
  const auto later = description.variables.begin() + static_cast<std::ptrdiff_t>(slot) + 1;
  if (variable.traded && std::any_of(later, description.variables.end(), is_traded)) {
    constexpr std::int64_t few_rounds = 30;
    if (rounds <= few_rounds && (style.shape || random.chance(50)))
      return balanced_size(slot, span);
    const auto bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(span.high)));
    return span.high >> random.between(0, bits - 1);
  }
  // A window or a pattern within something else costs most at about half of its length.
  if (variable.follows && !variable.traded && !style.shape && random.chance(60)) {
    return std::midpoint(span.low, span.high);
  }
  return span.high - random.below(std::min(style.shortfall, (span.high - span.low) / 3 * 2) + 1);
}

std::int64_t Making::choose(VariableIndex slot, std::optional<std::int64_t> target) {
  const Variable& variable = (*this)[slot];
  const Span span = chooser.span(slot);
  if (const auto end = aimed(slot)) target = end;
  if (!target && span.low >= span.high) target = span.low;
  // A window's length must keep its proportion too, or the costs of two sizes cannot be compared.
  if (!target && style.share && rounds == 1 && variable.follows && !variable.traded) {
    target = std::midpoint(span.low, span.high);
  }
  if (!target && variable.role == Variable::Role::size) target = size_target(slot, span);
  if (!target && style.pattern == Pattern::alternating && variable.widest_end) {
    target = *variable.widest_end ? span.high : span.low;
  }
  if (!target) {
    // With one round there is no order, and the value would always be the same end.
    const Pattern wanted =
        rounds == 1 && style.pattern >= Pattern::ascending ? Pattern::random : style.pattern;
    target = value_at(wanted, round, rounds, span, style.seed, random);
  }
  if (style.share && variable.role == (*this)[style.share->first].role && !variable.fixed) {
    const auto [main, value] = *style.share;
    const auto most = static_cast<std::int64_t>(Quantity{span_of(variable, outer_).high} * value /
                                                span_of((*this)[main], outer_).high);
    target =
        slot == main && variable.role == Variable::Role::value ? most : std::min(*target, most);
  }
  return chooser.choose(slot, *target);
}

std::int64_t Making::size(VariableIndex slot, std::int64_t times,
                          std::optional<std::int64_t> target) {
  const std::int64_t chosen = choose(slot, target);
  if (Quantity{chosen} * times <= most_items) return chosen;
  throw InputError(tr(
      "{}: this can hold {} values, and the limit is {}; lower its sizes, or bound "
      "their product with 'require'",
      (*this)[slot].place, to_string(Quantity{chosen} * times * one), to_string(most_items * one)));
}

Pattern Making::pattern() {
  if (rounds == 1 || style.pattern != Pattern::random || random.chance(50)) return style.pattern;
  return static_cast<Pattern>(random.between(0, static_cast<int>(Pattern::outlier)));
}

Numbers Making::items(VariableIndex slot, std::int64_t length, bool distinct) {
  const Span span = chooser.span(slot);
  const Variable& variable = (*this)[slot];
  if (length > 0 && Quantity{span.high} - span.low + 1 < (distinct ? length : 1)) {
    throw DeadEnd{tr("{}: {} has too few values to choose from", variable.place, variable.name)};
  }
  Pattern wanted = pattern();
  if (aimed(slot)) wanted = style.aim->high ? Pattern::highest : Pattern::lowest;
  return (distinct ? make_distinct : make_sequence)(wanted, length, span, random);
}

std::size_t Making::shape(std::size_t shapes) {
  return style.shape ? *style.shape % shapes : random.below(shapes);
}

}  // namespace grader::input
