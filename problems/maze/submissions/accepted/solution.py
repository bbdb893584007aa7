# Searches breadth-first, with the route lengths in a dictionary.

from collections import deque


def main() -> None:
    n, m = map(int, input().split())
    maze = [input() for _ in range(n)]
    length = {(0, 0): 1}
    waiting = deque([(0, 0)])
    while waiting:
        row, col = waiting.popleft()
        for r, c in (row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1):
            if 0 <= r < n and 0 <= c < m and maze[r][c] == "1" and (r, c) not in length:
                length[r, c] = length[row, col] + 1
                waiting.append((r, c))
    print(length[n - 1, m - 1])


main()
