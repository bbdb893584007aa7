schema: 1
title: Numbers above a threshold
limits: {time: 1s, memory: 256MiB}
reference: reference.cpp
function:
  name: solution
  parameters:
    - numbers: int[]
    - threshold: int
  returns: long
input:
  - array: {length: 1..100000, values: -1e6..1e6}
  - line: {threshold: -1e6..1e6}
