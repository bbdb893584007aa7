"""The rows that set the grader against a shell loop which compiles, runs and compares."""

import itertools
import os
import re
import shlex
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import mazes
from peers import Peers
from rig import PROGRAMS, Rig
from table import Figure, ratio
from timing import Case, Sample, Skipped, run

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
        edit = f"{os.getpid()}{next(EDITS)}"
        (folder / self.file).write_text(f"{self.text}// edit EDIT\n".replace("EDIT", edit))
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
    """After one use of an empty cache."""
    tests = mazes.write_tests(rig, mazes.small_inputs(rig, SMALL_TESTS))
    folder = rig.new_folder()

    def arguments() -> list[str | Path]:
        return [tests, solution.save_edited(folder)]

    own = rig.like_this()
    own.judge_as_user(arguments())
    own.require_accepted([*arguments(), "--no-explain"], SMALL_TESTS)
    work = f"{work}, {SMALL_TESTS} small tests"
    return against_loop(own, work, target, arguments, rivals(own, peers, solution, tests))


def all_headers(rig: Rig, peers: Peers) -> Iterator[Figure]:
    yield new_source(rig, peers, "New C++ source with `bits/stdc++.h`", 0.35, cpp_solution(True))


def after_preamble(rig: Rig, _: Peers) -> Iterator[Figure]:
    plain = cpp_solution(True)
    for name, lines in [
        ("a macro", "#define _CRT_SECURE_NO_WARNINGS\n"),
        ("pragmas", '#pragma GCC optimize("O3")\n#pragma GCC optimize("unroll-loops")\n'),
    ]:
        solution = replace(plain, text=lines + plain.text)
        yield new_source(rig, Peers(), f"`bits/stdc++.h` after {name}", 0.35, solution)


def older_standard(rig: Rig, _: Peers) -> Iterator[Figure]:
    plain = cpp_solution(False)
    command = plain.compile.replace("gnu++20", "gnu++17")
    solution = replace(plain, text=plain.text + "int requires;\n", compile=command)
    yield new_source(rig, Peers(), "New C++ source that needs C++17", 1.05, solution)


def java(rig: Rig, peers: Peers) -> Iterator[Figure]:
    yield new_source(rig, peers, "New Java source", 0.45, java_solution())


def installed(command: str) -> Path:
    found = shutil.which(command)
    if found is None:
        raise Skipped(f"{command} is not on PATH")
    return Path(found).resolve()


def kotlin(rig: Rig, _: Peers) -> Iterator[Figure]:
    library = next(installed("kotlinc").parent.parent.rglob("kotlin-stdlib.jar"))
    start = ["java", "-cp", f"out:{library}", "MainKt"]
    text = (PROGRAMS / "maze.kt").read_text()
    solution = Solution("Main.kt", text, "kotlinc Main.kt -d out", start, [])
    yield new_source(rig, Peers(), "New Kotlin source", 0.6, solution)


def csharp(rig: Rig, _: Peers) -> Iterator[Figure]:
    """The loop calls the compiler itself, which is much quicker than `dotnet build`."""
    home = installed("dotnet").parent
    compiler = max(home.glob("sdk/*/Roslyn/bincore/csc.dll"))
    references = max(home.glob("packs/Microsoft.NETCore.App.Ref/*/ref/net*")).glob("*.dll")
    words = ["dotnet", "exec", str(compiler), "-nologo", "-optimize", "-out:main.dll", "main.cs"]
    command = shlex.join([*words, *(f"-r:{file}" for file in references)])
    settings = str(compiler.with_name("csc.runtimeconfig.json"))
    start = ["dotnet", "exec", "--runtimeconfig", settings, "main.dll"]
    solution = Solution("main.cs", (PROGRAMS / "maze.cs").read_text(), command, start, [])
    yield new_source(rig, Peers(), "New C# source", 0.6, solution)


def go(rig: Rig, _: Peers) -> Iterator[Figure]:
    """Go would skip the linking if only a comment were new, so a constant is too."""
    run([installed("go"), "version"])
    text = (PROGRAMS / "maze.go").read_text()
    solution = Solution("main.go", text, "go build -o main main.go", ["./main"], [])
    yield new_source(rig, Peers(), "New Go source", 0.6, solution)


def unchanged(rig: Rig, peers: Peers) -> Iterator[Figure]:
    inputs = mazes.bundled_inputs(rig)
    solution = cpp_solution(True)
    arguments: list[str | Path] = ["maze", solution.save_edited(rig.new_folder())]
    rig.require_accepted(arguments, len(inputs))
    others = rivals(rig, peers, solution, mazes.write_tests(rig, inputs))
    work = f"An unchanged file with `bits/stdc++.h` again, on `maze`'s {len(inputs)} tests"
    yield against_loop(rig, work, 0.05, lambda: arguments, others)
