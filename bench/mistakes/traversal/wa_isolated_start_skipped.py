# The depth-first search leaves out a start vertex that has no edge.
import sys
from collections import deque

sys.setrecursionlimit(10000)
n, m, v = map(int, input().split())
graph = {}
for _ in range(m):
    a, b = map(int, input().split())
    graph.setdefault(a, set()).add(b)
    graph.setdefault(b, set()).add(a)


def dfs(x, order):
    if x in order or x not in graph:
        return order
    order[x] = True
    for y in sorted(graph[x]):
        dfs(y, order)
    return order


def bfs(x):
    order = {x: True}
    q = deque([x])
    while q:
        for y in sorted(graph.get(q.popleft(), [])):
            if y not in order:
                order[y] = True
                q.append(y)
    return order


print(*dfs(v, {}))
print(*bfs(v))
