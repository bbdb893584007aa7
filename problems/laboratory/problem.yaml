schema: 1
title: {en: Laboratory, ko: 연구소}
aliases: ["boj:14502"]
source: Baekjoon Online Judge 14502 (연구소)
limits: {time: 2s, memory: 512MiB}
reference: laboratory.cpp
brute_force: laboratory-brute.cpp
input:
  - line: {N: 3..8, M: 3..8}
  - grid: {rows: N, cols: M, values: 0..2, count: {2: 2..10, 0: 3..}, draw: {2: V}}
tests:
  # The walls must be built, though they fill the only clean cells.
  - name: three-empty-cells
    input: |
      3 3
      2 2 1
      1 1 1
      0 0 0
  - name: smallest-open
    input: |
      3 3
      2 0 0
      0 0 0
      0 0 2
  - name: viruses-sealed-in
    input: |
      4 4
      2 1 0 0
      1 0 0 0
      0 0 0 1
      0 0 1 2
  - name: first-three-cells
    input: |
      3 5
      0 0 0 1 0
      2 2 2 1 0
      1 1 1 1 0
  - name: last-three-cells
    input: |
      5 3
      0 0 0
      0 0 0
      1 1 1
      2 2 2
      0 0 0
  - described
  - name: wide
    generate: lab shape=scattered rows=3 cols=8 viruses=2 seed={seed}
  - name: tall
    generate: lab shape=scattered rows=8 cols=3 viruses=2 seed={seed}
  - name: bottlenecks
    generate: lab shape=bottlenecks rows=8 cols=7 viruses=5 seed={seed}
    count: 2
  # Each of these has a single best choice of walls. Between them, those choices use all 64 cells,
  # and walls that are side by side, far apart, and away from every virus and old wall.
  - name: one-best-1
    input: |
      4 8
      0 1 1 0 2 2 2 0
      1 0 2 1 0 2 1 0
      0 1 0 2 0 1 0 0
      0 2 1 2 2 1 1 2
  - name: one-best-2
    input: |
      8 4
      2 1 1 1
      0 1 0 0
      1 2 2 1
      2 0 1 1
      0 0 0 1
      0 0 0 2
      0 0 0 0
      0 0 0 0
  - name: one-best-3
    input: |
      6 8
      2 1 2 0 0 0 0 0
      2 2 2 1 0 0 1 1
      0 0 0 1 0 0 1 0
      1 0 1 1 1 1 0 0
      0 1 0 0 1 1 1 0
      0 0 0 2 2 0 2 0
  - name: one-best-4
    input: |
      8 7
      0 0 0 1 0 0 1
      1 0 2 1 0 1 2
      0 2 0 0 1 1 2
      1 1 2 2 0 2 0
      0 1 0 2 1 1 0
      0 1 1 1 0 0 0
      0 1 0 1 1 1 2
      2 0 1 0 0 0 0
  - name: one-best-5
    input: |
      3 8
      1 2 2 2 2 1 1 2
      1 0 0 0 1 0 1 0
      0 0 0 0 0 1 1 1
  - name: one-best-6
    input: |
      8 3
      1 0 0
      1 1 2
      1 0 2
      1 2 2
      1 1 1
      1 1 1
      2 1 1
      0 2 2
  - name: one-best-7
    input: |
      8 8
      1 1 1 2 2 1 0 1
      2 1 2 0 0 0 0 1
      0 0 2 1 1 1 0 0
      1 0 1 0 0 0 1 1
      1 0 2 1 1 0 0 0
      2 0 0 0 0 0 0 1
      1 2 0 2 0 1 1 1
      0 2 0 0 0 0 0 0
  - name: one-best-8
    input: |
      8 8
      0 1 0 1 0 1 1 1
      0 0 0 1 0 1 0 0
      0 1 0 0 2 2 0 0
      0 0 0 0 2 1 0 0
      1 0 0 0 1 1 2 2
      2 1 1 2 0 1 0 1
      1 2 1 0 1 1 1 0
      2 1 1 0 0 1 0 2
  - name: one-best-9
    input: |
      8 8
      0 0 2 1 1 0 1 1
      0 0 2 0 1 2 0 0
      0 1 1 0 0 1 0 0
      1 2 0 2 1 0 0 1
      0 0 0 1 0 1 0 0
      0 1 0 1 0 0 0 0
      1 1 1 0 0 0 1 0
      2 0 1 0 2 0 0 1
  - name: one-best-10
    input: |
      8 8
      0 0 2 1 0 0 0 0
      1 0 1 0 2 0 0 1
      1 0 0 1 0 1 0 0
      1 0 1 0 0 1 0 0
      1 1 1 0 0 2 1 0
      0 0 0 1 1 2 1 2
      0 1 0 1 2 1 2 1
      1 1 0 0 2 0 1 0
  - name: one-best-11
    input: |
      8 8
      0 2 1 0 2 1 0 0
      0 1 1 0 0 1 2 0
      1 2 0 1 0 1 0 0
      0 0 0 0 0 0 0 0
      0 0 0 1 0 0 1 1
      0 0 0 1 1 0 1 0
      0 0 0 0 0 1 0 0
      0 0 0 0 0 0 0 1
  - name: one-best-12
    input: |
      8 8
      1 1 0 0 2 0 2 2
      0 0 1 0 0 0 0 0
      0 0 0 0 0 1 1 1
      0 2 0 0 0 1 0 0
      2 2 2 0 0 1 1 1
      1 1 0 0 0 0 1 0
      1 2 0 0 0 0 1 1
      2 1 2 1 1 0 1 0
  - name: one-best-13
    input: |
      8 8
      1 1 0 1 0 2 2 0
      0 1 0 0 1 0 2 1
      1 0 1 0 0 2 1 0
      0 0 0 0 1 0 2 0
      1 0 0 0 0 0 1 0
      0 0 1 0 1 0 1 2
      0 0 1 0 2 1 0 1
      0 0 0 0 1 0 2 2
  - name: one-best-14
    input: |
      8 8
      0 0 1 0 0 1 1 0
      0 0 1 0 1 0 0 1
      0 1 0 1 2 0 0 2
      0 0 1 0 0 0 0 1
      0 0 1 1 1 0 2 1
      0 0 1 1 1 0 0 0
      0 0 1 1 1 2 1 0
      0 0 2 0 0 2 0 2
  - name: one-best-15
    input: |
      8 8
      0 1 0 0 0 2 0 0
      1 0 0 0 1 0 0 2
      0 0 0 1 1 0 0 0
      0 0 1 0 0 0 0 0
      1 0 0 0 1 0 1 1
      0 0 0 0 2 0 0 0
      0 0 1 0 0 0 2 2
      1 0 0 0 2 1 2 0
  - name: one-best-16
    input: |
      8 8
      1 0 0 1 0 0 1 0
      0 0 0 1 0 0 0 0
      1 0 0 1 2 0 1 0
      2 1 0 0 0 1 0 0
      0 2 0 0 2 1 1 2
      1 0 2 0 1 1 0 1
      0 2 2 0 2 0 1 1
      1 1 0 0 1 0 0 0
  - name: one-best-17
    input: |
      8 8
      0 0 0 1 2 0 0 1
      0 2 0 0 1 0 0 1
      1 1 0 2 1 0 0 0
      0 0 0 1 1 1 0 0
      0 0 2 0 0 2 0 0
      0 1 0 1 1 1 1 0
      1 0 1 0 1 1 2 0
      2 1 2 1 1 2 1 1
  - name: one-best-18
    input: |
      8 8
      1 2 1 1 0 1 0 2
      0 1 0 1 0 1 1 0
      0 0 0 1 1 1 0 0
      1 0 1 1 0 2 0 0
      0 0 2 1 0 0 1 0
      1 2 0 0 0 0 1 2
      0 2 0 1 1 0 0 2
      1 1 1 0 1 0 1 1
  - name: one-best-19
    input: |
      8 8
      1 0 2 1 0 1 1 0
      2 1 1 1 1 0 0 0
      0 0 0 1 0 0 1 0
      0 1 1 0 1 0 1 0
      2 1 1 0 2 0 0 0
      0 2 0 1 0 0 2 0
      0 0 1 2 1 0 0 0
      0 0 0 0 0 1 0 0
  - name: one-best-20
    input: |
      8 8
      1 1 2 1 0 0 0 2
      1 0 2 1 1 2 0 0
      0 1 1 0 1 1 1 0
      0 1 2 0 1 1 1 0
      0 0 1 0 1 0 1 0
      0 0 2 0 1 0 0 0
      0 0 1 2 1 0 1 0
      2 1 0 0 1 2 1 0
  - name: one-best-21
    input: |
      8 8
      2 0 2 0 0 1 1 0
      0 0 1 0 2 1 1 1
      0 1 0 0 1 0 0 1
      0 0 1 1 1 2 0 0
      1 1 0 0 1 1 0 0
      1 1 2 0 2 0 1 0
      0 2 0 2 2 0 1 0
      0 1 0 0 1 0 2 0
  - name: one-best-22
    input: |
      8 8
      0 0 0 1 1 0 2 1
      2 0 1 1 0 1 0 1
      1 0 0 0 1 0 0 2
      0 1 1 1 1 0 2 0
      0 0 0 0 1 0 0 1
      0 0 2 2 0 1 1 0
      0 0 0 1 1 0 1 0
      1 0 0 2 1 0 0 0
  - name: one-best-23
    input: |
      8 8
      1 0 0 1 0 1 1 1
      2 0 2 0 2 1 1 1
      0 0 1 0 0 0 0 2
      2 0 1 0 1 2 0 0
      1 0 1 1 0 1 1 1
      0 1 1 0 0 0 1 0
      0 1 0 1 1 0 1 0
      0 0 2 1 0 0 2 0
  # A spread that stops after 21 steps overrates a choice of walls.
  - name: slow-spread
    input: |
      8 8
      0 1 0 0 0 0 0 0
      0 0 0 0 0 1 1 0
      0 1 0 0 0 0 0 0
      0 0 0 1 0 1 0 0
      0 0 1 0 1 0 0 0
      0 0 0 0 0 0 0 0
      0 1 0 2 0 0 0 1
      0 2 1 1 0 0 0 0
  # So does one that sweeps the grid in reading order 16 times.
  - name: many-sweeps
    input: |
      8 8
      0 0 0 0 0 0 1 0
      0 0 0 0 1 0 1 1
      0 0 1 0 1 0 0 1
      0 0 2 0 1 0 0 0
      0 0 1 0 0 1 0 0
      0 1 0 0 0 1 0 1
      0 1 0 1 0 0 0 2
      0 0 0 1 1 0 0 0
  - name: largest-answer
    input: |
      8 8
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 2 2
  - name: four-corners
    input: |
      8 8
      2 0 0 0 0 0 0 2
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0
      2 0 0 0 0 0 0 2
  - name: centre
    input: |
      8 8
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0
      0 0 0 2 0 0 0 0
      0 0 0 0 2 0 0 0
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0
  - name: open-most-viruses
    generate: lab shape=open rows=8 cols=8 viruses=10 seed={seed}
    count: 2
