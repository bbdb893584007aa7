"""Measures the grader against its speed targets and prints a Markdown table.

A missed target is a figure, not a failure. The exit status is 1 only if something could not be
measured or gave a wrong answer.
"""

import argparse
import json
import os
import platform
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import cluster
import before
import comparing
import compiling
import exam
import executing
import explaining
import grading
import learners
import likeness
import scaling
import serving
import unit_tests
from peers import Peers, find_peers
from rig import ROOT, Rig
from table import Figure, print_table
from timing import Failure, Skipped, run

ROWS: dict[str, Callable[[Rig, Peers], Iterator[Figure]]] = {
    "real": learners.new_sources,
    "real-class": learners.whole_class,
    "bits": compiling.all_headers,
    "preamble": compiling.after_preamble,
    "cpp17": compiling.older_standard,
    "java": compiling.java,
    "kotlin": compiling.kotlin,
    "csharp": compiling.csharp,
    "go": compiling.go,
    "counterexample": before.counterexamples,
    "testcase-ac": before.first_verdict,
    "clone": before.clean_clone,
    "further": scaling.further_test,
    "compare": comparing.large_output,
    "unchanged": compiling.unchanged,
    "tenfold": scaling.tenfold,
    "unit-tests": unit_tests.each_framework,
    "explain": explaining.on_own_machine,
    "explain-class": explaining.in_a_class,
    "class": grading.against_loop,
    "class-memory": grading.memory,
    "similar": likeness.accuracy,
    "similar-speed": likeness.thousand,
    "execution": executing.against_run,
    "server": serving.under_load,
    "workers": cluster.two_against_one,
    "dispatch": cluster.dispatch,
    "exam": exam.large_class,
}
FOLDERS = {
    "before": "another checkout to compare with, in which scripts/bench has run",
    "sources": "holds real C++ programs",
    "testcase_ac": "a clone of testcase.ac",
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)}; by default all")
    parser.add_argument("--rounds", type=int, default=7, help="runs behind each median (7)")
    for flag, words in FOLDERS.items():
        parser.add_argument("--" + flag.replace("_", "-"), metavar="FOLDER", help=words)
    arguments = parser.parse_args()
    for row in arguments.rows:
        if row not in ROWS:
            parser.error(f"unknown row {row}; choose from {', '.join(ROWS)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    return arguments


def conditions(rig: Rig) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    compiler = run(["g++", "-dumpfullversion"]).decode().strip()
    report = rig.ask("judge", scaling.trivial_tests(rig, 1), scaling.SOURCE, "--format", "json")
    return (
        f"{len(os.sched_getaffinity(0))} processors ({model[1] if model else platform.machine()}), "
        f"Linux {platform.release()}, g++ {compiler}, sandbox `{json.loads(report)['sandbox']}`, "
        f"medians of {rig.rounds}."
    )


def figures_of(row: str, rig: Rig, peers: Peers) -> Iterator[Figure]:
    try:
        yield from ROWS[row](rig, peers)
    except Skipped as lack:
        print(f"Skipped {row}: {lack}.", file=sys.stderr)


def measure(rig: Rig, rows: list[str]) -> None:
    print("Warming a private cache.", file=sys.stderr)
    rig.warm_cache()
    with find_peers(rig.new_folder()) as peers:
        print(conditions(rig), *peers.notes, sep="\n", end="\n\n")
        print_table(figure for row in rows for figure in figures_of(row, rig, peers))


def main() -> int:
    arguments = parse_arguments()
    try:
        with tempfile.TemporaryDirectory(prefix="grader-bench-") as scratch:
            named = {flag: getattr(arguments, flag) for flag in FOLDERS}
            given = {flag: path and Path(path).resolve() for flag, path in named.items()}
            rig = Rig(ROOT / "build", Path(scratch), arguments.rounds, given)
            measure(rig, arguments.rows or list(ROWS))
    except (Failure, OSError) as failure:
        print(f"bench: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
