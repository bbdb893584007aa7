import collections

di = [0, 0, 1, -1]
dj = [1, -1, 0, 0]

def is_valid(i, j):
  if i < 0 or j < 0 or i >= n or j >= m:
    return False
  return miro[i][j] != 0

def BFS(si, sj):
  Q = collections.deque()
  Q.append([si, sj])
  dist[si][sj] = 0
  while Q:
    now = Q.popleft()
    for d in range(4):
      ni = now[0] + di[d]
      nj = now[1] + dj[d]
      if is_valid(ni, nj) and dist[ni][nj] == -1:
        Q.append([ni, nj])
        dist[ni][nj] = dist[now[0]][now[1]] + 1

n, m = map(int, input().split())
miro = []
for _ in range(n):
  line = input()
  miro.append([int(c) for c in line])
dist = [[-1]*m for _ in range(n)]

BFS(0, 0)
print(dist[-1][-1] + 1) # 시작점 포함
