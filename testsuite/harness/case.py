"""What every kind of test has in common."""

import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import TypeVar

from harness.process import Failure, Outcome

TESTSUITE = Path(__file__).resolve().parent.parent
ROOT = TESTSUITE.parent

# How long to wait for what must happen, however loaded the machine is.
PATIENCE_SECONDS = 120
SANITIZED_SLOWDOWN = 10


class Skipped(Exception):
    """A test needs what this machine lacks; the text says what."""


def is_sanitized(build_dir: Path) -> bool:
    cache = build_dir / "CMakeCache.txt"
    return cache.exists() and b"\nJIRD_SANITIZE:BOOL=ON\n" in cache.read_bytes()


@dataclass(frozen=True)
class Context:
    build_dir: Path
    scratch: Path  # an empty folder that this test has to itself

    @property
    def jird(self) -> Path:
        return self.build_dir / "bin" / "jird"

    @property
    def is_sanitized(self) -> bool:
        return is_sanitized(self.build_dir)

    def skip_if_sanitized(self, reason: str) -> None:
        if self.is_sanitized:
            raise Skipped(reason)

    def expect_memory_within(self, outcome: Outcome, most_mb: float) -> None:
        """ASan's own memory would hide the program's."""
        complaint = f"{outcome.command}\ntook {outcome.peak_mb:.0f} MB of {most_mb:.0f} allowed"
        expect(outcome.peak_mb <= most_mb or self.is_sanitized, complaint)

    def limited(self, cpu_seconds: int) -> tuple[str, ...]:
        """The start of a command under `ulimit -v 8000000`, in which ASan could not start."""
        if self.is_sanitized:
            return ("prlimit", f"--cpu={SANITIZED_SLOWDOWN * cpu_seconds}", "--core=0")
        return ("prlimit", f"--cpu={cpu_seconds}", "--core=0", "--as=8192000000")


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

    def cases(self, group: str, make: Callable[[Context], Fixture]) -> Iterator[Case]:
        def check_in(check: Callable[[Fixture], None], context: Context) -> None:
            check(make(context))

        return (Case(f"{group}/{check.__name__}", partial(check_in, check)) for check in self)


def name_of(file: Path) -> str:
    return str(file.relative_to(TESTSUITE if file.is_relative_to(TESTSUITE) else ROOT))


def expect(condition: bool, complaint: str) -> None:
    if not condition:
        raise Failure(complaint)


def expect_phrases(text: str, *phrases: str) -> None:
    for phrase in phrases:
        expect(phrase in text, f"{phrase!r} is not in:\n{text}")


def expect_in_order(text: str, *phrases: str) -> None:
    rest = text
    for phrase in phrases:
        expect(phrase in rest, f"{phrase!r} is not in its place in:\n{text}")
        rest = rest.partition(phrase)[2]


def expect_match(pattern: str, text: str) -> None:
    expect(re.search(pattern, text) is not None, f"no match of {pattern} in:\n{text}")


def expect_text(actual: str, expected: str, subject: str = "the output") -> None:
    lines = zip_longest(actual.splitlines(keepends=True), expected.splitlines(keepends=True))
    for number, (got, wanted) in enumerate(lines, 1):
        if got != wanted:
            raise Failure(f"{subject}, line {number}: got {got!r:.200}, expected {wanted!r:.200}")


def expect_output(actual: str, program: Path) -> None:
    expect_text(actual, program.with_suffix(".out").read_bytes().decode())


def wait_until(condition: Callable[[], bool], subject: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        expect(time.monotonic() < deadline, f"gave up waiting for {subject}")
        time.sleep(0.01)


def write_file(file: Path, text: str) -> Path:
    """It makes the folders. A file that starts with #! can be run."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode())
    if text.startswith("#!"):
        file.chmod(0o755)
    return file
