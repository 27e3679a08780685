"""Times the Gerbil programs of testsuite/bench/gerbil, each beside its twin in Chez or in C++."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness.benchmark import Built, Chez, Command, Table, build_with_clang, build_with_jird
from harness.case import TESTSUITE
from harness.process import Outcome

FOLDER = TESTSUITE / "bench" / "gerbil"


def print_gerbil_speeds(
    jird: Path, chez: Chez, execute: Callable[[Path, Command], Outcome], repeats: int
) -> None:
    twins: dict[str, tuple[str, Callable[[Path], Built]]] = {
        ".sps": ("Chez", chez.build),
        ".cpp": ("C++", partial(build_with_clang, jird, chez.folder)),
    }
    print("speed is the twin's CPU time over jird's: above 1, jird wins.\n")
    Table.print_row("", "twin", "jird s", "twin s", "speed", "jird build")
    for twin in sorted(file for file in FOLDER.iterdir() if file.suffix in twins):
        language, build_twin = twins[twin.suffix]
        source = twin.with_suffix(".ss")
        ours, theirs = (
            built.measure(partial(execute, source), repeats)
            for built in (build_with_jird(jird, source, chez.folder / twin.stem), build_twin(twin))
        )
        times = (f"{ours.seconds:.3f}", f"{theirs.seconds:.3f}")
        speed = f"{theirs.seconds / ours.seconds:.2f}"
        Table.print_row(twin.stem, language, *times, speed, f"{ours.build_seconds:.2f} s")
