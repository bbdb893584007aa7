"""The rows that set this checkout against an earlier one, which `--before` names."""

import json
import random
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

from peers import Peers
from rig import ROOT, Rig
from table import Figure, duration, ratio
from timing import Command, Failure, run

PROBLEMS = 8


def median_ratio(work: str, pairs: list[tuple[float, float]], target: float) -> Figure:
    basis = " / ".join(duration(statistics.median(times)) for times in zip(*pairs))
    value = statistics.median(now / before for now, before in pairs)
    return Figure(work, value, "× before", target, basis=f"{basis}, of {len(pairs)}")


def counterexamples(rig: Rig, _: Peers) -> Iterator[Figure]:
    """The bundled wrong answers, by the time that each explanation reports."""
    rigs = rig.like_this(), rig.before()
    for each in rigs:
        each.ask("cache", "warm", "--language", "java")

    def explained(each: Rig, source: Path) -> tuple[float, int]:
        flags = ["--hints", "none"] if each is rigs[0] else []
        report = json.loads(each.ask_any("judge", source.parents[2].name, source, *flags))
        found = report.get("counterexample", {}).get("input", "")
        return report["explanation"]["time_ms"] / 1000, len(found)

    for language, pattern in [("Java", "*.java"), ("JavaScript", "*.js")]:
        pairs = []
        for source in sorted(ROOT.glob(f"problems/*/submissions/wrong_answer/{pattern}")):
            (now, length), (before, old) = (explained(each, source) for each in rigs)
            remark = f"{length} bytes in {now} s, and before {old} in {before} s"
            print(f"{source.name}: {remark}", file=sys.stderr)
            if old > 0 and length == 0:
                raise Failure(f"{source} has lost its counterexample")
            pairs.append((now, before))
        yield median_ratio(f"A counterexample in {language}", pairs, 0.5)


def first_verdict(rig: Rig, _: Peers) -> Iterator[Figure]:
    """Each problem judges its own reference, with a comment added, from an empty cache."""
    problems = sorted(
        folder
        for folder in rig.folder("testcase_ac").glob("testcase/boj/????")
        if any(folder.glob("correct*.cpp")) and any(folder.glob("generator*.cpp"))
    )
    rigs = rig, rig.before()
    pairs = []
    for problem in random.Random(1).sample(problems, PROBLEMS):
        source = rig.new_folder() / "main.cpp"
        source.write_bytes(min(problem.glob("correct*.cpp")).read_bytes() + b"\n// new\n")
        now, before = (each.judge_cold([problem, source]).seconds for each in rigs)
        print(f"{problem.name}: {now:.1f} s, and before {before:.1f} s", file=sys.stderr)
        pairs.append((now, before))
    yield median_ratio("A testcase.ac problem's first verdict", pairs, 0.3)


def clean_clone(rig: Rig, _: Peers) -> Iterator[Figure]:
    """Once each, with the packages installed already."""

    def seconds(checkout: Path) -> float:
        clone = rig.new_folder()
        run(["git", "clone", "--quiet", checkout, clone])
        solution = "problems/maze/submissions/accepted/solution.cpp"
        command: Command = ["scripts/grader", "judge", "2178", solution, "--no-explain"]
        variables = {"XDG_CACHE_HOME": str(rig.new_folder()), "GRADER_BACKGROUND": "off"}
        return rig.stopwatch.time(["env", *command], clone, variables).seconds

    before = seconds(rig.folder("before"))
    yield ratio("A clean clone to its first verdict", seconds(ROOT), before, "before", 0.6)
