// Object keys are strings and never equal the numeric parent, so the search recurses for ever.
const rows = require('fs').readFileSync(0, 'utf8').trim().split('\n');
const size = Number(rows[0]);
const tree = {};
for (let i = 1; i <= size; i++) {
    const row = rows[i].trim().split(' ').map(Number);
    tree[row[0]] = {};
    for (let j = 1; row[j] !== -1; j += 2) tree[row[0]][row[j]] = row[j + 1];
}

let far = 1;
let farDist = 0;

function walk(node, from, dist) {
    if (dist > farDist) {
        farDist = dist;
        far = node;
    }
    for (const next in tree[node]) {
        if (next !== from) walk(+next, node, dist + tree[node][next]); // fails here
    }
}

walk(1, 0, 0);
farDist = 0;
walk(far, 0, 0);
console.log(farDist);
