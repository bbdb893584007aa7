schema: 1
title: Lists and classes
problems:
  - {problem: list, points: 30, partial: tests, whitespace: 50%}
  - {problem: account, points: 20}
  - {problem: inventory, points: 20}
rubric:
  - {name: style, points: 20, description: Clear names and short functions}
  - {name: design, points: 10, description: Each class keeps its data to itself}
deadline: 2027-03-04 23:59
timezone: Asia/Seoul
late: {penalty: 10%, per: day, until: 3 days}
