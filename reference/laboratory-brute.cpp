// Laboratory, by brute force on sets.
//
// Idea: no search and no grid. A set of cells is a 64-bit number with eight bits to a row. Build
// one wall at a time in every possible way, then move the whole infected set a step in all four
// directions by shifting it, until it stops growing.
//
// Complexity: O((NM)^4) word operations at worst, O(1) memory.

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <iostream>

namespace {

using Cells = std::uint64_t;

constexpr Cells first_column = 0x0101010101010101;
constexpr Cells last_column = first_column << 7;

int count_clean(Cells empty, Cells infected) {
  while (true) {
    const Cells sideways = (infected & ~last_column) << 1 | (infected & ~first_column) >> 1;
    const Cells caught = (sideways | infected << 8 | infected >> 8) & empty;
    if (caught == 0) return static_cast<int>(std::bitset<64>(empty).count());
    infected |= caught;
    empty &= ~caught;
  }
}

/// The best result when `walls` more walls must go on cells numbered `first` or higher.
int best_result(Cells empty, Cells infected, int walls, int first) {
  if (walls == 0) return count_clean(empty, infected);
  int best = 0;
  for (int index = first; index < 64; ++index) {
    const Cells cell = Cells{1} << index;
    if ((empty & cell) == 0) continue;
    best = std::max(best, best_result(empty & ~cell, infected, walls - 1, index + 1));
  }
  return best;
}

}  // namespace

int main() {
  int rows = 0;
  int cols = 0;
  std::cin >> rows >> cols;
  Cells empty = 0;
  Cells infected = 0;
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) {
      int value = 0;
      std::cin >> value;
      const Cells cell = Cells{1} << (8 * row + col);
      if (value == 0) empty |= cell;
      if (value == 2) infected |= cell;
    }
  }
  std::cout << best_result(empty, infected, 3, 0) << '\n';
  return 0;
}
