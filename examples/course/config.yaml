# Settings for every problem of this set. Only what differs from the grader's defaults is needed.
schema: 1

limits:
  time: 2s          # of a problem that states none
  memory: 256MiB
