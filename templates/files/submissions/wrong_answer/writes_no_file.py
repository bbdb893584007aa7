import sys

with open(sys.argv[2], encoding="utf-8") as text:
    print(sum(sys.argv[1] in line for line in text))
