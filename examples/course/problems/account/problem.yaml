schema: 1
title: A bank account
submit: [account.py]
reference: reference
unit_tests:
  framework: pytest
  files: [test_account.py]
  hidden: [test_limits.py]
