# The leaving value's test uses a count read before the equal entering value was added.
from collections import Counter


def main():
    n, k = map(int, input().split())
    a = list(map(int, input().split()))
    window = Counter(a[:k])
    distinct = len(window)
    total = distinct
    for old, new in zip(a, a[k:]):
        last_copy = window[old] == 1
        window[new] += 1
        if window[new] == 1:
            distinct += 1
        window[old] -= 1
        if last_copy:
            distinct -= 1
        total += distinct
    print(total)


if __name__ == "__main__":
    main()
