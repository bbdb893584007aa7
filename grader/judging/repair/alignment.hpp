#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace grader::repair {

using Pieces = std::vector<std::string_view>;

/// Where two lists differ: `[begin, end)` of the one stands for `[new_begin, new_end)` of the
/// other.
struct Difference {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t new_begin = 0;
  std::size_t new_end = 0;
};

/// What a longest common subsequence leaves over. If thousands of pieces lie between the first
/// difference and the last, all of that counts as one.
std::vector<Difference> differences(const Pieces& before, const Pieces& after);

/// Numbers, words and single other characters: no more than `most` of them.
Pieces pieces_of(std::string_view text, std::size_t most = SIZE_MAX);

bool is_numeral(std::string_view piece);

}  // namespace grader::repair
