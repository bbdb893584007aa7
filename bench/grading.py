"""The rows for `grader grade`: a whole class against a shell loop, and its memory."""

import json
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import mazes
from compiling import EDITS, loop_over
from peers import Peers
from rig import ROOT, Rig
from table import Figure, ratio
from timing import Failure, Sample

STUDENTS = 300


def write_class(rig: Rig, sources: list[str], students: int) -> Path:
    """Each student's file has bytes that no cache has seen."""
    folder = rig.new_folder()
    for number in range(students):
        text = sources[number % len(sources)]
        (folder / f"s{number}").mkdir()
        (folder / f"s{number}" / "main.cpp").write_text(f"{text}// edit {next(EDITS)}\n")
    return folder


def solutions(whole_library: bool) -> list[str]:
    own = [file.read_text() for file in sorted((ROOT / "bench" / "solutions").glob("*.cpp"))]
    includes = re.compile(r"(#include ?<[\w./+]+>\n)+")
    whole = [includes.sub("#include <bits/stdc++.h>\n", text) for text in own]
    return whole if whole_library else own


def grade(rig: Rig, problem: str | Path, folder: Path, warm: bool = False) -> Sample:
    """Unless `warm`, the time includes making the tests and precompiling headers."""
    out = rig.new_folder()
    sample = (rig.time_warm if warm else rig.time_cold)(["grade", problem, folder, "--out", out])
    students = json.loads((out / "results.json").read_text())["students"]
    totals = [student["total"] for student in students]
    if totals != [100] * len(list(folder.iterdir())):
        raise Failure(f"only {totals.count(100)} of the class in {folder} were accepted")
    shutil.rmtree(out)
    return sample


def against_loop(rig: Rig, peers: Peers) -> Iterator[Figure]:
    """One run of each, since the loop takes minutes."""
    tests = mazes.write_tests(rig, mazes.bundled_inputs(rig))
    script = (
        'for source in "$0"/*/main.cpp; do g++ -O2 -std=gnu++20 -w "$source" -o main; '
        f"{loop_over(tests, ['./main'], 'diff -bB')}; done"
    )
    for work, whole in [("with `bits/stdc++.h`", True), ("each with its own headers", False)]:
        folder = write_class(rig, solutions(whole), STUDENTS)
        graded = grade(rig, "maze", folder)
        loop = rig.stopwatch.time(["bash", "-ec", script, folder], rig.new_folder())
        row = f"{STUDENTS} C++ submissions {work}"
        yield ratio(row, graded.seconds, loop.seconds, "the loop", 0.25)


def memory(rig: Rig, peers: Peers) -> Iterator[Figure]:
    """The grader's own process: a compiler's peak would hide it."""
    peaks = []
    for students in (STUDENTS, 10 * STUDENTS):
        folder = write_class(rig, ['#include <cstdio>\nint main() { std::puts("0"); }\n'], students)
        peaks.append(rig.own_peak_mib(["grade", "maze", folder, "--out", rig.new_folder()]))
    yield Figure(
        f"Memory for {10 * STUDENTS:,} submissions",
        peaks[1] / peaks[0],
        f"× that for {STUDENTS}",
        basis=f"{peaks[1]:.1f} MiB / {peaks[0]:.1f} MiB",
    )
