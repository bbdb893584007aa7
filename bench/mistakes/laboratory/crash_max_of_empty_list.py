# Only positive counts are collected, so max gets an empty list when nothing stays clean.
import itertools

N, M = map(int, input().split())
lab = [list(map(int, input().split())) for _ in range(N)]
zeros = [(i, j) for i in range(N) for j in range(M) if lab[i][j] == 0]
twos = [(i, j) for i in range(N) for j in range(M) if lab[i][j] == 2]


def simulate(walls):
    board = [row[:] for row in lab]
    for i, j in walls:
        board[i][j] = 1
    stack = list(twos)
    while stack:
        i, j = stack.pop()
        for a, b in (i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1):
            if 0 <= a < N and 0 <= b < M and board[a][b] == 0:
                board[a][b] = 2
                stack.append((a, b))
    return sum(row.count(0) for row in board)


results = []
for walls in itertools.combinations(zeros, 3):
    safe = simulate(walls)
    if safe:
        results.append(safe)
print(max(results))  # fails here
