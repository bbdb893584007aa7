"""How well rejections are explained: the programs in mistakes/, and the bundled wrong answers.

A model wrote those in mistakes/ from the statements alone, and marked the line of each crash. The
smallest known inputs lie beside them. The model found those without the grader's search, by
enumeration, random trials or reasoning. For the bundled programs they come from a long `stress`.
"""

import json
import statistics
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from peers import Peers
from rig import ROOT, Rig
from table import Figure
from timing import Failure

MISTAKES = ROOT / "bench" / "mistakes"
SETS = (ROOT, ROOT / "examples")
Report = dict[str, Any]


@dataclass(frozen=True)
class Mistake:
    problem: Path
    source: Path
    smallest: Path  # the smallest failing input known; absent if that is over 300 bytes

    def judged(self, rig: Rig, *flags: str | Path) -> Report:
        reply = rig.ask_any("judge", self.problem, self.source, "--hints", "none", *flags)
        report: Report = json.loads(reply)
        if report.get("verdict") in (None, "JE", "CE"):
            raise Failure(f"{self.source} could not be judged: {report}")
        return report

    def marked_line(self) -> int | None:
        lines = self.source.read_text().splitlines()
        return next((i + 1 for i, line in enumerate(lines) if line.endswith(" fails here")), None)


def mistakes() -> Iterator[Mistake]:
    for problem in sorted(found for each in SETS for found in (each / "problems").iterdir()):
        own = MISTAKES / problem.name
        for source in sorted(own.glob("*_*.*")):
            if source.suffix != ".in":
                yield Mistake(problem, source, source.with_suffix(".in"))
        if problem.parent.parent == ROOT:
            for source in sorted((problem / "submissions" / "wrong_answer").iterdir()):
                yield Mistake(problem, source, own / "bundled" / f"{source.stem}.in")


def fails_on(rig: Rig, mistake: Mistake, text: str) -> bool:
    """Judging an input of one's own validates it first."""
    file = rig.new_folder() / "input.in"
    file.write_text(text)
    return bool(mistake.judged(rig, "--input", file, "--no-explain")["verdict"] != "AC")


def shortfall(work: str, outcomes: list[bool], target: float) -> Figure:
    share = 100 * outcomes.count(False) / len(outcomes)
    return Figure(work, share, "%", target, basis=f"{outcomes.count(False)} of {len(outcomes)}")


def figures(rig: Rig, reveal: str) -> Iterator[Figure]:
    valid: list[bool] = []
    near: list[bool] = []
    placed: list[bool] = []
    waits: list[float] = []
    for mistake in mistakes():
        report = mistake.judged(rig, "--reveal", reveal)
        found = report.get("counterexample", {}).get("input")
        wait = report.get("explanation", {}).get("time_ms", 0) / 1000
        remark = f"{report['verdict']}, {wait:.1f} s, {len(found or '')} bytes"
        if mistake.source.suffix == ".cpp":
            waits.append(wait)
        if line := mistake.marked_line():
            placed.append(report.get("crash", {}).get("line") == line)
            remark += "" if placed[-1] else ", WRONG LINE"
        else:
            valid.append(found is not None and fails_on(rig, mistake, found))
            remark += "" if valid[-1] else ", NO COUNTEREXAMPLE"
        if mistake.smallest.exists():
            smallest = mistake.smallest.read_text()
            if not fails_on(rig, mistake, smallest):
                raise Failure(f"{mistake.source} passes {mistake.smallest}")
            near.append(found is not None and len(found) <= 1.5 * len(smallest))
            remark += f" for {len(smallest)}" + ("" if near[-1] else ", TOO LONG")
        print(f"{mistake.problem.name}/{mistake.source.name}: {remark}", file=sys.stderr)
    yield shortfall(f"Wrong answers without a valid counterexample ({reveal})", valid, 0)
    yield shortfall(f"Counterexamples over 1.5× the smallest known ({reveal})", near, 10)
    yield shortfall(f"Crashes not put on their line ({reveal})", placed, 0)
    wait = statistics.median(waits)
    yield Figure(f"Extra wait for C++ ({reveal})", wait, " s", 2, basis=f"of {len(waits)}")


def on_own_machine(rig: Rig, _: Peers) -> Iterator[Figure]:
    return figures(rig, "everything")


def in_a_class(rig: Rig, _: Peers) -> Iterator[Figure]:
    return figures(rig, "counterexample")
