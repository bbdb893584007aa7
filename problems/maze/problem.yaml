schema: 1
title: {en: Maze search, ko: 미로 탐색}
aliases: ["boj:2178"]
source: Baekjoon Online Judge 2178 (미로 탐색)
limits: {time: 1s, memory: 192MiB}
reference: maze.cpp
brute_force: maze-brute.cpp
input:
  - line: {N: 2..100, M: 2..100}
  - grid: {rows: N, cols: M, cells: "01", route: {through: 1}}
tests:
  - name: smallest-right-first
    input: |
      2 2
      11
      01
  - name: smallest-down-first
    input: |
      2 2
      10
      11
  - name: smallest-open
    input: |
      2 2
      11
      11
  - name: must-go-left
    input: |
      5 3
      111
      001
      111
      100
      111
  - name: must-go-up
    input: |
      3 5
      10111
      10101
      11101
  # The way down reaches the last row first, and is a dead end.
  - name: last-row-too-soon
    input: |
      5 6
      111111
      100001
      100001
      101001
      111011
  - name: last-column-too-soon
    input: |
      6 5
      11111
      10001
      10011
      10000
      10001
      11111
  # Stepping off one side and onto the other would be a short cut.
  - name: no-way-round-the-edge
    input: |
      5 5
      10111
      10101
      10101
      10101
      11101
  - described
  - name: small-braided
    generate: maze shape=braided rows=11 cols=9 seed={seed}
    count: 2
  - name: small-spiral
    generate: maze shape=spiral rows=9 cols=9
  - name: open-two-rows
    generate: maze shape=open rows=2 cols=100
  - name: open-two-columns
    generate: maze shape=open rows=100 cols=2
  - name: zigzag-two-rows
    generate: maze shape=zigzag rows=2 cols=100
  - name: zigzag-two-columns
    generate: maze shape=zigzag rows=100 cols=2
  - name: serpentine-three-rows
    generate: maze shape=serpentine rows=3 cols=100 transposed=yes
  - name: serpentine-three-columns
    generate: maze shape=serpentine rows=100 cols=3
  - name: perfect-odd
    generate: maze shape=perfect rows=99 cols=97 seed={seed}
  - name: braided-wide
    generate: maze shape=braided rows=64 cols=100 seed={seed}
  - name: braided-tall
    generate: maze shape=braided rows=100 cols=65 seed={seed}
  - name: serpentine
    generate: maze shape=serpentine rows=97 cols=100
  - name: serpentine-upright
    generate: maze shape=serpentine rows=100 cols=97 transposed=yes
  - name: spiral-anticlockwise
    generate: maze shape=spiral rows=99 cols=99 transposed=yes
  # Over 6,500 cells: longer than any route that sweeps rows or columns.
  - name: zigzag
    generate: maze shape=zigzag rows=100 cols=100
  - name: zigzag-transposed
    generate: maze shape=zigzag rows=100 cols=99 transposed=yes
  # Hundreds of cells wait in the queue at once.
  - name: fractal
    generate: maze shape=fractal rows=100 cols=100 seed={seed}
    count: 2
