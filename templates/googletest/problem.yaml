schema: 1
title: A stack
submit: [stack.cpp]
provided: [stack.hpp]
reference: reference
unit_tests:
  framework: googletest
  files: [stack_test.cpp]
  hidden: [hidden_test.cpp]   # students learn only whether these pass
