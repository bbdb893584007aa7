# The last vertex that the search reaches is taken as the farthest, ignoring the lengths.
import sys

input = sys.stdin.readline


def bfs(start):
    dist = [-1] * (v + 1)
    dist[start] = 0
    order = [start]
    for now in order:
        for nxt, cost in tree[now]:
            if dist[nxt] == -1:
                dist[nxt] = dist[now] + cost
                order.append(nxt)
    return order[-1], max(dist)


v = int(input())
tree = [[] for _ in range(v + 1)]
for _ in range(v):
    row = list(map(int, input().split()))
    tree[row[0]] = list(zip(row[1:-1:2], row[2:-1:2]))

end, _ = bfs(1)
print(bfs(end)[1])
