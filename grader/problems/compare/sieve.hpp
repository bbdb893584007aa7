#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace grader {

/// The two loops that touch every byte when spacing is squeezed out of a text. They work on whole
/// blocks of 64 bytes; in a block's mask, bit i stands for byte i.
struct Sieve {
  using Mask = std::uint64_t;
  static constexpr std::size_t block = 64;

  struct Marks {
    Mask spaces;  ///< by `is_space`, so line feeds too
    Mask line_feeds;
  };

  /// Fills `marks`, one for each block of `text`. With `plain_spaces`, then turns every kind of
  /// space into ' '.
  void (*mark)(char* text, std::span<Marks> marks, bool plain_spaces);

  /// Moves the `kept` bytes to the front of `text` and returns their count.
  std::size_t (*pack)(char* text, std::span<const Mask> kept);
};

/// Works on every processor.
Sieve portable_sieve();

/// Uses vector instructions if this processor has them.
Sieve fastest_sieve();

}  // namespace grader
