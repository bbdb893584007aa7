# pop() in place of popleft() turns the queue into a stack.
from collections import deque

N, M = map(int, input().split())
maze = [input().strip() for _ in range(N)]
dist = [[0] * M for _ in range(N)]
dx = [-1, 0, 1, 0]
dy = [0, -1, 0, 1]

queue = deque()
queue.append((0, 0))
dist[0][0] = 1
while queue:
    x, y = queue.pop()
    for i in range(4):
        nx = x + dx[i]
        ny = y + dy[i]
        if 0 <= nx < N and 0 <= ny < M:
            if maze[nx][ny] == '1' and dist[nx][ny] == 0:
                dist[nx][ny] = dist[x][y] + 1
                queue.append((nx, ny))

print(dist[N - 1][M - 1])
