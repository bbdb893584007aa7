#include "judging/repair/alignment.hpp"

#include "support/base/text.hpp"

namespace grader::repair {

std::vector<Difference> differences(const Pieces& before, const Pieces& after) {
  const std::size_t first = std::ranges::mismatch(before, after).in1 - before.begin();
  std::size_t rows = before.size() - first;
  std::size_t columns = after.size() - first;
  for (; rows > 0 && columns > 0 && before[first + rows - 1] == after[first + columns - 1]; --rows)
    --columns;
  constexpr std::size_t largest_table = 4'000'000;
  if (rows * columns > largest_table) return {{first, first + rows, first, first + columns}};
  const auto is_same = [&](std::size_t i, std::size_t j) {
    return i < rows && j < columns && before[first + i] == after[first + j];
  };
  std::vector<int> table((rows + 1) * (columns + 1));
  const auto common = [&](std::size_t i, std::size_t j) -> int& {
    return table[i * (columns + 1) + j];
  };
  for (std::size_t i = rows; i-- > 0;) {
    for (std::size_t j = columns; j-- > 0;)
      common(i, j) =
          is_same(i, j) ? common(i + 1, j + 1) + 1 : std::max(common(i + 1, j), common(i, j + 1));
  }
  std::vector<Difference> found;
  for (std::size_t i = 0, j = 0; i < rows || j < columns; ++i, ++j) {
    const Difference start{first + i, 0, first + j, 0};
    while ((i < rows || j < columns) && !is_same(i, j))
      ++(j == columns || (i < rows && common(i + 1, j) >= common(i, j + 1)) ? i : j);
    if (first + i > start.begin || first + j > start.new_begin)
      found.push_back({start.begin, first + i, start.new_begin, first + j});
  }
  return found;
}

bool is_numeral(std::string_view piece) {
  return !piece.empty() && is_digit(piece.back()) && (is_digit(piece[0]) || piece[0] == '-');
}

Pieces pieces_of(std::string_view text, std::size_t most) {
  const auto is_letter = [](char c) { return is_ascii_letter(c) || c == '_' || (c & 0x80) != 0; };
  const auto has_digit_at = [&](std::size_t i) { return i < text.size() && is_digit(text[i]); };
  Pieces pieces;
  for (std::size_t start = 0, end = 1; start < text.size() && pieces.size() < most; start = end++) {
    const bool is_sign = text[start] == '-' && !has_digit_at(start - 1) && has_digit_at(end);
    if (is_sign || is_digit(text[start])) {
      while (has_digit_at(end) || (has_digit_at(end + 1) && text[end] == '.')) ++end;
    } else if (is_letter(text[start])) {
      while (end < text.size() && is_letter(text[end])) ++end;
    }
    pieces.push_back(text.substr(start, end - start));
  }
  return pieces;
}

}  // namespace grader::repair
