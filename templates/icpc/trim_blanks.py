"""Writes standard input to a file, without the blanks that end its lines and itself."""

import sys

lines = sys.stdin.buffer.read().rstrip(b" \t\r\n").split(b"\n")
with open(sys.argv[1], "wb") as trimmed:
    trimmed.write(b"\n".join(line.rstrip(b" \t\r") for line in lines))
