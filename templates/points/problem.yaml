schema: 1
title: Few coins
limits: {time: 1s, memory: 256MiB}
reference: reference.cpp
checker: {program: check.cpp, points: 10}
input:
  - line: {n: 1..1000}
