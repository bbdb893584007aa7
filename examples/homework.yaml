schema: 1
title: Homework 3
problems:
  - maze
  - problem: traversal
    points: 50
    partial: tests
    names: [p2]
    forbidden: {calls: [std::sort, Arrays.sort, sorted]}
deadline: 2027-03-04 23:59
timezone: Asia/Seoul
late: {penalty: 10%, per: day, until: 3 days}
extensions:
  812: 2 days
  813: 2027-03-10 12:00
attempt: last
languages: [cpp, java, python]
feedback: counterexample
