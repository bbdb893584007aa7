"""Evaluates the expressions of rules.json. Numbers are whole billionths, so they are exact."""

from math import gcd
from typing import Any, Callable, List, Tuple

ONE = 10**9
HUGE = 10**29  # arithmetic saturates here

Interval = Tuple[int, int]
ANYTHING = (-HUGE, HUGE)


def saturated(value: int) -> int:
    return max(-HUGE, min(value, HUGE))


def times(left: int, right: int) -> int:
    return saturated(left * right // ONE)


def raised(base: int, exponent: int) -> int:
    if exponent < 0:
        return ONE * ONE // max(raised(base, -exponent), 1)
    steps = exponent // ONE
    result = ONE
    for _ in range(min(steps, 70 + steps % 2)):
        result = times(result, base)
    return result


def at_corners(left: Interval, right: Interval, operation: Callable[[int, int], int]) -> Interval:
    values = [operation(a, b) for a in left for b in right]
    return min(values), max(values)


def remainder(left: Interval, right: Interval) -> Interval:
    least, most = (-right[1], -right[0]) if right[1] < 0 else right
    if least <= 0:
        return ANYTHING
    whole = left[0] // least * least
    if least != most or left[1] - whole >= least:
        return 0, most - 1
    return left[0] - whole, left[1] - whole


def is_prime(number: int) -> bool:
    """Miller and Rabin's test, for which these bases suffice within 64 bits."""
    bases = 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37
    if not 2 <= number < 2**63 or any(number % base == 0 for base in bases):
        return number in bases
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    odd = (number - 1) >> twos
    return all(pow(base, odd, number) == 1
               or any(pow(base, odd << i, number) == number - 1 for i in range(twos))
               for base in bases)


def magnitude(value: Interval) -> Interval:
    return max(value[0], -value[1], 0), max(value[1], -value[0])


def decide(kind: str, left: Interval, right: Interval) -> Tuple[bool, bool]:
    """Whether a condition is sure to hold, and whether it may."""
    if kind in (">", ">="):
        left, right = right, left
    if kind in ("<", ">"):
        return left[1] < right[0], left[0] < right[1]
    if kind in ("<=", ">="):
        return left[1] <= right[0], left[0] <= right[1]
    if kind == "not":
        return not left[1], not left[0]
    if kind == "prime":
        found = left[0] == left[1] and left[0] % ONE == 0 and is_prime(left[0] // ONE)
        return found, found or left[0] != left[1]
    same = left[0] == right[1] and left[1] == right[0]
    overlap = left[0] <= right[1] and right[0] <= left[1]
    return (same, overlap) if kind == "==" else (not overlap, not same)


def evaluate(expression: Any, scope: List[Interval]) -> Interval:
    """Holds every value that it can take, and is exact once its variables have been read."""
    if isinstance(expression, int):
        return expression, expression
    kind = expression[0]
    if kind == "variable":
        return scope[int(expression[1])]
    left, right = evaluate(expression[1], scope), evaluate(expression[2], scope)
    if kind == "+":
        return saturated(left[0] + right[0]), saturated(left[1] + right[1])
    if kind == "-":
        return saturated(left[0] - right[1]), saturated(left[1] - right[0])
    if kind == "*":
        return at_corners(left, right, times)
    if kind in ("/", "//") and right[0] <= 0 <= right[1]:
        return ANYTHING
    if kind == "/":
        return at_corners(left, right, lambda a, b: saturated(a * ONE // b))
    if kind == "//":
        return at_corners(left, right, lambda a, b: saturated(a // b * ONE))
    if kind == "%":
        return remainder(left, right)
    if kind == "^":
        exact = left[0] == left[1] and right[0] == right[1]
        return at_corners(left, right, raised) if exact or left[0] >= 0 else ANYTHING
    if kind == "abs":
        return magnitude(left)
    if kind == "gcd":
        left, right = magnitude(left), magnitude(right)
        if left[0] != left[1] or right[0] != right[1]:
            return 0, max(left[1], right[1])
        divisor = gcd(left[0] // ONE, right[0] // ONE) * ONE
        return divisor, divisor
    if kind not in ("min", "max"):
        surely, possibly = decide(kind, left, right)
        return surely * ONE, possibly * ONE
    pick = min if kind == "min" else max
    return pick(left[0], right[0]), pick(left[1], right[1])
