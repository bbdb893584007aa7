schema: 1
title: Lowest terms
submit: [gcd.c]
provided: [Makefile, main.c, gcd.h]
build: make
reference: reference
limits: {time: 1s, memory: 256MiB}
input:
  - line: {a: 1..1e9, b: 1..1e9}
