schema: 1
title: Guess the number
limits: {time: 1s, memory: 256MiB}
reference: reference.cpp
interactor: interact.cpp
input:
  - line: {n: 1..1e9, secret: 1..n}
