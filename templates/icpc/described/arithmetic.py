"""Evaluates the expressions of rules.json. Numbers are whole billionths, so they are exact."""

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
    pick = min if kind == "min" else max
    return pick(left[0], right[0]), pick(left[1], right[1])
