schema: 1
title: An inventory
submit: [Inventory.java]
reference: reference
unit_tests:
  framework: junit
  files: [InventoryTest.java]
  hidden: [ShortageTest.java]
