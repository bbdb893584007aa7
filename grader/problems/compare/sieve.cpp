#include "problems/compare/sieve.hpp"

#include <array>

#include "support/base/text.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace grader {
namespace {

void mark_bytes(char* text, std::span<Sieve::Marks> marks, bool plain_spaces) {
  for (Sieve::Marks& result : marks) {
    Sieve::Marks found{};
    for (std::size_t i = 0; i < Sieve::block; ++i, ++text) {
      found.spaces |= Sieve::Mask{is_space(*text)} << i;
      found.line_feeds |= Sieve::Mask{*text == '\n'} << i;
      *text = plain_spaces && is_space(*text) ? ' ' : *text;
    }
    result = found;
  }
}

std::size_t pack_bytes(char* text, std::span<const Sieve::Mask> kept) {
  const char* from = text;
  std::size_t count = 0;
  for (const Sieve::Mask mask : kept) {
    for (std::size_t i = 0; i < Sieve::block; ++i, ++from) {
      text[count] = *from;
      count += mask >> i & 1;
    }
  }
  return count;
}

#ifdef __x86_64__

/// For each choice among eight bytes, their indices in order.
constexpr auto packing_orders = [] {
  std::array<std::array<std::uint8_t, 8>, 256> orders{};
  for (std::size_t choice = 0; choice < orders.size(); ++choice) {
    std::size_t count = 0;
    for (std::uint8_t i = 0; i < 8; ++i) {
      if (choice >> i & 1) orders[choice][count++] = i;
    }
  }
  return orders;
}();

[[gnu::target("avx2")]] inline Sieve::Mask mask_of_lanes(__m256i lanes) {
  return static_cast<std::uint32_t>(_mm256_movemask_epi8(lanes));
}

[[gnu::target("avx2")]] void mark_vectors(char* text, std::span<Sieve::Marks> marks,
                                          bool plain_spaces) {
  // No two kinds of space share their low four bits, so a byte is a space if looking those up
  // gives the byte itself. A byte from 0x80 looks up 0.
  const __m256i space_by_low_bits = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', '\v', '\f', '\r', 0, 0));
  // None is greater than ' ', so taking the greater of the two replaces it.
  const __m256i replacement = _mm256_set1_epi8(plain_spaces ? ' ' : '\0');
  auto* lanes = reinterpret_cast<__m256i_u*>(text);
  for (Sieve::Marks& result : marks) {
    Sieve::Marks found{};
#pragma GCC unroll 2
    for (std::size_t i = 0; i < Sieve::block; i += 32, ++lanes) {
      const __m256i bytes = _mm256_loadu_si256(lanes);
      const __m256i spaces =
          _mm256_cmpeq_epi8(bytes, _mm256_shuffle_epi8(space_by_low_bits, bytes));
      found.spaces |= mask_of_lanes(spaces) << i;
      found.line_feeds |= mask_of_lanes(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('\n'))) << i;
      _mm256_storeu_si256(lanes, _mm256_max_epu8(bytes, _mm256_and_si256(spaces, replacement)));
    }
    result = found;
  }
}

/// Writes eight bytes at a time, but never beyond the eight that it has just read.
[[gnu::target("avx2,popcnt")]] std::size_t pack_vectors(char* text,
                                                        std::span<const Sieve::Mask> kept) {
  const char* from = text;
  char* to = text;
  for (Sieve::Mask mask : kept) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Sieve::block; i += 8, from += 8, mask >>= 8) {
      const std::size_t choice = mask & 0xff;
      const __m128i order = _mm_loadu_si64(packing_orders[choice].data());
      _mm_storeu_si64(to, _mm_shuffle_epi8(_mm_loadu_si64(from), order));
      to += __builtin_popcountll(choice);
    }
  }
  return static_cast<std::size_t>(to - text);
}

#endif

}  // namespace

Sieve portable_sieve() {
  return {mark_bytes, pack_bytes};
}

Sieve fastest_sieve() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt"))
    return {mark_vectors, pack_vectors};
#endif
  return portable_sieve();
}

}  // namespace grader
