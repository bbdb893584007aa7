schema: 1
title: Copy the lines that match
reference: reference.cpp
limits: {time: 1s, memory: 256MiB}
writes: [found.txt]
tests:
  - {name: twice-in-a-line, arguments: [an, fruit.txt], files: [fruit.txt]}
  - {name: with-a-space, arguments: [d a, fruit.txt], files: [fruit.txt]}
  - {name: no-match, arguments: [kiwi, fruit.txt], files: [fruit.txt]}
