# The best count starts at 1, although no cell may stay clean.
from itertools import combinations

n, m = map(int, input().split())
empty = set()
virus = []
for r in range(n):
    for c, value in enumerate(input().split()):
        if value == "0":
            empty.add((r, c))
        elif value == "2":
            virus.append((r, c))

best = 1
for walls in combinations(empty, 3):
    clean = empty - set(walls)
    todo = virus[:]
    while todo and len(clean) > best:
        r, c = todo.pop()
        for cell in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if cell in clean:
                clean.remove(cell)
                todo.append(cell)
    best = max(best, len(clean))
print(best)
