# The recursive search exceeds the default recursion limit on a deep tree.
import sys

n = int(sys.stdin.readline())
graph = [[] for _ in range(n + 1)]
for _ in range(n):
    nums = list(map(int, sys.stdin.readline().split()))
    for i in range(1, len(nums) - 1, 2):
        graph[nums[0]].append((nums[i], nums[i + 1]))


def dfs(node, dist):
    for nxt, weight in graph[node]:
        if dist[nxt] < 0:
            dist[nxt] = dist[node] + weight
            dfs(nxt, dist)  # fails here


def distances(start):
    dist = [-1] * (n + 1)
    dist[start] = 0
    dfs(start, dist)
    return dist


first = distances(1)
print(max(distances(first.index(max(first)))))
