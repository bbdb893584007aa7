"""Accepts the answer's lines, apart from trailing blanks and blank lines at the end."""

import os
import sys
from itertools import zip_longest

with open(sys.argv[2], "rb") as answer:
    pairs = zip_longest(answer, sys.stdin.buffer, fillvalue=b"")
    for number, (wanted, given) in enumerate(pairs, 1):
        if wanted.rstrip() != given.rstrip():
            with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w") as message:
                print(f"line {number} differs from the answer", file=message)
            sys.exit(43)
sys.exit(42)
