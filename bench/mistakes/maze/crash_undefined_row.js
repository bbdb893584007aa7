// The row bound is tested with > in place of >=, so a row below the grid is indexed.
const [head, ...rest] = require('fs').readFileSync(0, 'utf8').trim().split('\n');
const [N, M] = head.split(' ').map(Number);
const maze = rest.map((line) => line.trim().split('').map(Number));
const moves = [[0, 1], [1, 0], [0, -1], [-1, 0]];

function bfs() {
  const queue = [[0, 0, 1]];
  maze[0][0] = 0;
  while (queue.length) {
    const [y, x, count] = queue.shift();
    if (y === N - 1 && x === M - 1) return count;
    for (const [dy, dx] of moves) {
      const ny = y + dy;
      const nx = x + dx;
      if (ny < 0 || nx < 0 || ny > N || nx >= M) continue;
      if (maze[ny][nx] === 1) { // fails here
        maze[ny][nx] = 0;
        queue.push([ny, nx, count + 1]);
      }
    }
  }
  return -1;
}

console.log(bfs());
