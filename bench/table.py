"""Figures, and the Markdown table that shows them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Figure:
    work: str
    value: float
    unit: str  # as in "× the loop" or " MiB"
    target: float | None = None  # the most that it may be
    cold: float | None = None
    peers: Mapping[str, float] = field(default_factory=dict)
    basis: str = ""  # the medians behind the value
    least: float | None = None  # in place of `target`


def digits(value: float) -> str:
    """About three significant digits, and never an exponent."""
    return f"{value:.{3 if value < 0.1 else 2 if value < 10 else 1 if value < 100 else 0}f}"


def duration(seconds: float) -> str:
    return f"{digits(seconds * 1000)} ms" if seconds < 1 else f"{digits(seconds)} s"


def ratio(
    work: str,
    seconds: float,
    base: float,
    base_name: str,
    target: float | None = None,
    cold: float | None = None,
    peers: Mapping[str, float] | None = None,
) -> Figure:
    """`seconds`, `cold` and the peers' times as multiples of `base`."""
    return Figure(
        work,
        seconds / base,
        f"× {base_name}",
        target,
        None if cold is None else cold / base,
        {name: time / base for name, time in (peers or {}).items()},
        f"{duration(seconds)} / {duration(base)}",
    )


def cells(figure: Figure) -> list[str]:
    goal, is_met = "", True
    if figure.target is not None:
        goal, is_met = f"≤ {figure.target:g}{figure.unit}", figure.value <= figure.target
    if figure.least is not None:
        goal, is_met = f"≥ {figure.least:g}{figure.unit}", figure.value >= figure.least
    return [
        figure.work,
        goal,
        f"{digits(figure.value)}{figure.unit}",
        goal and ("met" if is_met else "**missed**"),
        "" if figure.cold is None else f"{digits(figure.cold)}×",
        "; ".join(f"{name} {digits(value)}×" for name, value in figure.peers.items()),
        figure.basis,
    ]


def print_table(figures: Iterable[Figure]) -> None:
    """Prints each line as soon as its figure is known."""
    headings = ["Work", "Target", "Measured", "Result", "Cold", "Peers", "Medians"]
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|", flush=True)
    for figure in figures:
        print(f"| {' | '.join(cells(figure))} |", flush=True)
