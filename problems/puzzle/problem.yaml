schema: 1
title: {en: Filling a puzzle, ko: 퍼즐 조각 채우기}
aliases: ["programmers:84021"]
source: Programmers 84021 (퍼즐 조각 채우기)
limits: {time: 2s, memory: 512MiB}
reference: puzzle.cpp
brute_force: puzzle-brute.cpp
function:
  name: solution
  parameters:
    - game_board: int[][]
    - table: int[][]
  returns: int
input:
  - grid: {rows: {n: 3..50}, cols: n, values: 0..1, regions: {of: 0, size: 1..6, count: 1..},
           draw: {0: open, 1: solid}}
  - grid: {rows: n, cols: n, values: 0..1, regions: {of: 1, size: 1..6, count: 1..}}
tests:
  - name: single-cell
    input: |
      [[0,1,1],[1,1,1],[1,1,1]]
      [[0,0,0],[0,0,0],[0,0,1]]
  - name: piece-too-small
    input: |
      [[1,1,1],[0,0,0],[1,1,1]]
      [[1,1,0],[0,0,0],[0,0,0]]
  - name: piece-too-large
    input: |
      [[1,1,1],[1,0,1],[1,0,1]]
      [[0,0,1],[0,0,1],[0,0,1]]
  - name: two-pieces-one-hole
    input: |
      [[0,0,1],[0,0,1],[1,1,1]]
      [[1,1,0],[0,0,0],[0,1,1]]
  - name: one-piece-two-holes
    input: |
      [[0,0,1],[1,1,1],[1,0,0]]
      [[1,0,0],[1,0,0],[0,0,0]]
  - name: two-pieces-alike
    input: |
      [[1,1,0],[1,1,0],[1,1,1]]
      [[1,1,0],[0,0,0],[1,1,0]]
  - name: mirror-image
    input: |
      [[0,1,1],[0,1,1],[0,0,1]]
      [[0,1,0],[0,1,0],[1,1,0]]
  # Another hole lies inside the bounding box of the one that fits.
  - name: corner-in-the-box
    input: |
      [[0,0,0],[0,1,1],[0,1,0]]
      [[1,1,1],[0,0,1],[0,0,1]]
  # Cells at the end of one row and the start of the next do not touch.
  - name: no-way-round-the-edge
    input: |
      [[1,1,0],[0,1,1],[1,1,1]]
      [[1,0,1],[0,0,0],[0,0,0]]
  - name: straight-six
    input: |
      [[1,1,1,1,1,0],[1,1,1,1,1,0],[1,1,1,1,1,0],[1,1,1,1,1,0],[1,1,1,1,1,0],[1,1,1,1,1,0]]
      [[0,0,0,0,0,0],[0,0,0,0,0,0],[0,0,0,0,0,0],[0,0,0,0,0,0],[0,0,0,0,0,0],[1,1,1,1,1,1]]
  - described
  - name: small-twins
    generate: board shape=twins size=4 seed={seed}
  - name: small-dense
    generate: board shape=dense size=8 max_cells=4 seed={seed}
    count: 2
  - name: small-duplicates
    generate: board shape=duplicates size=16 seed={seed}
    count: 2
  - name: small-catalogue
    generate: board shape=catalogue size=12 max_cells=4 seed={seed}
  - name: no-turn
    generate: board shape=rotations size=50 turns=0 seed={seed}
  - name: quarter-turn
    generate: board shape=rotations size=50 turns=1 seed={seed}
  - name: half-turn
    generate: board shape=rotations size=50 turns=2 seed={seed}
  - name: three-quarter-turn
    generate: board shape=rotations size=50 turns=3 seed={seed}
  - name: mirrored
    generate: board shape=mirrored size=41 seed={seed}
    count: 2
  - name: catalogue
    generate: board shape=catalogue size=50 seed={seed}
    count: 4
  # Between them, these offer every hole, in every rotation, every piece that does not fit it.
  - name: strangers-1
    generate: board shape=strangers size=50 split=0 seed={seed}
  - name: strangers-2
    generate: board shape=strangers size=50 split=1 seed={seed}
  - name: strangers-3
    generate: board shape=strangers size=50 split=2 seed={seed}
  - name: strangers-4
    generate: board shape=strangers size=50 split=3 seed={seed}
  - name: strangers-5
    generate: board shape=strangers size=50 split=4 seed={seed}
  - name: strangers-6
    generate: board shape=strangers size=50 split=5 seed={seed}
  - name: strangers-7
    generate: board shape=strangers size=50 split=6 seed={seed}
  - name: strangers-8
    generate: board shape=strangers size=50 split=7 seed={seed}
  - name: strangers-9
    generate: board shape=strangers size=50 split=8 seed={seed}
  - name: dense-small-pieces
    generate: board shape=dense size=50 max_cells=3 seed={seed}
