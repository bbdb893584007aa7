import sys
from collections import deque
input = sys.stdin.readline

N, M = map(int, input().split())
board = [input().rstrip() for _ in range(N)]
visited = [[0] * M for _ in range(N)]

q = deque([(0, 0)])
visited[0][0] = 1
while q:
    r, c = q.popleft()
    for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        nr, nc = r + dr, c + dc
        if 0 <= nr < N and 0 <= nc < M and board[nr][nc] == '1' and not visited[nr][nc]:
            visited[nr][nc] = visited[r][c] + 1
            q.append((nr, nc))

print(visited[N - 1][M - 1])
