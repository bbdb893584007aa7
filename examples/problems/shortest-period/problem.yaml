title: Shortest period
limits: {time: 1s, memory: 256MiB}
reference: shortest-period.cpp
input:
  - line: {t: 1..10000}
  - repeat:
      count: t
      total: {s: 1000000}
      each:
        - string: {name: s, length: 1..1000000, alphabet: a-z}
