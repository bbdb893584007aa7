#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "gen/require.hpp"

namespace gen {

/// Seeded random numbers (SplitMix64) that are the same with every compiler and standard library.
///
/// C++ leaves the order of a call's arguments, and of most operands, to the compiler: draw at most
/// once per statement.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// 64 uniform bits.
  std::uint64_t next() {
    state_ += 0x9e3779b97f4a7c15U;
    std::uint64_t bits = state_;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
  }

  /// Uniform in [low, high], both included. The result does not depend on the integer type.
  template <typename Integer>
  Integer between(Integer low, Integer high) {
    require(low <= high, "a random range must not be empty");
    const auto first = static_cast<std::uint64_t>(low);
    const std::uint64_t count = static_cast<std::uint64_t>(high) - first + 1;
    if (count == 0) return static_cast<Integer>(next());  // all 2^64 values
    // The lowest 2^64 mod count draws would make the small remainders more likely.
    const std::uint64_t biased = (0 - count) % count;
    std::uint64_t bits = next();
    while (bits < biased) bits = next();
    const std::uint64_t value = first + bits % count;
    return static_cast<Integer>(value);
  }

  /// Uniform in [0, count).
  template <typename Integer>
  Integer below(Integer count) {
    require(count > 0, "a random range must not be empty");
    return between<Integer>(0, count - 1);
  }

  /// True `percent` times in a hundred.
  bool chance(int percent) {
    require_between("a percentage", percent, 0, 100);
    return below(100) < percent;
  }

  /// A uniformly chosen element of `items`, which must not be empty.
  template <typename Item>
  Item pick(const std::vector<Item>& items) {
    return items[below(items.size())];
  }

  /// Puts a vector, string or array into a uniformly chosen order.
  template <typename Items>
  void shuffle(Items& items) {
    using std::swap;
    for (std::size_t left = items.size(); left > 1; --left) {
      swap(items[left - 1], items[below(left)]);
    }
  }

  /// The numbers 0 to count - 1 in a uniformly chosen order.
  std::vector<int> permutation(int count) {
    require_at_least("the length of a permutation", count, 0);
    std::vector<int> numbers(count);
    for (int i = 0; i < count; ++i) numbers[i] = i;
    shuffle(numbers);
    return numbers;
  }

 private:
  std::uint64_t state_;
};

}  // namespace gen
