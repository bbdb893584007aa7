from sys import stdin
from collections import deque


def solution(n, m, maps):
    visited = [[False] * m for _ in range(n)]
    moves = [(1, 0), (-1, 0), (0, 1), (0, -1)]
    q = deque([(0, 0)])
    visited[0][0] = True

    while q:
        cur_x, cur_y = q.popleft()
        for move in moves:
            next_x = cur_x + move[0]
            next_y = cur_y + move[1]
            if not (0 <= next_x < n and 0 <= next_y < m):
                continue
            if visited[next_x][next_y] or maps[next_x][next_y] == 0:
                continue
            visited[next_x][next_y] = True
            maps[next_x][next_y] += maps[cur_x][cur_y]
            q.append((next_x, next_y))

    return maps[n - 1][m - 1]


n, m = map(int, stdin.readline().split())
maps = [list(map(int, stdin.readline().rstrip())) for _ in range(n)]
answer = solution(n, m, maps)
print(answer)
