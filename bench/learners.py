"""The rows for real C++ programs, which solve all sorts of problems. Each gets the same input."""

import functools
import itertools
import random
import shutil
import statistics
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import grading
from compiling import SMALL_TESTS, cpp_solution, loop_over
from peers import Peers
from rig import Rig
from table import Figure, ratio
from timing import Command, Failure, run

INPUT = b"1\n" * 200
SAMPLE = 40
CLASS_TESTS = 10


@dataclass(frozen=True)
class Program:
    source: Path
    compile: str  # with the newer of the two standards that accepts it
    output: bytes


def program_of(rig: Rig, source: Path) -> Program | None:
    """None unless it compiles, and then ends well and prints the same each time."""
    folder = rig.new_folder()
    shutil.copy(source, folder / "main.cpp")
    for standard in ("gnu++20", "gnu++17"):
        command = f"g++ -O2 -std={standard} main.cpp -o main"
        if subprocess.run(command.split(), cwd=folder, capture_output=True).returncode != 0:
            continue
        brief: Command = ["timeout", "0.1", "prlimit", "--as=200000000", "./main"]
        try:
            outputs = {run(brief, folder, given=INPUT) for _ in range(3)}
        except Failure:
            return None
        output = outputs.pop()
        return Program(source, command, output) if not outputs and output.isascii() else None
    return None


@functools.cache
def programs(rig: Rig) -> list[Program]:
    sources = sorted(rig.folder("sources").rglob("*.cpp"))
    random.Random(1).shuffle(sources)
    with ThreadPoolExecutor(2) as pool:
        return [found for found in pool.map(functools.partial(program_of, rig), sources) if found]


def write_tests(folder: Path, count: int, output: bytes) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        (folder / f"{number}.in").write_bytes(INPUT)
        (folder / f"{number}.out").write_bytes(output)
    return folder


def new_sources(rig: Rig, peers: Peers) -> Iterator[Figure]:
    """Each is timed once, as it is seen for the first time."""
    sample = programs(rig)[:SAMPLE]
    own = rig.like_this()
    first = cpp_solution(False).save_edited(own.new_folder())
    own.judge_as_user(["maze", "--samples", first])
    ratios: dict[str, list[float]] = defaultdict(list)
    for number, program in enumerate(sample):
        folder = own.new_folder()
        source = Path(shutil.copy(program.source, folder / "main.cpp"))
        tests = write_tests(own.new_folder(), SMALL_TESTS, program.output)
        starts = {"loop": ["./main"]}
        starts |= {name: [*box(folder, []), "./main"] for name, box in peers.sandboxes.items()}
        times = {}
        for name in sorted(["grader", *starts], reverse=number % 2 == 1):
            if name == "grader":
                times[name] = own.judge_as_user([tests, source]).seconds
            else:
                script = f"{program.compile}; {loop_over(tests, starts[name])}"
                times[name] = own.stopwatch.time(["bash", "-ec", script], folder).seconds
        for name in times.keys() - {"loop"}:
            ratios[name].append(times[name] / times["loop"])
    ours = ratios.pop("grader")
    work = f"A new real C++ source, {SMALL_TESTS} tests"
    basis = f"{len(ours)} of the {len(programs(rig))} that can be used"
    picks: list[tuple[str, Callable[[list[float]], float], float]] = [
        ("median", statistics.median, 0.35),
        ("slowest", max, 1.05),
    ]
    for name, pick, target in picks:
        others = {peer: pick(values) for peer, values in ratios.items()}
        yield Figure(f"{work}, {name}", pick(ours), "× the loop", target, None, others, basis)


def whole_class(rig: Rig, _: Peers) -> Iterator[Figure]:
    """The checker accepts any output, and the loop compares with none."""
    problem = rig.new_folder() / "anything"
    tests = write_tests(problem / "tests", CLASS_TESTS, b"")
    (problem / "problem.yaml").write_text("title: Anything\nchecker: check.c\n")
    (problem / "check.c").write_text("int main(void) { return 42; }\n")
    folder = rig.new_folder()
    script = ""
    chosen = itertools.islice(itertools.cycle(programs(rig)), grading.STUDENTS)
    for number, program in enumerate(chosen):
        (folder / f"s{number}").mkdir()
        text = program.source.read_bytes() + f"\n// edit {number}\n".encode()
        (folder / f"s{number}" / "main.cpp").write_bytes(text)
        script += program.compile.replace("main.cpp", f"{folder}/s{number}/main.cpp")
        script += f"; {loop_over(tests, ['./main'], '! cmp -s')}\n"
    (tests.parent.parent / "loop.sh").write_text(script + "true\n")
    graded = grading.grade(rig, problem, folder)
    loop = rig.stopwatch.time(["bash", "-e", "loop.sh"], tests.parent.parent)
    work = f"`grade` on {grading.STUDENTS} real C++ sources"
    yield ratio(work, graded.seconds, loop.seconds, "the loop", 0.18)
