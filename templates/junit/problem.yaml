schema: 1
title: A stack
submit: [Stack.java]
reference: reference
unit_tests:
  framework: junit
  files: [StackTest.java]
  hidden: [HiddenTest.java]   # students learn only whether these pass
