// Draws each shape in a 6 x 6 box of bits, and keys it by the least of its four rotations.

#include <stddef.h>
#include <stdint.h>

enum { max_cells = 6, max_shapes = 50 * 50 / 2 };

typedef struct {
  int count;
  int rows[max_cells];
  int cols[max_cells];
} Shape;

static void collect(int** grid, int n, int value, int row, int col, Shape* shape) {
  if (row < 0 || row >= n || col < 0 || col >= n || grid[row][col] != value) return;
  grid[row][col] = -1;
  shape->rows[shape->count] = row;
  shape->cols[shape->count++] = col;
  collect(grid, n, value, row + 1, col, shape);
  collect(grid, n, value, row - 1, col, shape);
  collect(grid, n, value, row, col + 1, shape);
  collect(grid, n, value, row, col - 1, shape);
}

static uint64_t picture(const Shape* shape) {
  int top = shape->rows[0];
  int left = shape->cols[0];
  for (int i = 1; i < shape->count; ++i) {
    if (shape->rows[i] < top) top = shape->rows[i];
    if (shape->cols[i] < left) left = shape->cols[i];
  }
  uint64_t bits = 0;
  for (int i = 0; i < shape->count; ++i) {
    bits |= UINT64_C(1) << ((shape->rows[i] - top) * max_cells + shape->cols[i] - left);
  }
  return bits;
}

static uint64_t key_of(Shape shape) {
  uint64_t least = UINT64_MAX;
  for (int turn = 0; turn < 4; ++turn) {
    for (int i = 0; i < shape.count; ++i) {
      const int row = shape.rows[i];
      shape.rows[i] = shape.cols[i];
      shape.cols[i] = -row;
    }
    const uint64_t bits = picture(&shape);
    if (bits < least) least = bits;
  }
  return least;
}

static int list_keys(int** grid, int n, int value, uint64_t* keys) {
  int count = 0;
  for (int row = 0; row < n; ++row) {
    for (int col = 0; col < n; ++col) {
      Shape shape = {0};
      collect(grid, n, value, row, col, &shape);
      if (shape.count > 0) keys[count++] = key_of(shape);
    }
  }
  return count;
}

int solution(int** game_board, size_t game_board_rows, size_t game_board_cols, int** table,
             size_t table_rows, size_t table_cols) {
  (void)game_board_cols;  // both grids are square
  (void)table_cols;
  uint64_t holes[max_shapes];
  uint64_t pieces[max_shapes];
  const int hole_count = list_keys(game_board, (int)game_board_rows, 0, holes);
  const int piece_count = list_keys(table, (int)table_rows, 1, pieces);
  int filled = 0;
  for (int hole = 0; hole < hole_count; ++hole) {
    for (int piece = 0; piece < piece_count; ++piece) {
      if (pieces[piece] != holes[hole]) continue;
      // Counts the piece's cells while wiping it out, so that it is used once.
      for (; pieces[piece] != 0; pieces[piece] &= pieces[piece] - 1) ++filled;
      break;
    }
  }
  return filled;
}
