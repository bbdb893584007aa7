schema: 1
title: Any peak
limits: {time: 1s, memory: 256MiB}
reference: reference.cpp
checker: check.cpp
input:
  - line: {n: 1..100000}
  - array: {name: a, length: n, values: 1..1e9}
