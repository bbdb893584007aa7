schema: 1
title: {en: Diameter of a tree, ko: 트리의 지름}
aliases: ["boj:1167"]
source: Baekjoon Online Judge 1167 (트리의 지름)
limits: {time: 2s, memory: 256MiB}
reference: tree-diameter.cpp
brute_force: tree-diameter-brute.cpp
input:
  - line: {V: 2..100000}
  - tree: {vertices: V, weights: 1..10000, format: adjacency, end: -1}
tests:
  - name: smallest
    input: |
      2
      1 2 1 -1
      2 1 1 -1
  - name: smallest-heaviest
    input: |
      2
      2 1 10000 -1
      1 2 10000 -1
  - name: first-vertex-in-the-middle
    input: |
      3
      1 2 4 3 5 -1
      2 1 4 -1
      3 1 5 -1
  - name: lines-out-of-order
    input: |
      4
      3 4 7 1 2 -1
      4 3 7 -1
      2 1 1 -1
      1 2 1 3 2 -1
  - name: second-vertex-at-the-far-end
    input: |
      4
      1 3 5 4 1 -1
      2 3 5 -1
      3 1 5 2 5 -1
      4 1 1 -1
  - name: first-vertex-off-the-path
    input: |
      4
      1 2 1 -1
      2 1 1 3 8 4 9 -1
      3 2 8 -1
      4 2 9 -1
  - name: most-edges-is-not-longest
    input: |
      7
      1 2 1 6 50 7 60 -1
      2 1 1 3 1 -1
      3 2 1 4 1 -1
      4 3 1 5 1 -1
      5 4 1 -1
      6 1 50 -1
      7 1 60 -1
  - name: heaviest-edge-off-the-path
    input: |
      6
      1 2 6 4 6 6 10 -1
      2 1 6 3 6 -1
      3 2 6 -1
      4 1 6 5 6 -1
      5 4 6 -1
      6 1 10 -1
  # The two deepest branches tie.
  - name: equal-branches
    input: |
      4
      1 2 5 3 5 4 2 -1
      2 1 5 -1
      3 1 5 -1
      4 1 2 -1
  # Each new deepest branch must push the old one into second place.
  - name: rising-branches
    input: |
      4
      1 2 1 3 2 4 3 -1
      2 1 1 -1
      3 1 2 -1
      4 1 3 -1
  - name: second-deepest-last
    input: |
      4
      1 2 9 3 2 4 5 -1
      2 1 9 -1
      3 1 2 -1
      4 1 5 -1
  - described
  - name: small-unit
    generate: tree shape=uniform vertices=12 max_weight=1 seed={seed}
    count: 2
  - name: small-ties
    generate: tree shape=shallow vertices=20 max_weight=2 seed={seed}
    count: 2
  - name: small-star
    generate: tree shape=star vertices=12 seed={seed}
  - name: small-binary
    generate: tree shape=binary vertices=31 labels=ordered lines=ordered seed={seed}
  - name: small-spider
    generate: tree shape=spider vertices=26 root=26 seed={seed}
  # A few heavy edges decide the answer, wherever the deep branches are.
  - name: skewed
    generate: tree shape=uniform vertices=300 weights=skewed seed={seed}
    count: 3
  - name: skewed-caterpillar
    generate: tree shape=caterpillar vertices=60 weights=skewed seed={seed}
  - name: shallow
    generate: tree shape=shallow vertices=1000 seed={seed}
    count: 2
  - name: medium-reversed
    generate: tree shape=uniform vertices=1000 labels=reversed lines=reversed seed={seed}
  - name: medium-binary
    generate: tree shape=binary vertices=2047 seed={seed}
  - name: medium-spider
    generate: tree shape=spider vertices=2500 root=1 seed={seed}
  - name: medium-broom
    generate: tree shape=broom vertices=3000 seed={seed}
  - name: medium-star
    generate: tree shape=star vertices=3000 root=3000 seed={seed}
  - name: medium-unit-path
    generate: tree shape=path vertices=3000 max_weight=1 seed={seed}
  # 999,990,000, between the first vertex and the last.
  - name: largest-answer
    generate: tree shape=path vertices=100000 min_weight=10000 labels=ordered lines=ordered neighbours=ordered
  - name: path
    generate: tree shape=path vertices=100000 root=100000 seed={seed}
  # The two edges that decide the answer end a line of over a million characters.
  - name: star
    generate: tree shape=star vertices=100000 weights=heavy-last min_weight=9000 neighbours=ordered seed={seed}
  # Two thirds of the vertices are an end of a longest path.
  - name: dumbbell
    generate: tree shape=dumbbell vertices=100000 max_weight=1 seed={seed}
