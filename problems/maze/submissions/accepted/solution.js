// Searches breadth-first. The queue is an array that grows while the loop reads it.

const [rows, cols, ...maze] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const n = Number(rows);
const m = Number(cols);
const steps = [[0, 1], [1, 0], [0, -1], [-1, 0]];

const seen = maze.map(() => new Uint8Array(m));
const lengths = maze.map(() => new Int32Array(m));
const queue = [[0, 0]];
seen[0][0] = 1;
lengths[0][0] = 1;
for (const [row, col] of queue) {
  for (const [down, right] of steps) {
    const r = row + down;
    const c = col + right;
    if (r < 0 || r >= n || c < 0 || c >= m) continue;
    if (maze[r][c] === "0" || seen[r][c]) continue;
    seen[r][c] = 1;
    lengths[r][c] = lengths[row][col] + 1;
    queue.push([r, c]);
  }
}
console.log(lengths[n - 1][m - 1]);
