title: Distinct windows
limits: {time: 1s, memory: 256MiB}
reference: distinct-windows.cpp
input:
  - line: {n: 1..200000, k: 1..n}
  - array: {name: a, length: n, values: 1..1e9}
