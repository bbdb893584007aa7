# Keys each shape by the least of its four rotations, and counts the keys that both grids share.

from collections import Counter

Shape = tuple[tuple[int, int], ...]


def normalised(shape: Shape) -> Shape:
    top = min(row for row, _ in shape)
    left = min(col for _, col in shape)
    return tuple(sorted((row - top, col - left) for row, col in shape))


def key_of(shape: Shape) -> Shape:
    forms = []
    for _ in range(4):
        shape = tuple((col, -row) for row, col in shape)
        forms.append(normalised(shape))
    return min(forms)


def count_shapes(grid: list[list[int]], value: int) -> Counter[Shape]:
    n = len(grid)
    left = {(row, col) for row in range(n) for col in range(n) if grid[row][col] == value}
    counts: Counter[Shape] = Counter()
    while left:
        cells = [left.pop()]
        for row, col in cells:
            for cell in (row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1):
                if cell in left:
                    left.remove(cell)
                    cells.append(cell)
        counts[key_of(tuple(cells))] += 1
    return counts


def solution(game_board: list[list[int]], table: list[list[int]]) -> int:
    holes = count_shapes(game_board, 0)
    pieces = count_shapes(table, 1)
    return sum(len(key) * min(count, pieces[key]) for key, count in holes.items())
