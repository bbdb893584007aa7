import sys

if int(input()) % 2 == 1:
    sys.exit("n must be even")
