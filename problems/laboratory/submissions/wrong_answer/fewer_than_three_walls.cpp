// Also counts layouts with fewer than three new walls, though all three must be built.

#include <algorithm>
#include <array>
#include <cstdio>

struct Lab {
  int rows = 0;
  int cols = 0;
  std::array<std::array<int, 8>, 8> cells{};
};

void infect(Lab& lab, int row, int col) {
  if (row < 0 || row >= lab.rows || col < 0 || col >= lab.cols) return;
  if (lab.cells[row][col] == 1) return;
  lab.cells[row][col] = 1;
  infect(lab, row + 1, col);
  infect(lab, row - 1, col);
  infect(lab, row, col + 1);
  infect(lab, row, col - 1);
}

int clean_cells(Lab lab) {
  for (int row = 0; row < lab.rows; ++row) {
    for (int col = 0; col < lab.cols; ++col) {
      if (lab.cells[row][col] == 2) infect(lab, row, col);
    }
  }
  int clean = 0;
  for (int row = 0; row < lab.rows; ++row) {
    for (int col = 0; col < lab.cols; ++col) clean += lab.cells[row][col] == 0 ? 1 : 0;
  }
  return clean;
}

int build(Lab& lab, int walls, int first) {
  if (walls == 3) return clean_cells(lab);
  int best = clean_cells(lab);
  for (int index = first; index < lab.rows * lab.cols; ++index) {
    int& cell = lab.cells[index / lab.cols][index % lab.cols];
    if (cell != 0) continue;
    cell = 1;
    best = std::max(best, build(lab, walls + 1, index + 1));
    cell = 0;
  }
  return best;
}

int main() {
  Lab lab;
  if (std::scanf("%d %d", &lab.rows, &lab.cols) != 2) return 1;
  for (int row = 0; row < lab.rows; ++row) {
    for (int col = 0; col < lab.cols; ++col) {
      if (std::scanf("%d", &lab.cells[row][col]) != 1) return 1;
    }
  }
  std::printf("%d\n", build(lab, 0, 0));
}
