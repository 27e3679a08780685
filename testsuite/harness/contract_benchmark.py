"""Times a program with contracts beside its two twins: with every contract trusted, and in C++."""

import re
from collections.abc import Callable
from pathlib import Path

from harness.benchmark import Command, build_with_clang, build_with_jird
from harness.case import TESTSUITE
from harness.process import Outcome

SOURCE = TESTSUITE / "bench" / "contracts" / "depot.ss"


def trusted(text: str) -> str:
    """The same program, with `:-` for each checked contract and no check of a `Maybe` result."""
    return re.sub(r" => \(Maybe \w+\)", "", re.sub(r" :\?? ", " :- ", text))


def print_contract_costs(
    jird: Path, folder: Path, execute: Callable[[Command], Outcome], repeats: int
) -> None:
    twin = folder / "trusted.ss"
    twin.write_text(trusted(SOURCE.read_text()))
    checked, unchecked, in_cpp = (
        built.measure(execute, repeats).seconds
        for built in (
            build_with_jird(jird, SOURCE, folder / "checked"),
            build_with_jird(jird, twin, folder / "trusted"),
            build_with_clang(jird, folder, SOURCE.with_suffix(".cpp")),
        )
    )
    print(f"With its contracts, {SOURCE.name} takes {checked:.3f} s. That is")
    print(f"  {checked / unchecked:.2f} times the {unchecked:.3f} s with all of them trusted, and")
    print(f"  {checked / in_cpp:.2f} times the {in_cpp:.3f} s of its twin in C++.")
