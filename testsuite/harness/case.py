"""What every kind of test has in common."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import TypeVar

from harness.process import Failure

TESTSUITE = Path(__file__).resolve().parent.parent
ROOT = TESTSUITE.parent


class Skipped(Exception):
    """A test needs what this machine lacks; the text says what."""


@dataclass(frozen=True)
class Context:
    build_dir: Path
    scratch: Path  # an empty folder that this test has to itself

    @property
    def jird(self) -> Path:
        return self.build_dir / "bin" / "jird"


@dataclass(frozen=True)
class Case:
    name: str
    check: Callable[[Context], None]  # raises Failure or Skipped


Fixture = TypeVar("Fixture")


class Tests(list[Callable[[Fixture], None]]):
    """A decorator that collects the functions."""

    def __call__(self, check: Callable[[Fixture], None]) -> Callable[[Fixture], None]:
        self.append(check)
        return check


def name_of(file: Path) -> str:
    return str(file.relative_to(TESTSUITE if file.is_relative_to(TESTSUITE) else ROOT))


def expect(condition: bool, complaint: str) -> None:
    if not condition:
        raise Failure(complaint)


def expect_text(actual: str, expected: str, subject: str = "the output") -> None:
    lines = zip_longest(actual.splitlines(keepends=True), expected.splitlines(keepends=True))
    for number, (got, wanted) in enumerate(lines, 1):
        if got != wanted:
            raise Failure(f"{subject}, line {number}: got {got!r:.200}, expected {wanted!r:.200}")


def expect_output(actual: str, program: Path) -> None:
    expect_text(actual, program.with_suffix(".out").read_bytes().decode())
