"""Builds and times a program with jird and with Chez Scheme, and prints the comparison."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, mean

from harness.case import ROOT, TESTSUITE
from harness.process import Failure, Outcome, run

CHEZ_LAYER = TESTSUITE / "bench" / "chez"
SHORTEST_SECONDS = 0.001  # keeps a ratio finite when a run is lost in the start-up
STARTS = 100

Command = list[str | Path]


@dataclass(frozen=True)
class Measure:
    seconds: float  # of CPU, which other load on the machine disturbs less than elapsed time
    peak_mb: float
    build_seconds: float | None  # elapsed


@dataclass(frozen=True)
class Built:
    command: Command
    build_seconds: float | None = None
    start_up_seconds: float = 0.0

    def measure(self, execute: Callable[[Command], Outcome], repeats: int) -> Measure:
        """The fastest of several runs. `execute` runs the command and checks its answer."""
        best = min((execute(self.command) for _ in range(repeats)), key=lambda o: o.cpu_seconds)
        seconds = max(best.cpu_seconds - self.start_up_seconds, SHORTEST_SECONDS)
        return Measure(seconds, best.peak_mb, self.build_seconds)


def elapsed(*command: str | Path) -> float:
    start = time.monotonic()
    run(*command).expect_status()
    return time.monotonic() - start


def build_with_jird(jird: Path, source: Path, executable: Path, level: str = "-O2") -> Built:
    """Builds with an empty cache, so that the time is that of a first build."""
    no_cache = ("env", "-u", "XDG_CACHE_HOME", "-u", "HOME")
    return Built([executable], elapsed(*no_cache, jird, "build", level, source, "-o", executable))


def share_of_checks_removed(jird: Path, source: Path, folder: Path) -> float:
    """Of the type checks that the program runs at -O0."""

    def count(level: str) -> int:
        executable = folder / f"{source.stem}-counting"
        run(jird, "build", level, "--count-checks", source, "-o", executable).expect_status()
        return int(run(executable, cwd=folder).expect_status().stderr.split()[-1])

    return 1 - count("-O2") / count("-O0")


def interpret_with_jird(jird: Path, source: Path) -> Built:
    return Built([jird, "run", "--interpret", source])


def start_seconds(command: Command, env: dict[str, str]) -> float:
    """The least elapsed time, without the wrappers of `run`, which take longer than a start."""
    words = [str(word) for word in command]
    times = []
    for _ in range(STARTS):
        start = time.perf_counter()
        _, status = os.waitpid(os.posix_spawn(words[0], words, env), 0)
        times.append(time.perf_counter() - start)
        if status != 0:
            raise Failure(f"{command[0]} ended with status {os.waitstatus_to_exitcode(status)}")
    return min(times)


def clang_of(build_dir: Path) -> str:
    settings = (build_dir / "CMakeCache.txt").read_text().splitlines()
    return next(s.partition("=")[2] for s in settings if s.startswith("CMAKE_CXX_COMPILER:"))


def build_with_clang(jird: Path, folder: Path, source: Path) -> Built:
    executable = folder / f"{source.stem}-cpp"
    flags = ("-std=c++20", "-O2", "-ffp-contract=off", "-pthread")
    run(clang_of(jird.parent.parent), *flags, source, "-o", executable).expect_status()
    return Built([executable])


def print_start_up(build_dir: Path, folder: Path) -> None:
    clang = clang_of(build_dir)
    source, empty = folder / "empty.c", folder / "empty-c"
    source.write_text("int main(void) { return 0; }\n")
    run(clang, "--driver-mode=gcc", "-O2", source, "-o", empty).expect_status()
    env = os.environ | {"JIRD_BUILD_DIR": str(build_dir)}
    theirs = start_seconds([empty], env)
    ours = start_seconds([ROOT / "run.sh", "-e", "1"], env)
    print(
        f"./run.sh -e 1 takes {ours * 1000:.1f} ms, which is {ours / theirs:.1f} times the "
        f"{theirs * 1000:.2f} ms of an empty C program."
    )


class Chez:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.libraries = f"{CHEZ_LAYER}::{folder}"
        self.start_up_seconds = self.petite_start_up_seconds = 0.0
        empty = folder / "empty.scm"
        empty.write_text("(import (scheme base))\n")
        self.start_up_seconds = self.idle_seconds(self.build(empty))
        self.petite_start_up_seconds = self.idle_seconds(self.interpret(empty))

    @staticmethod
    def idle_seconds(empty: Built) -> float:
        return empty.measure(lambda command: run(*command).expect_status(), repeats=5).seconds

    def interpret(self, source: Path) -> Built:
        """Petite interprets the program, and loads the compiled layer, as jird does its library."""
        program = self.folder / f"{source.stem}.sps"
        if not program.exists():
            self.build(source)
        command: Command = ["petite", "--libdirs", self.libraries, "--program", program]
        return Built(command, None, self.petite_start_up_seconds)

    def build(self, source: Path) -> Built:
        program = self.folder / f"{source.stem}.whole"
        script = ("--script", CHEZ_LAYER / "compile.ss")
        seconds = elapsed("chezscheme", "--libdirs", self.libraries, *script, source, program)
        return Built(["chezscheme", "--program", program], seconds, self.start_up_seconds)


class Table:
    def __init__(self, rival: str = "Chez", shows_builds: bool = True) -> None:
        self.shares_removed: list[float] = []
        self.speeds: dict[str, float] = {}
        self.memories: list[float] = []
        self.failures = 0
        print(f"speed is {rival}'s CPU time, less its start-up, over jird's: above 1, jird wins.")
        print(f"memory is jird's peak over {rival}'s: below 1, jird is smaller.")
        if shows_builds:
            print("removed is the share of the type checks run at -O0 that are gone.")
        print()
        builds = ["jird build", f"{rival} build", "removed"] if shows_builds else []
        self.print_row("", "jird s", f"{rival} s", "speed", "jird MB", f"{rival} MB", "memory",
                       *builds)

    @staticmethod
    def print_row(name: str, *cells: str) -> None:
        print(f"{name:<15}" + "".join(f"{cell:>11}" for cell in cells), flush=True)

    def add(self, name: str, jird: Measure, chez: Measure, removed: float | None = None) -> None:
        shares = [] if removed is None else [removed]
        self.shares_removed += shares
        self.speeds[name] = chez.seconds / jird.seconds
        self.memories.append(jird.peak_mb / chez.peak_mb)
        self.print_row(
            name,
            f"{jird.seconds:.3f}",
            f"{chez.seconds:.3f}",
            f"{self.speeds[name]:.2f}",
            f"{jird.peak_mb:.0f}",
            f"{chez.peak_mb:.0f}",
            f"{self.memories[-1]:.2f}",
            *(f"{m.build_seconds:.2f} s" for m in (jird, chez) if m.build_seconds is not None),
            *(f"{share:.1%}" for share in shares),
        )

    def add_failure(self, name: str, complaint: str) -> None:
        self.failures += 1
        print(f"{name:<15}FAILED: {complaint.rstrip()}", flush=True)

    def finish(self) -> int:
        """Prints the summary, and returns the exit status."""
        if self.speeds:
            speed, memory = geometric_mean(self.speeds.values()), geometric_mean(self.memories)
            self.print_row("geometric mean", "", "", f"{speed:.2f}", "", "", f"{memory:.2f}")
            if self.shares_removed:
                self.print_row("mean", *[""] * 8, f"{mean(self.shares_removed):.1%}")
            slowest = min(self.speeds, key=self.speeds.__getitem__)
            print(f"\nThe lowest speed is {self.speeds[slowest]:.2f}, on {slowest}.")
        print(f"{len(self.speeds)} passed, {self.failures} failed")
        return 0 if self.speeds and not self.failures else 1
