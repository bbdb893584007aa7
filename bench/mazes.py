"""Folders of maze tests for a shell loop."""

import functools
from pathlib import Path

from rig import ROOT, Rig
from timing import run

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


def bundled_inputs(rig: Rig) -> list[bytes]:
    """maze's own tests, in judging order."""
    folder = rig.new_folder()
    rig.ask("generate", "maze", "--out", folder)
    return [file.read_bytes() for file in sorted(folder.glob("*.in"))]
