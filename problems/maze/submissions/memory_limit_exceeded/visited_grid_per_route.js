// Gives every route in the queue its own visited grid, so all the routes are kept at once.

const [rows, cols, ...maze] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const n = Number(rows);
const m = Number(cols);
const steps = [[0, 1], [1, 0], [0, -1], [-1, 0]];

/** @returns {number} */
function fewestCells() {
  const queue = [{ row: 0, col: 0, length: 1, seen: new Uint8Array(n * m).fill(1, 0, 1) }];
  for (const { row, col, length, seen } of queue) {
    if (row === n - 1 && col === m - 1) return length;
    for (const [down, right] of steps) {
      const r = row + down;
      const c = col + right;
      if (r < 0 || r >= n || c < 0 || c >= m) continue;
      if (maze[r][c] === "0" || seen[r * m + c]) continue;
      const copy = seen.slice();
      copy[r * m + c] = 1;
      queue.push({ row: r, col: c, length: length + 1, seen: copy });
    }
  }
  return 0;
}

console.log(fewestCells());
