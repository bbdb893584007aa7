# Tries every three empty cells, and removes from the set of the rest all that the virus reaches.

from itertools import combinations

WIDTH = 9  # one spare column keeps a step to the side from entering another row


def clean_cells(clean: set[int], viruses: list[int]) -> int:
    spreading = viruses.copy()
    for cell in spreading:
        for neighbour in cell + 1, cell - 1, cell + WIDTH, cell - WIDTH:
            if neighbour in clean:
                clean.remove(neighbour)
                spreading.append(neighbour)
    return len(clean)


def main() -> None:
    n, _ = map(int, input().split())
    lab = {}
    for row in range(n):
        for col, value in enumerate(input().split()):
            lab[row * WIDTH + col] = value
    empty = {cell for cell in lab if lab[cell] == "0"}
    viruses = [cell for cell in lab if lab[cell] == "2"]
    choices = combinations(empty, 3)
    print(max(clean_cells(empty.difference(walls), viruses) for walls in choices))


main()
