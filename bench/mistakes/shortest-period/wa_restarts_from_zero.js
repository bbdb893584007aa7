// After a mismatch the match restarts at the first letter, skipping shorter borders.
const input = require('fs').readFileSync(0).toString().split('\n');
const t = parseInt(input[0]);
const answers = [];

for (let tc = 1; tc <= t; tc++) {
  const s = input[tc].trim();
  let matched = 0;
  for (let i = 1; i < s.length; i++) {
    if (s[i] === s[matched]) {
      matched++;
    } else if (s[i] === s[0]) {
      matched = 1;
    } else {
      matched = 0;
    }
  }
  answers.push(s.length - matched);
}

console.log(answers.join('\n'));
