title: Equal pairs
limits: {time: 1s}
reference: equal-pairs.cpp
input:
  - line: {n: 1..200000}
  - array: {name: a, length: n, values: 1..1e9}
subtasks:
  - {name: short, points: 30, where: {n: ..1000}}
  - {name: low, points: 30, where: {a: ..100}}
  - {name: full, points: 40, needs: [short, low]}
