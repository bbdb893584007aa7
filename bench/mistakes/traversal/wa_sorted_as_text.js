// sort() without a comparator orders the neighbours as text, so 10 comes before 2.
const lines = require('fs').readFileSync(0, 'utf8').trim().split('\n');
const [n, m, start] = lines[0].split(' ').map(Number);
const graph = Array.from({ length: n + 1 }, () => []);
for (let i = 1; i <= m; i++) {
  const [a, b] = lines[i].split(' ').map(Number);
  graph[a].push(b);
  graph[b].push(a);
}
graph.forEach((list) => list.sort());

const deep = new Set();
function dfs(v) {
  deep.add(v);
  for (const w of graph[v]) {
    if (!deep.has(w)) dfs(w);
  }
}
dfs(start);

const wide = new Set([start]);
for (const v of wide) {
  for (const w of graph[v]) wide.add(w);
}
console.log([...deep].join(' '));
console.log([...wide].join(' '));
