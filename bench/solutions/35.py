import sys
from collections import deque

DIRECTIONS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def neighbors(maze, row, col):
    for d_row, d_col in DIRECTIONS:
        r = row + d_row
        c = col + d_col
        if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] == "1":
            yield r, c


def shortest(maze, start, goal):
    """Number of cells on the shortest route."""
    distance = {start: 1}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        if cell == goal:
            return distance[cell]
        for other in neighbors(maze, *cell):
            if other not in distance:
                distance[other] = distance[cell] + 1
                queue.append(other)
    return -1


def main():
    data = sys.stdin.read().split()
    n, m = int(data[0]), int(data[1])
    print(shortest(data[2:], (0, 0), (n - 1, m - 1)))


if __name__ == "__main__":
    main()
