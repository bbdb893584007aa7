"""Accepts the answer's bytes. Where its lines end in CRLF, the output's may end in CRLF or LF."""

import sys

with open(sys.argv[2], "rb") as answer:
    wanted = answer.read()
given = sys.stdin.buffer.read()
if b"\r" in wanted:
    wanted, given = wanted.replace(b"\r\n", b"\n"), given.replace(b"\r\n", b"\n")
sys.exit(42 if wanted == given else 43)
