"""Times each signed program of testsuite/bench/typed beside its unsigned twin."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness.benchmark import Command, Table, build_with_jird
from harness.case import TESTSUITE
from harness.process import Outcome

FOLDER = TESTSUITE / "bench" / "typed"
TWIN = "-unsigned.ss"


def print_typed_costs(
    jird: Path, folder: Path, execute: Callable[[Path, Command], Outcome], repeats: int
) -> None:
    def seconds(source: Path) -> float:
        built = build_with_jird(jird, source, folder / source.stem)
        return built.measure(partial(execute, source), repeats).seconds

    print("cost is the signed program's CPU time over its twin's: below 1, types win.\n")
    Table.print_row("", "signed s", "unsigned s", "cost")
    for twin in sorted(FOLDER.glob(f"*{TWIN}")):
        name = twin.name.removesuffix(TWIN)
        signed, unsigned = seconds(FOLDER / f"{name}.ss"), seconds(twin)
        Table.print_row(name, f"{signed:.3f}", f"{unsigned:.3f}", f"{signed / unsigned:.2f}")
