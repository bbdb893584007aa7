// Filling a puzzle, by brute force.
//
// Idea: play the game, and never compare two shapes. Turn the whole table four times; each time,
// slide every remaining piece over every position of the board. Drop it where it covers only empty
// cells and leaves no empty cell beside it.
//
// Complexity: O(n^4) time, O(n^2) memory.

#include <utility>
#include <vector>

namespace {

using Grid = std::vector<std::vector<int>>;
using Cells = std::vector<std::pair<int, int>>;

bool has(const Grid& grid, int row, int col, int value) {
  const int size = static_cast<int>(grid.size());
  return 0 <= row && row < size && 0 <= col && col < size && grid[row][col] == value;
}

Grid turned(const Grid& grid) {
  const int size = static_cast<int>(grid.size());
  Grid result = grid;
  for (int row = 0; row < size; ++row) {
    for (int col = 0; col < size; ++col) result[col][size - 1 - row] = grid[row][col];
  }
  return result;
}

void lift_piece(Grid& table, int row, int col, Cells& piece) {
  if (!has(table, row, col, 1)) return;
  table[row][col] = 0;
  piece.emplace_back(row, col);
  lift_piece(table, row - 1, col, piece);
  lift_piece(table, row + 1, col, piece);
  lift_piece(table, row, col - 1, piece);
  lift_piece(table, row, col + 1, piece);
}

void paint(Grid& grid, const Cells& piece, int down, int right, int value) {
  for (const auto& [row, col] : piece) grid[row + down][col + right] = value;
}

bool drop_at(Grid& board, const Cells& piece, int down, int right) {
  for (const auto& [row, col] : piece) {
    if (!has(board, row + down, col + right, 0)) return false;
  }
  paint(board, piece, down, right, 1);
  for (const auto& [piece_row, piece_col] : piece) {
    const int row = piece_row + down;
    const int col = piece_col + right;
    if (has(board, row - 1, col, 0) || has(board, row + 1, col, 0) || has(board, row, col - 1, 0) ||
        has(board, row, col + 1, 0)) {
      paint(board, piece, down, right, 0);
      return false;
    }
  }
  return true;
}

bool drop_anywhere(Grid& board, const Cells& piece) {
  const int size = static_cast<int>(board.size());
  for (int down = -size; down < size; ++down) {
    for (int right = -size; right < size; ++right) {
      if (drop_at(board, piece, down, right)) return true;
    }
  }
  return false;
}

}  // namespace

int solution(std::vector<std::vector<int>> game_board, std::vector<std::vector<int>> table) {
  const int size = static_cast<int>(table.size());
  int filled = 0;
  for (int turn = 0; turn < 4; ++turn) {
    Grid unused(size, std::vector<int>(size));
    for (int row = 0; row < size; ++row) {
      for (int col = 0; col < size; ++col) {
        Cells piece;
        lift_piece(table, row, col, piece);
        if (!piece.empty() && drop_anywhere(game_board, piece)) {
          filled += static_cast<int>(piece.size());
        } else {
          paint(unused, piece, 0, 0, 1);
        }
      }
    }
    table = turned(unused);
  }
  return filled;
}
