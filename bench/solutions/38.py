h, w = map(int, input().split())
free = set()
for i in range(h):
    for j, ch in enumerate(input().strip()):
        if ch == '1':
            free.add((i, j))

# spread like water, one cell per turn
wave = {(0, 0)}
turn = 1
while (h - 1, w - 1) not in wave:
    free -= wave
    spread = set()
    for i, j in wave:
        spread.update([(i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)])
    wave = spread & free
    turn += 1

print(turn)
