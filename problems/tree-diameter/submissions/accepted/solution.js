// Two searches with a stack: to the vertex farthest from 1, and from there to the farthest again.

const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
const n = Number(lines[0]);

/** @type {number[][]} */
const tree = Array.from({ length: n + 1 }, () => []);
for (let i = 1; i <= n; i++) {
  const numbers = lines[i].split(" ").map(Number);
  tree[numbers[0]] = numbers.slice(1, -1);
}

/**
 * @param {number} start
 * @returns {{vertex: number, parent: number, distance: number}}
 */
function farthestFrom(start) {
  let farthest = { vertex: start, parent: 0, distance: 0 };
  const stack = [farthest];
  for (let here = stack.pop(); here; here = stack.pop()) {
    if (here.distance > farthest.distance) farthest = here;
    const pairs = tree[here.vertex];
    for (let i = 0; i < pairs.length; i += 2) {
      if (pairs[i] === here.parent) continue;
      stack.push({ vertex: pairs[i], parent: here.vertex, distance: here.distance + pairs[i + 1] });
    }
  }
  return farthest;
}

console.log(farthestFrom(farthestFrom(1).vertex).distance);
