"""How well, and how fast, `grader similar` finds copies."""

import json
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

import grading
from disguises import disguise
from peers import Peers
from rig import Rig
from table import Figure, ratio
from timing import Case, Command, Failure

COPIES_A_CLASS = 3
Pair = frozenset[int]


@dataclass(frozen=True)
class Program:
    file_name: str
    source: str


def hand_in(folder: Path, programs: list[Program], random: Random) -> list[str]:
    """Returns each program's student. Neither names nor the order of writing betray a copy."""
    digits = len(str(len(programs)))
    students = [f"s{number + 1:0{digits}}" for number in range(len(programs))]
    random.shuffle(students)
    for student, program in sorted(dict(zip(students, programs)).items()):
        (folder / student).mkdir()
        (folder / student / program.file_name).write_text(program.source, encoding="utf-8")
    return students


def scores_in(rig: Rig, programs: list[Program], *flags: str) -> dict[Pair, float]:
    """By the positions of the two programs."""
    folder = rig.new_folder()
    students = hand_in(folder, programs, Random(len(programs)))
    report = rig.ask("similar", folder, "--format", "json", "--top", "100000", *flags)
    return {
        frozenset(students.index(pair[side]["id"]) for side in "ab"): pair["score"]
        for pair in json.loads(report)["pairs"]
    }


def share(work: str, outcomes: list[bool]) -> Figure:
    hits = outcomes.count(True)
    return Figure(work, 100 * hits / max(len(outcomes), 1), "%", basis=f"{hits} of {len(outcomes)}")


def java_in(folder: Path) -> Program:
    return Program("Main.java", next(folder.glob("*.java")).read_text(encoding="latin-1"))


def accuracy(rig: Rig, _: Peers) -> Iterator[Figure]:
    """On IR-Plag's first three cases, by the method in docs/similarity.md."""
    if "IR_PLAG" not in os.environ:
        print("Left out: set IR_PLAG to the folder IR-Plag-Dataset.", file=sys.stderr)
        return
    found: dict[int, list[bool]] = {level: [] for level in range(1, 7)}
    with_original: list[bool] = []
    with_anyone: list[bool] = []
    copied: list[float] = []
    independent: list[float] = []
    for case in sorted(Path(os.environ["IR_PLAG"]).glob("case-0[123]")):
        honest = [java_in(case / "original")]
        honest += [java_in(one) for one in sorted(case.glob("non-plagiarized/*"))[:14]]
        copies = sorted(case.glob("plagiarized/L*/*"))
        Random(1).shuffle(copies)
        for start in range(0, len(copies), COPIES_A_CLASS):
            dealt = copies[start:start + COPIES_A_CLASS]
            programs = honest + [java_in(one) for one in dealt]
            listed, scores = scores_in(rig, programs), scores_in(rig, programs, "--min", "0")
            for position, copy in enumerate(dealt, len(honest)):
                found[int(copy.parent.name[1])].append(frozenset((0, position)) in listed)
                copied.append(scores.get(frozenset((0, position)), 0))
            for position in range(1, len(honest)):
                with_original.append(frozenset((0, position)) in listed)
                with_anyone.append(any(position in pair for pair in listed))
                independent.append(scores.get(frozenset((0, position)), 0))
    yield share("Copies of levels 1 and 2 that are listed", found[1] + found[2])
    for level in range(3, 7):
        yield share(f"Copies of level {level} that are listed", found[level])
    yield share("Independent solutions listed with the original", with_original)
    yield share("Independent solutions listed with anyone", with_anyone)
    wins = sum((one > other) + (one == other) / 2 for one in copied for other in independent)
    yield Figure("ROC AUC", 100 * wins / len(copied) / len(independent), "%")


def crowd(size: int) -> list[Program]:
    """Distinct disguised copies, of each solution in turn."""
    originals = grading.solutions(whole_library=False)
    copies: dict[Program, None] = {}
    seeds = count()
    while len(copies) < size:
        seed = next(seeds)
        source = disguise(originals[seed % len(originals)], Random(seed))
        copies[Program("main.cpp", source)] = None
    return list(copies)


def ranking(rig: Rig, size: int) -> Case:
    folder, home = rig.new_folder(), rig.new_folder()
    hand_in(folder, crowd(size), Random(size))
    arguments: Command = ["similar", "maze", folder, "--format", "json"]
    if not json.loads(rig.ask(*arguments))["pairs"]:
        raise Failure(f"no similar pair was found among {size} copies")
    environment = {"XDG_CACHE_HOME": str(home / "cache"), "XDG_CONFIG_HOME": str(home / "config")}
    return partial(rig.stopwatch.time, [rig.grader, *arguments], rig.scratch, environment)


def thousand(rig: Rig, _: Peers) -> Iterator[Figure]:
    sizes = {"few": 100, "many": 1000}
    times = rig.medians({name: ranking(rig, size) for name, size in sizes.items()})
    work = f"Likeness of {sizes['many']} submissions against {sizes['few']}"
    yield ratio(work, times["many"].seconds, times["few"].seconds, "the time")
