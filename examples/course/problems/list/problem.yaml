schema: 1
title: A linked list
submit: [list.c]
provided: [main.c, list.h]
reference: reference
compare: lines
