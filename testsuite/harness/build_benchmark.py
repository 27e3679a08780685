"""Times builds: a small program beside one in C, rebuilds after edits, and ever larger programs."""

import os
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

from harness.benchmark import Command, clang_of, start_seconds
from harness.case import expect_text
from harness.growth import SHAPES, Shape
from harness.large_project import INLINED_EDIT, write_project
from harness.process import run

HELLO_IN_C = '#include <stdio.h>\nint main(void) { puts("hello"); return 0; }\n'
BIGNUM = "(export main)\n(def (main . words) (displayln (expt 7 (+ 100 (length words)))))\n"
PROJECT_LINES = 10_000
BUILD_SCRIPT = """(import :std/build-script) (defbuild-script '((exe: "main")))"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_mb: float
    units: int  # that were compiled


class Workplace:
    """A folder with a cache of its own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.cache = folder / "cache"
        self.env = os.environ | {"XDG_CACHE_HOME": str(self.cache)}
        folder.mkdir()

    def measure(self, *command: str | Path) -> Cost:
        before = set(self.cache.glob("*/*.o"))
        start = time.monotonic()
        outcome = run(*command, cwd=self.folder, env=self.env).expect_status()
        seconds = time.monotonic() - start
        units = len(set(self.cache.glob("*/*.o")) - before)
        return Cost(seconds, outcome.cpu_seconds, outcome.peak_mb, units)

    def best_first_build(self, command: Command, repeats: int) -> Cost:
        costs = []
        for _ in range(repeats):
            shutil.rmtree(self.cache, ignore_errors=True)
            costs.append(self.measure(*command))
        return min(costs, key=lambda cost: cost.seconds)


def print_cells(name: str, *cells: str) -> None:
    print(f"{name:<32}" + "".join(f"{cell:>11}" for cell in cells), flush=True)


def quiet_start_seconds(command: Command, env: dict[str, str]) -> float:
    screen = os.dup(1)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 1)
        return start_seconds(command, env)
    finally:
        os.dup2(screen, 1)
        os.close(screen)


def print_small_program(jird: Path, folder: Path, repeats: int) -> None:
    place = Workplace(folder / "small")
    (place.folder / "hello.c").write_text(HELLO_IN_C)
    source = place.folder / "bignum.ss"
    source.write_text(BIGNUM)
    hello, bignum = place.folder / "hello", place.folder / "bignum"
    compiler = clang_of(jird.parent.parent)
    clang: Command = [compiler, "--driver-mode=gcc", "-O2", "hello.c", "-o", hello]
    theirs = place.best_first_build(clang, repeats)
    ours = place.best_first_build([jird, "build", source], repeats)
    expect_text(run(bignum).expect_status().stdout, f"{7**100}\n")

    def compare(name: str, seconds: float, in_c: float, goal: str) -> None:
        print_cells(name, f"{seconds * 1000:.2f}", f"{in_c * 1000:.2f}",
                    f"{seconds / in_c:.1f}", goal)

    print_cells("A program that prints a bignum", "ms", "ms in C", "ratio", "at most")
    compare("build", ours.seconds, theirs.seconds, "6")
    compare("build, CPU time", ours.cpu_seconds, theirs.cpu_seconds, "")
    start_in_c = quiet_start_seconds([hello], place.env)
    starts: list[tuple[str, Command, str]] = [
        ("start", [bignum], "3"),
        ("start, interpreted", [jird, "run", "--interpret", source], "25"),
        ("start, by a second `jird run`", [jird, "run", source], ""),
    ]
    for name, command, goal in starts:
        compare(name, quiet_start_seconds(command, place.env), start_in_c, goal)
    run("strip", bignum).expect_status()
    print(f"Stripped, it has {bignum.stat().st_size // 1024} KB, of at most 600.")


def print_rebuilds(folder: Path, command: Command, program: str) -> None:
    name = f"{Path(command[0]).name} {command[1]}"
    place = Workplace(folder / name)
    place.env["GERBIL_PATH"] = str(place.folder / ".gerbil")
    edits = write_project(place.folder, PROJECT_LINES)
    (place.folder / "gerbil.pkg").write_text("(package: large)")
    (place.folder / "build.ss").write_text(BUILD_SCRIPT)
    full = place.measure(*command)

    def show(name: str, cost: Cost) -> None:
        run(place.folder / program).expect_status()
        print_cells(name, f"{cost.seconds:.2f}", f"{cost.seconds / full.seconds:.1%}",
                    f"{cost.cpu_seconds:.2f}", f"{cost.cpu_seconds / full.cpu_seconds:.1%}",
                    str(cost.units))

    print_cells(f"{PROJECT_LINES:,} lines, {name}", "seconds", "share", "CPU", "share", "units")
    show("the first build", full)
    show("no edit", place.measure(*command))
    for edit in (*edits, INLINED_EDIT):
        edit.apply(place.folder)
        show(edit.name, place.measure(*command))


def cost_of_shape(jird: Path, folder: Path, shape: Shape, count: int) -> Cost:
    place = Workplace(folder / f"{shape.name} {count}")
    shape.write_in(place.folder, count)
    return place.measure(jird, "build", "main.ss")


def print_growth(jird: Path, folder: Path) -> None:
    print_cells("Ten times as many", "from", "CPU", "then", "ratio", "memory")
    for shape in SHAPES:
        small, large = (cost_of_shape(jird, folder, shape, shape.count * n) for n in (1, 10))
        print_cells(shape.name, str(shape.count), f"{small.cpu_seconds:.2f}",
                    f"{large.cpu_seconds:.2f}", f"{large.cpu_seconds / small.cpu_seconds:.1f}",
                    f"{large.peak_mb / small.peak_mb:.1f}")


def print_build_costs(jird: Path, folder: Path, repeats: int) -> None:
    print_small_program(jird, folder, repeats)
    print()
    print_rebuilds(folder, [jird, "build", "main.ss"], "main")
    print()
    print_rebuilds(folder, [jird.with_name("gerbil"), "build"], ".gerbil/bin/main")
    print()
    print_growth(jird, folder)
