schema: 1
title: A stack
submit: [stack.py]
reference: reference
unit_tests:
  framework: pytest
  files: [test_stack.py]
  hidden: [test_hidden.py]   # students learn only whether these pass
