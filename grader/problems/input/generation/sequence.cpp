#include "problems/input/generation/sequence.hpp"

#include <algorithm>
#include <bit>

namespace grader::input {
namespace {

std::int64_t near_zero(Span span, Quantity reach, gen::Random& random) {
  const Quantity centre = within(span, 0);
  return random.between(within(span, centre - reach), within(span, centre + reach));
}

std::int64_t any_magnitude(Span span, gen::Random& random) {
  const auto width = static_cast<std::uint64_t>(Quantity{span.high} - span.low);
  const auto bits = random.between<int>(0, static_cast<int>(std::bit_width(width)));
  return near_zero(span, Quantity{1} << bits, random);
}

/// Within the `index`th of `length` equal parts of the span.
std::int64_t in_part(Span span, std::int64_t index, std::int64_t length, gen::Random& random) {
  const Quantity width = Quantity{span.high} - span.low + 1;
  const Quantity first = span.low + width * index / length;
  const Quantity last = std::max(first, span.low + width * (index + 1) / length - 1);
  return random.between(within(span, first), within(span, last));
}

}  // namespace

std::int64_t value_at(Pattern pattern, std::int64_t index, std::int64_t length, Span span,
                      std::uint64_t key, gen::Random& random) {
  const auto favourite = [&](std::uint64_t which) {
    return gen::Random(key + which).between(span.low, span.high);
  };
  switch (pattern) {
    case Pattern::lowest:
      return span.low;
    case Pattern::highest:
      return span.high;
    case Pattern::equal:
      return favourite(0);
    case Pattern::extremes: {
      const int inset = random.chance(25) ? 1 : 0;
      return within(span,
                    random.chance(50) ? Quantity{span.low} + inset : Quantity{span.high} - inset);
    }
    case Pattern::few:
      return favourite(random.below(2 + key % 2));
    case Pattern::small:
      return near_zero(span, Quantity{2} << key % 3, random);
    case Pattern::magnitudes:
      return any_magnitude(span, random);
    case Pattern::ascending:
      return in_part(span, index, length, random);
    case Pattern::descending:
      return in_part(span, length - 1 - index, length, random);
    case Pattern::alternating:
      return index % 2 == 0 ? span.low : span.high;
    case Pattern::palindrome:
      return favourite(std::min(index, length - 1 - index));
    case Pattern::outlier: {
      gen::Random own(key);
      const std::int64_t place = own.chance(70) ? (length - 1) * own.below(2) : own.below(length);
      return (index == place) == own.chance(70) ? span.high : span.low;
    }
    default:
      return random.between(span.low, span.high);
  }
}

Numbers make_sequence(Pattern pattern, std::int64_t length, Span span, gen::Random& random) {
  const std::uint64_t key = random.next();
  Numbers numbers(length);
  for (std::int64_t i = 0; i < length; ++i) {
    numbers[i] = value_at(pattern, i, length, span, key, random);
  }
  return numbers;
}

Numbers make_distinct(Pattern pattern, std::int64_t length, Span span, gen::Random& random) {
  Numbers numbers = make_sequence(pattern, length, span, random);
  std::sort(numbers.begin(), numbers.end());
  // Each is pushed above the one before, but only as far as leaves room for those after.
  for (std::int64_t i = 0; i < length; ++i) {
    const Quantity least = i == 0 ? span.low : Quantity{numbers[i - 1]} + 1;
    numbers[i] = within(span, std::min(std::max<Quantity>(numbers[i], least),
                                       Quantity{span.high} - (length - 1 - i)));
  }
  if (pattern == Pattern::descending) {
    std::reverse(numbers.begin(), numbers.end());
  } else if (pattern == Pattern::alternating) {
    const Numbers sorted = numbers;
    for (std::int64_t i = 0; i < length; ++i) {
      numbers[i] = sorted[i % 2 == 0 ? i / 2 : length - 1 - i / 2];
    }
  } else if (pattern == Pattern::outlier && length > 0) {
    std::rotate(numbers.begin(), numbers.begin() + 1, numbers.end());
  } else if (pattern != Pattern::ascending) {
    random.shuffle(numbers);
  }
  return numbers;
}

}  // namespace grader::input
