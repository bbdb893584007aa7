# The pieces are kept in a set, so several of one shape count as one.
def shapes(grid, value):
    n = len(grid)
    left = {(r, c) for r in range(n) for c in range(n) if grid[r][c] == value}
    while left:
        cells = [left.pop()]
        for r, c in cells:
            for near in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
                if near in left:
                    left.remove(near)
                    cells.append(near)
        yield canonical(cells)


def canonical(cells):
    forms = []
    for _ in range(4):
        cells = sorted((c, -r) for r, c in cells)
        r0, c0 = cells[0]
        forms.append(tuple((r - r0, c - c0) for r, c in cells))
    return min(forms)


def solution(game_board, table):
    answer = 0
    pieces = set(shapes(table, 1))
    for hole in shapes(game_board, 0):
        if hole in pieces:
            pieces.remove(hole)
            answer += len(hole)
    return answer
