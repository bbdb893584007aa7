# The loop over shifts ends one early, so a period of len(s) - 1 is missed.
import sys


def period(s):
    n = len(s)
    z = [0] * n
    left = right = 0
    for p in range(1, n - 1):
        k = min(right - p, z[p - left]) if p < right else 0
        while p + k < n and s[k] == s[p + k]:
            k += 1
        if p + k == n:
            return p
        z[p] = k
        if p + k > right:
            left, right = p, p + k
    return n


words = sys.stdin.read().split()[1:]
print("\n".join(str(period(w)) for w in words))
