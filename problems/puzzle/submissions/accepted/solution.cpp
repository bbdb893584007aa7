// Lists the holes and the pieces, and tries each piece in four rotations on the open holes.

#include <algorithm>
#include <utility>
#include <vector>

using namespace std;

using Shape = vector<pair<int, int>>;

void collect(vector<vector<int>>& grid, int value, int row, int col, Shape& shape) {
  const int n = static_cast<int>(grid.size());
  if (row < 0 || row >= n || col < 0 || col >= n || grid[row][col] != value) return;
  grid[row][col] = -1;
  shape.emplace_back(row, col);
  collect(grid, value, row + 1, col, shape);
  collect(grid, value, row - 1, col, shape);
  collect(grid, value, row, col + 1, shape);
  collect(grid, value, row, col - 1, shape);
}

Shape normalised(Shape shape) {
  sort(shape.begin(), shape.end());
  const pair<int, int> first = shape.front();
  for (auto& cell : shape) cell = {cell.first - first.first, cell.second - first.second};
  return shape;
}

vector<Shape> shapes_of(vector<vector<int>> grid, int value) {
  const int n = static_cast<int>(grid.size());
  vector<Shape> shapes;
  for (int row = 0; row < n; ++row) {
    for (int col = 0; col < n; ++col) {
      Shape shape;
      collect(grid, value, row, col, shape);
      if (!shape.empty()) shapes.push_back(normalised(shape));
    }
  }
  return shapes;
}

int solution(vector<vector<int>> game_board, vector<vector<int>> table) {
  vector<Shape> holes = shapes_of(std::move(game_board), 0);
  int filled = 0;
  for (Shape piece : shapes_of(std::move(table), 1)) {
    for (int turn = 0; turn < 4; ++turn) {
      const auto hole = find(holes.begin(), holes.end(), piece);
      if (hole != holes.end()) {
        filled += static_cast<int>(piece.size());
        holes.erase(hole);
        break;
      }
      for (auto& cell : piece) cell = {cell.second, -cell.first};
      piece = normalised(piece);
    }
  }
  return filled;
}
