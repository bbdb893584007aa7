schema: 1
title: {en: DFS and BFS, ko: DFS와 BFS}
aliases: ["boj:1260"]
source: Baekjoon Online Judge 1260 (DFS와 BFS)
limits: {time: 2s, memory: 128MiB}
compare: lines
reference: traversal.cpp
brute_force: traversal-brute.cpp
input:
  - line: {N: 2..1000, M: 1..10000, V: 1..N}
  - graph: {vertices: N, edges: M, repeats: true}
tests:
  - name: smallest
    input: |
      2 1 1
      1 2
  - name: smallest-backwards
    input: |
      2 1 2
      1 2
  - name: start-alone
    input: |
      3 1 1
      2 3
  - name: last-start-alone
    input: |
      3 1 3
      2 1
  - name: repeated-both-ways
    input: |
      3 4 2
      2 3
      3 2
      1 2
      1 2
  - name: numbers-not-text
    input: |
      101 4 5
      5 100
      5 20
      5 3
      101 5
  # Each level is visited in the order of its parents, not sorted as a whole.
  - name: queue-not-levels
    input: |
      7 6 7
      7 6
      7 5
      5 4
      5 3
      6 2
      6 1
  # A neighbour that waits on the stack is reached sooner by a deeper route.
  - name: backtracking
    input: |
      6 7 1
      1 2
      1 3
      1 5
      2 5
      5 6
      2 4
      3 6
  - described
  - name: small-complete
    generate: graph shape=dense vertices=7 edges=21 seed={seed}
  - name: small-disconnected
    generate: graph shape=disconnected vertices=12 edges=14 seed={seed}
    count: 2
  - name: small-repeated
    generate: graph shape=repeated vertices=8 edges=24 seed={seed}
    count: 2
  # Far fewer edges than vertices, for loops that confuse the two counts.
  - name: few-edges
    generate: graph shape=dense vertices=1000 edges=12 seed={seed}
    count: 2
  # A count kept in a byte comes back to 0.
  - name: one-edge-256-times
    generate: graph shape=repeated vertices=2 edges=256 seed={seed}
  - name: one-edge-10000-times
    generate: graph shape=repeated vertices=2 edges=10000 seed={seed}
  - name: few-vertices-many-edges
    generate: graph shape=repeated vertices=12 edges=10000 seed={seed}
  - name: start-alone-large
    generate: graph shape=isolated vertices=1000 edges=10000 root=500 seed={seed}
  - name: last-start-alone-large
    generate: graph shape=isolated vertices=1000 edges=10000 root=1000 seed={seed}
  - name: first-vertex-alone
    generate: graph shape=isolated vertices=1000 edges=3000 root=1 start=1000 seed={seed}
  - name: fragments
    generate: graph shape=uniform vertices=1000 edges=1300 seed={seed}
    count: 2
  - name: tree
    generate: graph shape=sparse vertices=1000 edges=999 seed={seed}
    count: 2
  - name: sparse
    generate: graph shape=sparse vertices=1000 edges=1500 seed={seed}
    count: 2
  - name: path-ascending
    generate: graph shape=path vertices=1000 edges=999 labels=ordered lines=ordered
  - name: path-descending
    generate: graph shape=path vertices=1000 edges=999 labels=reversed lines=reversed
  - name: path-shuffled
    generate: graph shape=path vertices=1000 edges=999 seed={seed}
  - name: path-from-the-middle
    generate: graph shape=path vertices=1000 edges=999 labels=ordered start=500 seed={seed}
  # The deepest search, with the most neighbours left waiting.
  - name: path-with-shortcuts
    generate: graph shape=path vertices=1000 edges=10000 labels=ordered seed={seed}
  - name: star-from-the-centre
    generate: graph shape=star vertices=1000 edges=999 root=1000 seed={seed}
  - name: star-from-a-leaf
    generate: graph shape=star vertices=1000 edges=999 root=1 start=1000 seed={seed}
  - name: complete
    generate: graph shape=dense vertices=141 edges=9870 seed={seed}
  - name: largest-from-the-last
    generate: graph shape=sparse vertices=1000 edges=10000 root=1000 seed={seed}
