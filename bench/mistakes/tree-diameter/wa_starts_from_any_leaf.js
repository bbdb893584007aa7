// One search from the first leaf assumes that every leaf ends a longest path.
const data = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
let pos = 0;
const V = data[pos++];
const adj = [];
for (let i = 0; i < V; i++) {
    const u = data[pos++];
    adj[u] = [];
    while (data[pos] !== -1) {
        adj[u].push({ to: data[pos], len: data[pos + 1] });
        pos += 2;
    }
    pos++;
}

let leaf = 1;
while (adj[leaf].length > 1) leaf++;

let best = 0;
const stack = [[leaf, 0, 0]];
while (stack.length > 0) {
    const [u, parent, dist] = stack.pop();
    if (dist > best) best = dist;
    for (const { to, len } of adj[u]) {
        if (to !== parent) stack.push([to, u, dist + len]);
    }
}
console.log(best);
