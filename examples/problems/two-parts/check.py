"""Run as: check.py INPUT OUTPUT ANSWER. Exits with 0 to accept and 1 to reject."""

import re
import sys
from pathlib import Path

n = int(Path(sys.argv[1]).read_text())
words = Path(sys.argv[2]).read_bytes().split()
if len(words) != 2 or not all(re.fullmatch(rb"\d{0,18}[13579]", word) for word in words):
    sys.exit("expected two positive odd numbers")
if int(words[0]) + int(words[1]) != n:
    sys.exit("they do not add up to n")
