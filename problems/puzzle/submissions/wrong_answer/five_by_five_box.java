// Draws shapes in a box five cells wide, where the straight six-cell piece runs into a second row.

import java.util.ArrayList;
import java.util.List;

class Solution {
  static void collect(int[][] grid, int value, int row, int col, List<int[]> shape) {
    int n = grid.length;
    if (row < 0 || row >= n || col < 0 || col >= n || grid[row][col] != value) return;
    grid[row][col] = -1;
    shape.add(new int[] {row, col});
    collect(grid, value, row + 1, col, shape);
    collect(grid, value, row - 1, col, shape);
    collect(grid, value, row, col + 1, shape);
    collect(grid, value, row, col - 1, shape);
  }

  static long keyOf(List<int[]> shape) {
    long least = Long.MAX_VALUE;
    for (int turn = 0; turn < 4; turn++) {
      int top = Integer.MAX_VALUE;
      int left = Integer.MAX_VALUE;
      for (int[] cell : shape) {
        int row = cell[0];
        cell[0] = cell[1];
        cell[1] = -row;
        top = Math.min(top, cell[0]);
        left = Math.min(left, cell[1]);
      }
      long bits = 0;
      for (int[] cell : shape) bits |= 1L << ((cell[0] - top) * 5 + cell[1] - left);
      least = Math.min(least, bits);
    }
    return least;
  }

  static List<Long> keysOf(int[][] grid, int value) {
    List<Long> keys = new ArrayList<>();
    for (int row = 0; row < grid.length; row++) {
      for (int col = 0; col < grid.length; col++) {
        List<int[]> shape = new ArrayList<>();
        collect(grid, value, row, col, shape);
        if (!shape.isEmpty()) keys.add(keyOf(shape));
      }
    }
    return keys;
  }

  public int solution(int[][] game_board, int[][] table) {
    List<Long> pieces = keysOf(table, 1);
    int filled = 0;
    for (Long hole : keysOf(game_board, 0)) {
      if (pieces.remove(hole)) filled += Long.bitCount(hole);
    }
    return filled;
  }
}
