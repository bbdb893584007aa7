title: Cheapest route
limits: {time: 1s, memory: 256MiB}
reference: cheapest-route.cpp
input:
  - line: {n: 2..100000, m: 1..200000}
  - graph: {vertices: n, edges: m, weights: 1..1e9, directed: true}
