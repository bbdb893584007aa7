schema: 1
title: Test a stack
submit: [test_stack.py]
reference: reference   # tests that catch every faulty version, for `verify`
student_tests:
  framework: pytest
  correct: [stack.py]
  faulty: faulty   # each file or folder in it is one faulty version
