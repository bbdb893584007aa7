# 미로 탐색
from collections import deque
import sys

def bfs():
    dq = deque()
    dq.append((0, 0, 1))  # 행, 열, 지나온 칸 수
    check[0][0] = True
    while dq:
        y, x, cnt = dq.popleft()
        if y == N-1 and x == M-1:
            return cnt
        for k in range(4):
            ny = y + dy[k]
            nx = x + dx[k]
            if 0 <= ny < N and 0 <= nx < M:
                if arr[ny][nx] == 1 and check[ny][nx] == False:
                    check[ny][nx] = True
                    dq.append((ny, nx, cnt+1))

dy = [0, 1, 0, -1]
dx = [1, 0, -1, 0]

N, M = map(int, sys.stdin.readline().split())
arr = [list(map(int, sys.stdin.readline().strip())) for _ in range(N)]
check = [[False for _ in range(M)] for _ in range(N)]
print(bfs())
