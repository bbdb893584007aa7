#include "input/making.hpp"

#include <algorithm>
#include <bit>

#include "base/error.hpp"

namespace grader::input {

Making::Making(const Description& described, Style wanted)
    : description(described),
      style(std::move(wanted)),
      random(style.seed),
      chooser(described),
      printer(described.arguments) {
  chooser.aim_at(style.aim);
}

std::optional<std::int64_t> Making::aimed(Slot slot) const {
  if (!style.aim || style.aim->slot != slot || round > 0) return std::nullopt;
  return style.aim->high ? chooser.span(slot).high : chooser.span(slot).low;
}

std::int64_t Making::size_target(const Variable& variable, Span span) {
  if (style.scale != unlimited_scale) {
    // A small scale should still give something to look at, so the upper half is preferred.
    const std::int64_t room = std::min(style.scale, span.high - span.low);
    return span.low + random.between(room > 2 && random.chance(75) ? room / 2 : 0, room);
  }
  if (!variable.traded || random.chance(40)) {
    return span.high - random.below(std::min(style.shortfall, (span.high - span.low) / 3 * 2) + 1);
  }
  const auto bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(span.high)));
  return span.high >> random.between(0, bits * 2 / 3);
}

std::int64_t Making::choose(Slot slot, std::optional<std::int64_t> target) {
  const Variable& variable = (*this)[slot];
  const Span span = chooser.span(slot);
  if (const auto end = aimed(slot)) target = end;
  if (!target && span.low >= span.high) target = span.low;
  if (!target && variable.role == Variable::Role::size) target = size_target(variable, span);
  if (!target) {
    const bool across = style.pattern == Pattern::alternating;
    const auto place = static_cast<std::int64_t>(std::count_if(
        description.variables.begin(), description.variables.begin() + std::ptrdiff_t(slot),
        [&](const Variable& other) {
          return across && !other.fixed && other.place == variable.place;
        }));
    // With one round there is no order, and the value would always be the same end.
    const Pattern wanted = rounds == 1 && style.pattern >= Pattern::ascending && !across
                               ? Pattern::random
                               : style.pattern;
    target = value_at(wanted, across ? place : round, rounds, span, style.seed, random);
  }
  return chooser.choose(slot, *target);
}

std::int64_t Making::size(Slot slot, std::int64_t times) {
  const std::int64_t chosen = choose(slot);
  if (Quantity{chosen} * times <= most_items) return chosen;
  throw InputError(tr(
      "{}: this can hold {} values, and the limit is {}; lower its sizes, or bound "
      "their product with 'require'",
      "{}: 값이 {}개까지 들어갈 수 있는데 한도는 {}개입니다. 크기를 줄이거나 그 곱을 "
      "'require'로 제한하세요",
      (*this)[slot].place, to_string(Quantity{chosen} * times * one), to_string(most_items * one)));
}

Pattern Making::pattern() {
  if (rounds == 1 || style.pattern != Pattern::random || random.chance(50)) return style.pattern;
  return static_cast<Pattern>(random.between(0, static_cast<int>(Pattern::outlier)));
}

Numbers Making::items(Slot slot, std::int64_t length, bool distinct) {
  const Span span = chooser.span(slot);
  const Variable& variable = (*this)[slot];
  if (length > 0 && Quantity{span.high} - span.low + 1 < (distinct ? length : 1)) {
    throw DeadEnd{tr("{}: {} has too few values to choose from", "{}: {}에 쓸 값이 모자랍니다",
                     variable.place, variable.name)};
  }
  Pattern wanted = pattern();
  if (aimed(slot)) wanted = style.aim->high ? Pattern::highest : Pattern::lowest;
  return (distinct ? make_distinct : make_sequence)(wanted, length, span, random);
}

std::size_t Making::shape(std::size_t shapes) {
  return style.shape ? *style.shape % shapes : random.below(shapes);
}

}  // namespace grader::input
