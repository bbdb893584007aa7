# Recurses once per vertex, and a deep tree passes Python's default limit of 1,000.

import sys


def distances(tree: list[list[int]], start: int) -> list[int]:
    distance = [-1] * len(tree)

    def visit(vertex: int, so_far: int) -> None:
        distance[vertex] = so_far
        pairs = tree[vertex]
        for i in range(0, len(pairs), 2):
            if distance[pairs[i]] < 0:
                visit(pairs[i], so_far + pairs[i + 1])

    visit(start, 0)
    return distance


def main() -> None:
    n = int(sys.stdin.readline())
    tree: list[list[int]] = [[] for _ in range(n + 1)]
    for _ in range(n):
        numbers = list(map(int, sys.stdin.readline().split()))
        tree[numbers[0]] = numbers[1:-1]
    first = distances(tree, 1)
    print(max(distances(tree, first.index(max(first)))))


main()
