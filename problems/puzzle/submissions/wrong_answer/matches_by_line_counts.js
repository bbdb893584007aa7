// Matches shapes by the number of cells in each row and column, which different shapes share.

/* exported solution */

/**
 * @param {number[][]} shape
 * @returns {string}
 */
function keyOf(shape) {
  const forms = [];
  for (let turn = 0; turn < 4; turn++) {
    shape = shape.map(([row, col]) => [col, -row]);
    const top = Math.min(...shape.map((cell) => cell[0]));
    const left = Math.min(...shape.map((cell) => cell[1]));
    const rows = shape.map((cell) => cell[0] - top).sort();
    const cols = shape.map((cell) => cell[1] - left).sort();
    forms.push(`${rows} ${cols}`);
  }
  return forms.sort()[0];
}

/**
 * @param {number[][]} grid
 * @param {number} value
 * @returns {number[][][]}
 */
function shapesOf(grid, value) {
  const n = grid.length;
  const shapes = [];
  for (let row = 0; row < n; row++) {
    for (let col = 0; col < n; col++) {
      if (grid[row][col] !== value) continue;
      grid[row][col] = -1;
      const shape = [[row, col]];
      for (const [y, x] of shape) {
        for (const [r, c] of [[y + 1, x], [y - 1, x], [y, x + 1], [y, x - 1]]) {
          if (r < 0 || r >= n || c < 0 || c >= n || grid[r][c] !== value) continue;
          grid[r][c] = -1;
          shape.push([r, c]);
        }
      }
      shapes.push(shape);
    }
  }
  return shapes;
}

/**
 * @param {number[][]} game_board
 * @param {number[][]} table
 * @returns {number}
 */
function solution(game_board, table) {
  const pieces = shapesOf(table, 1).map(keyOf);
  let filled = 0;
  for (const hole of shapesOf(game_board, 0)) {
    const index = pieces.indexOf(keyOf(hole));
    if (index < 0) continue;
    pieces.splice(index, 1);
    filled += hole.length;
  }
  return filled;
}
