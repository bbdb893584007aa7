schema: 1
title: A linked list
submit: [list.c]
provided: [main.c, list.h]
leaks: fail
reference: reference
limits: {time: 1s, memory: 256MiB}
input:
  - line: {n: 1..1000, unwanted: 1..9}
  - array: {name: a, length: n, values: 1..9}
