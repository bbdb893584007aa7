"""How well, and how fast, `grader similar` finds disguised copies of the programs in solutions/."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

from disguise_syntax import CPP, JAVA
from disguises import LEVELS, disguise
from peers import Peers
from rig import ROOT, Rig
from table import Figure, ratio
from timing import Case, Command, Failure

SOLUTIONS = ROOT / "bench" / "solutions"
CLASSES = 10
COPIES_A_LEVEL = 3
Pair = frozenset[str]


@dataclass(frozen=True)
class Program:
    language: str
    source: str

    def disguised(self, level: int, random: Random) -> "Program":
        return Program(self.language, disguise(self.source, self.language, level, random))


def solutions() -> list[Program]:
    files = sorted(SOLUTIONS.glob("[0-9]*.*"))
    return [Program(file.suffix, file.read_text(encoding="utf-8")) for file in files]


def hand_in(folder: Path, programs: list[Program], random: Random) -> list[str]:
    """Returns each program's student. Neither names nor the order of writing betray a copy."""
    digits = len(str(len(programs)))
    students = [f"s{number + 1:0{digits}}" for number in range(len(programs))]
    random.shuffle(students)
    for student, program in sorted(dict(zip(students, programs)).items()):
        name = ("Main" if program.language == JAVA else "main") + program.language
        (folder / student).mkdir()
        (folder / student / name).write_text(program.source, encoding="utf-8")
    return students


def make_class(folder: Path, random: Random) -> dict[Pair, int]:
    """Returns the level of each copied pair. No solution is copied twice, so there is no other."""
    originals = solutions()
    levels = list(LEVELS) * COPIES_A_LEVEL
    chosen = random.sample(range(len(originals)), len(levels))
    copies = [originals[index].disguised(level, random) for index, level in zip(chosen, levels)]
    students = hand_in(folder, originals + copies, random)
    return {
        frozenset((students[index], copier)): level
        for index, copier, level in zip(chosen, students[len(originals):], levels)
    }


def ranked(rig: Rig, folder: Path, *flags: str) -> list[Pair]:
    report = rig.ask("similar", "maze", folder, "--format", "json", "--top", "100000", *flags)
    return [frozenset((pair["a"]["id"], pair["b"]["id"])) for pair in json.loads(report)["pairs"]]


def share(work: str, outcomes: list[bool]) -> Figure:
    hits = outcomes.count(True)
    return Figure(work, 100 * hits / max(len(outcomes), 1), "%", basis=f"{hits} of {len(outcomes)}")


def accuracy(rig: Rig, _: Peers) -> Iterator[Figure]:
    """Every class has the same solutions, so one false pair can count once in each."""
    listed: list[bool] = []
    leading: list[bool] = []
    found: dict[int, list[bool]] = {level: [] for level in LEVELS}
    for seed in range(CLASSES):
        folder = rig.new_folder()
        copied = make_class(folder, Random(seed))
        pairs = ranked(rig, folder)
        listed += [pair in copied for pair in pairs]
        for pair, level in copied.items():
            found[level].append(pair in pairs)
        first = ranked(rig, folder, "--min", "0")[:len(copied)]
        leading += [pair in first for pair in copied]
    yield share("Listed pairs that are copies (precision)", listed)
    yield share("Copies that are listed (recall)", [hit for each in found.values() for hit in each])
    for level, name in LEVELS.items():
        yield share(f"Recall at level {level} ({name})", found[level])
    yield share(f"Copies among the first {COPIES_A_LEVEL * len(LEVELS)} pairs", leading)


def crowd(size: int) -> list[Program]:
    """Distinct copies at the highest level, of each C++ solution in turn."""
    originals = [program for program in solutions() if program.language == CPP]
    copies: dict[Program, None] = {}
    seeds = count()
    while len(copies) < size:
        seed = next(seeds)
        copies[originals[seed % len(originals)].disguised(max(LEVELS), Random(seed))] = None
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
