"""The rows that set the grader against a shell loop which compiles, runs and compares."""

import itertools
import re
import shlex
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import mazes
from peers import Peers
from rig import PROGRAMS, Rig
from table import Figure, ratio
from timing import Case, Sample

SMALL_TESTS = 50
EDITS = itertools.count()


@dataclass(frozen=True)
class Solution:
    file: str
    text: str
    compile: str
    run: list[str]
    needs: list[str]  # paths that a sandbox must show besides the system's libraries

    def save_edited(self, folder: Path) -> Path:
        """Saves bytes that no cache has seen."""
        (folder / self.file).write_text(f"{self.text}// edit {next(EDITS)}\n")
        return folder / self.file


def cpp_solution(all_headers: bool) -> Solution:
    text = (PROGRAMS / "maze.cpp").read_text()
    if all_headers:
        text = re.sub(r"(#include <\w+>\n)+", "#include <bits/stdc++.h>\n", text)
    return Solution("main.cpp", text, "g++ -O2 -std=gnu++20 main.cpp -o main", ["./main"], [])


def java_solution() -> Solution:
    text = (mazes.PROBLEM / "submissions" / "accepted" / "Main.java").read_text()
    java = Path(shutil.which("javac") or "javac").resolve().with_name("java")
    needs = ["/etc"] if java.is_relative_to("/usr") else ["/etc", str(java.parent.parent)]
    return Solution("Main.java", text, "javac Main.java", [str(java), "Main"], needs)


def loop_over(tests: Path, command: list[str], compare: str = "cmp") -> str:
    return (
        f"for input in {shlex.quote(str(tests))}/*.in; do "
        f'{shlex.join(command)} <"$input" >output; {compare} output "${{input%.in}}.out"; done'
    )


def time_script(rig: Rig, solution: Solution, folder: Path, testing: str) -> Sample:
    """Compiles outside any sandbox, then tests. The script fails with its first command to fail."""
    solution.save_edited(folder)
    return rig.stopwatch.time(["bash", "-ec", f"{solution.compile}; {testing}"], folder)


def rivals(rig: Rig, peers: Peers, solution: Solution, tests: Path) -> dict[str, Case]:
    """The shell loop, named "loop", and each peer."""
    folder = rig.new_folder()
    scripts = {"loop": loop_over(tests, solution.run)}
    for name, confine in peers.sandboxes.items():
        scripts[name] = loop_over(tests, confine(folder, solution.needs) + solution.run)
    if peers.has_oj:
        scripts["oj"] = shlex.join(["oj", "test", "-c", shlex.join(solution.run), "-d", str(tests)])
    return {
        name: partial(time_script, rig, solution, folder, script)
        for name, script in scripts.items()
    }


def against_loop(
    rig: Rig,
    work: str,
    target: float | None,
    arguments: Callable[[], list[str | Path]],
    others: dict[str, Case],
) -> Figure:
    cases: dict[str, Case] = {
        "warm": lambda: rig.judge(arguments()),
        "cold": lambda: rig.judge_cold(arguments()),
    }
    times = {name: sample.seconds for name, sample in rig.medians(cases | others).items()}
    warm, cold, loop = times.pop("warm"), times.pop("cold"), times.pop("loop")
    return ratio(work, warm, loop, "the loop", target, cold, times)


def new_source(rig: Rig, peers: Peers, work: str, target: float, solution: Solution) -> Figure:
    tests = mazes.write_tests(rig, mazes.small_inputs(rig, SMALL_TESTS))
    folder = rig.new_folder()

    def arguments() -> list[str | Path]:
        return [tests, solution.save_edited(folder)]

    rig.require_accepted(arguments(), SMALL_TESTS)
    work = f"{work}, {SMALL_TESTS} small tests"
    return against_loop(rig, work, target, arguments, rivals(rig, peers, solution, tests))


def all_headers(rig: Rig, peers: Peers) -> Iterator[Figure]:
    yield new_source(rig, peers, "New C++ source with `bits/stdc++.h`", 0.35, cpp_solution(True))


def named_headers(rig: Rig, peers: Peers) -> Iterator[Figure]:
    yield new_source(rig, peers, "New C++ source with four headers", 0.7, cpp_solution(False))


def java(rig: Rig, peers: Peers) -> Iterator[Figure]:
    yield new_source(rig, peers, "New Java source", 0.65, java_solution())


def unchanged(rig: Rig, peers: Peers) -> Iterator[Figure]:
    inputs = mazes.bundled_inputs(rig)
    solution = cpp_solution(True)
    arguments: list[str | Path] = ["maze", solution.save_edited(rig.new_folder())]
    rig.require_accepted(arguments, len(inputs))
    others = rivals(rig, peers, solution, mazes.write_tests(rig, inputs))
    work = f"An unchanged file with `bits/stdc++.h` again, on `maze`'s {len(inputs)} tests"
    yield against_loop(rig, work, 0.05, lambda: arguments, others)
