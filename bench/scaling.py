"""The rows about how the cost grows with the number of tests, on a trivial static program."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from peers import Peers
from rig import PROGRAMS, Rig
from table import Figure, digits, ratio
from timing import Case, Failure, run

SOURCE = PROGRAMS / "trivial.c"
ANSWER = b"1\n"
FLAT = 1.25  # the growth in memory that still counts as none


def trivial_tests(rig: Rig, count: int) -> Path:
    folder = rig.new_folder()
    for number in range(1, count + 1):
        (folder / f"{number}.in").write_text(f"{number}\n")
        (folder / f"{number}.out").write_bytes(ANSWER)
    return folder


def judging(rig: Rig, tests: Path, count: int) -> Case:
    arguments: list[str | Path] = [tests, SOURCE, "--jobs", "1"]
    rig.require_accepted(arguments, count)
    return partial(rig.judge, arguments)


def further_test(rig: Rig, peers: Peers) -> Iterator[Figure]:
    """The slope between two counts leaves out whatever is paid only once."""
    few, many = 50, 550
    folder = rig.new_folder()
    run(["gcc", "-O2", "-static", SOURCE, "-o", "main"], folder)
    prefixes: dict[str, list[str]] = {"spawn": []}
    prefixes |= {name: confine(folder, []) for name, confine in peers.sandboxes.items()}
    cases: dict[str, Case] = {}
    for count in few, many:
        tests = trivial_tests(rig, count)
        cases[f"grader {count}"] = judging(rig, tests, count)
        for name, prefix in prefixes.items():
            cases[f"{name} {count}"] = partial(
                rig.stopwatch.time, [*prefix, "./main"], folder, count=count, prints=ANSWER
            )
        if peers.has_oj:
            command = ["oj", "test", "-c", "./main", "-d", str(tests)]
            cases[f"oj {count}"] = partial(rig.stopwatch.time, command, folder)
    times = rig.medians(cases)
    slopes = {
        name: (times[f"{name} {many}"].seconds - times[f"{name} {few}"].seconds) / (many - few)
        for name in (case.split()[0] for case in cases)
    }
    if min(slopes.values()) <= 0:
        raise Failure("more tests took no more time: the machine is too busy to measure")
    grader, spawn = slopes.pop("grader"), slopes.pop("spawn")
    work = "Each further test, one job"
    yield ratio(work, grader, spawn, "a bare spawn", 2.5, peers=slopes)
    if "bubblewrap" in slopes:
        yield ratio(work, grader, slopes["bubblewrap"], "bubblewrap", 0.3)


def tenfold(rig: Rig, _: Peers) -> Iterator[Figure]:
    counts = {"few": 500, "many": 5000}
    times = rig.medians(
        {name: judging(rig, trivial_tests(rig, count), count) for name, count in counts.items()}
    )
    few, many = times["few"], times["many"]
    work = f"{counts['many']} tests against {counts['few']}"
    yield ratio(work, many.seconds, few.seconds, "the time", 11)
    basis = f"{digits(many.peak_mib)} MiB / {digits(few.peak_mib)} MiB"
    yield Figure(work, many.peak_mib / few.peak_mib, "× the memory", FLAT, basis=basis)
