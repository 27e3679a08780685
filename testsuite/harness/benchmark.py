"""Builds and times a program with jird and with Chez Scheme, and prints the comparison."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from harness.case import TESTSUITE
from harness.process import Outcome, run

CHEZ_LAYER = TESTSUITE / "bench" / "chez"
SHORTEST_SECONDS = 0.001  # keeps a ratio finite when a run is lost in the start-up

Command = list[str | Path]


@dataclass(frozen=True)
class Measure:
    seconds: float  # of CPU, which other load on the machine disturbs less than elapsed time
    peak_mb: float
    build_seconds: float  # elapsed


@dataclass(frozen=True)
class Built:
    command: Command
    build_seconds: float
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


class Chez:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.start_up_seconds = 0.0
        empty = folder / "empty.scm"
        empty.write_text("(import (scheme base))\n")
        idle = self.build(empty).measure(lambda command: run(*command).expect_status(), repeats=5)
        self.start_up_seconds = idle.seconds

    def build(self, source: Path) -> Built:
        program = self.folder / f"{source.stem}.whole"
        libraries = f"{CHEZ_LAYER}::{self.folder}"
        script = CHEZ_LAYER / "compile.ss"
        seconds = elapsed("chezscheme", "--libdirs", libraries, "--script", script, source, program)
        return Built(["chezscheme", "--program", program], seconds, self.start_up_seconds)


class Table:
    def __init__(self) -> None:
        self.speeds: dict[str, float] = {}
        self.memories: list[float] = []
        self.failures = 0
        print("speed is Chez's CPU time, less its start-up, over jird's: above 1, jird is faster.")
        print("memory is jird's peak over Chez's: below 1, jird is smaller.\n")
        self.print_row("", "jird s", "Chez s", "speed", "jird MB", "Chez MB", "memory",
                       "jird build", "Chez build")

    @staticmethod
    def print_row(name: str, *cells: str) -> None:
        print(f"{name:<15}" + "".join(f"{cell:>11}" for cell in cells), flush=True)

    def add(self, name: str, jird: Measure, chez: Measure) -> None:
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
            f"{jird.build_seconds:.2f} s",
            f"{chez.build_seconds:.2f} s",
        )

    def add_failure(self, name: str, complaint: str) -> None:
        self.failures += 1
        print(f"{name:<15}FAILED: {complaint.rstrip()}", flush=True)

    def finish(self) -> int:
        """Prints the summary, and returns the exit status."""
        if self.speeds:
            speed, memory = geometric_mean(self.speeds.values()), geometric_mean(self.memories)
            self.print_row("geometric mean", "", "", f"{speed:.2f}", "", "", f"{memory:.2f}")
            slowest = min(self.speeds, key=self.speeds.__getitem__)
            print(f"\nThe lowest speed is {self.speeds[slowest]:.2f}, on {slowest}.")
        print(f"{len(self.speeds)} passed, {self.failures} failed")
        return 0 if self.speeds and not self.failures else 1
