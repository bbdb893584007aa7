# Starts the second search at the vertex most edges away from 1, not at the most distant one.

import sys


def search(tree: list[list[int]], start: int) -> tuple[int, int]:
    distance = [-1] * len(tree)
    distance[start] = 0
    order = [start]
    for vertex in order:
        pairs = tree[vertex]
        for i in range(0, len(pairs), 2):
            if distance[pairs[i]] < 0:
                distance[pairs[i]] = distance[vertex] + pairs[i + 1]
                order.append(pairs[i])
    return order[-1], max(distance)


def main() -> None:
    n = int(sys.stdin.readline())
    tree: list[list[int]] = [[] for _ in range(n + 1)]
    for _ in range(n):
        numbers = list(map(int, sys.stdin.readline().split()))
        tree[numbers[0]] = numbers[1:-1]
    last, _ = search(tree, 1)
    print(search(tree, last)[1])


main()
