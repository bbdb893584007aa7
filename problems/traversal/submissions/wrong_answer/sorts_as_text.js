// Sorts the neighbours as text, which puts 10 before 2.

const numbers = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const [n, m, start] = numbers;

/** @type {number[][]} */
const graph = Array.from({ length: n + 1 }, () => []);
for (let i = 0; i < m; i++) {
  const a = numbers[3 + 2 * i];
  const b = numbers[4 + 2 * i];
  graph[a].push(b);
  graph[b].push(a);
}
for (const neighbours of graph) neighbours.sort();

/**
 * @param {number} vertex
 * @param {Set<number>} seen
 * @returns {Set<number>}
 */
function depthFirst(vertex, seen) {
  seen.add(vertex);
  for (const next of graph[vertex]) {
    if (!seen.has(next)) depthFirst(next, seen);
  }
  return seen;
}

/** @returns {Set<number>} */
function breadthFirst() {
  const seen = new Set([start]);
  for (const vertex of seen) {
    for (const next of graph[vertex]) seen.add(next);
  }
  return seen;
}

console.log([...depthFirst(start, new Set())].join(" "));
console.log([...breadthFirst()].join(" "));
