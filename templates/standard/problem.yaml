schema: 1
title: Best run
limits: {time: 1s, memory: 256MiB}
reference: reference.cpp
brute_force: brute-force.cpp
input:
  - line: {n: 1..200000}
  - array: {name: a, length: n, values: -1e9..1e9}
