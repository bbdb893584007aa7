// Tries every three empty cells, and spreads the virus over a copy of the map with a stack.

const [n, m, ...lab] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const empty = [...lab.keys()].filter((cell) => lab[cell] === 0);
const viruses = [...lab.keys()].filter((cell) => lab[cell] === 2);

/**
 * @param {number} cell
 * @returns {number[]}
 */
function around(cell) {
  const cells = [];
  if (cell >= m) cells.push(cell - m);
  if (cell < (n - 1) * m) cells.push(cell + m);
  if (cell % m > 0) cells.push(cell - 1);
  if (cell % m < m - 1) cells.push(cell + 1);
  return cells;
}

const neighbours = lab.map((_, cell) => around(cell));

/**
 * @param {number[]} walls
 * @returns {number}
 */
function cleanCells(walls) {
  const copy = lab.slice();
  for (const cell of walls) copy[cell] = 1;
  const stack = viruses.slice();
  for (let cell = stack.pop(); cell !== undefined; cell = stack.pop()) {
    for (const next of neighbours[cell]) {
      if (copy[next] !== 0) continue;
      copy[next] = 2;
      stack.push(next);
    }
  }
  return copy.filter((value) => value === 0).length;
}

let best = 0;
for (let a = 0; a < empty.length; a++) {
  for (let b = a + 1; b < empty.length; b++) {
    for (let c = b + 1; c < empty.length; c++) {
      best = Math.max(best, cleanCells([empty[a], empty[b], empty[c]]));
    }
  }
}
console.log(best);
