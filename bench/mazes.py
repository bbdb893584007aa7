"""Folders of maze tests, made without the grader so that a shell loop can use them."""

import functools
import re
import textwrap
from pathlib import Path

from rig import ROOT, Rig
from timing import Failure, run

PROBLEM = ROOT / "problems" / "maze"


@functools.cache
def tool(rig: Rig, folder: str) -> Path:
    """maze's program from `generators` or `reference`, compiled."""
    program = rig.new_folder() / "maze"
    run(["g++", "-O1", "-std=gnu++20", "-I.", "maze.cpp", "-o", program], ROOT / folder)
    return program


def generate(rig: Rig, arguments: str) -> bytes:
    return run([tool(rig, "generators"), *arguments.split()])


def write_tests(rig: Rig, inputs: list[bytes]) -> Path:
    """A new folder of 1.in, 1.out and so on, answered by the reference."""
    folder = rig.new_folder()
    for number, given in enumerate(inputs, 1):
        (folder / f"{number}.in").write_bytes(given)
        (folder / f"{number}.out").write_bytes(run([tool(rig, "reference")], given=given))
    return folder


def small_inputs(rig: Rig, count: int) -> list[bytes]:
    return [generate(rig, f"shape=braided rows=11 cols=11 seed={n + 1}") for n in range(count)]


def sample_inputs() -> list[bytes]:
    return [file.read_bytes() for file in sorted(PROBLEM.glob("samples/*.in"))]


def listed_inputs(rig: Rig) -> dict[str, bytes]:
    """The tests in problem.yaml, by name. This reads only as much of YAML as that file uses."""
    inputs = {}
    text = (PROBLEM / "problem.yaml").read_text(encoding="utf-8")
    for name, body in re.findall(r"^  - name: (\S+)\n((?:    .*\n)+)", text, re.MULTILINE):
        literal = re.search(r"input: \|\n((?:      .*\n)+)", body)
        command = re.search(r"generate: maze (.*)", body)
        count = re.search(r"count: (\d+)", body)
        if literal:
            inputs[name] = textwrap.dedent(literal[1]).encode()
        elif command:
            for seed in range(1, int(count[1]) + 1 if count else 2):
                arguments = command[1].replace("{seed}", str(seed))
                inputs[f"{name}-{seed}" if count else name] = generate(rig, arguments)
        else:
            raise Failure(f"cannot make maze's test {name}")
    return inputs
