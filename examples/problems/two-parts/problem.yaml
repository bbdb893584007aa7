title: Two odd parts
reference: two-parts.cpp
input:
  - line: {n: 2..1e18}
validator: is_even.py
checker: {program: check.py, protocol: testlib}
