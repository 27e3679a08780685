"""Procedures that pass many values to each other, in every place that a value can have."""

import os
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from harness.case import Case, Context, expect_text, write_file
from harness.programs import MODES, run_in_mode

RINGS = 120
TURNS = 4
# On both sides of the argument registers, and past those of the evaluator's loops.
WIDTHS = (*range(1, 15), *range(6, 15), 70)


@dataclass(frozen=True)
class Procedure:
    """It calls the next one of its ring, until the turns run out."""

    width: int
    passed: list[tuple[int, int]]  # for each argument, a parameter and what is added to it
    kept: list[int] | None  # the parameters that outlive the call, unless that is a tail call
    hides_callee: bool

    def definition(self, name: str, callee: str) -> str:
        params = " ".join(f"p{at}" for at in range(self.width))
        args = " ".join(f"(+ p{at} {more})" if more else f"p{at}" for at, more in self.passed)
        body = f"({f'(hide {callee})' if self.hides_callee else callee} (- turns 1) {args})"
        if self.kept is not None:
            body = f"(let ((result {body})) (list result{''.join(f' p{at}' for at in self.kept)}))"
        return f"(define ({name} turns {params}) (if (= turns 0) (list {params}) {body}))\n"


def random_procedure(rng: random.Random, width: int, callee_width: int) -> Procedure:
    # A shift brings many values at once to a place beside the one that they have.
    shift = rng.randint(-3, 4)
    passed = [
        ((at + shift) % width, 0)
        if rng.random() < 0.7
        else (rng.randrange(width), rng.choice((0, 100)))
        for at in range(callee_width)
    ]
    kept = rng.sample(range(width), min(width, rng.choice((0, 0, 1, 2, 5))))
    return Procedure(width, passed, kept if rng.random() < 0.7 else None, rng.random() < 0.15)


def printed_result(ring: list[Procedure], values: list[float], turn: int = 0) -> str:
    if turn == TURNS:
        return f"({' '.join(map(str, values))})"
    procedure = ring[turn % len(ring)]
    result = printed_result(ring, [values[at] + more for at, more in procedure.passed], turn + 1)
    if procedure.kept is None:
        return result
    return f"({result}{''.join(f' {values[at]}' for at in procedure.kept)})"


def check_wide_calls(mode: str, context: Context) -> None:
    rng = random.Random(int(os.environ.get("JIRD_WILD_SEED", "1")))
    source = "(import (scheme base) (scheme write))\n"
    source += "(define (hide x) (vector-ref (make-vector 1 x) 0))\n"
    expected = ""
    for number in range(RINGS):
        widths = rng.choices(WIDTHS, k=rng.randint(1, 3))
        ring = [random_procedure(rng, *pair) for pair in zip(widths, widths[1:] + widths[:1])]
        for at, procedure in enumerate(ring):
            source += procedure.definition(f"f{number}-{at}", f"f{number}-{(at + 1) % len(ring)}")
        # Where all are flonums, they are passed unboxed.
        fractions = rng.choice(((0,), (0.5,), (0, 0.5)))
        values = [at + 1 + rng.choice(fractions) for at in range(widths[0])]
        source += f"(write (f{number}-0 (hide {TURNS}) {' '.join(map(str, values))})) (newline)\n"
        expected += printed_result(ring, values) + "\n"
    program = write_file(context.scratch / "wide.scm", source)
    expect_text(run_in_mode(program, mode, context).stdout, expected)


def cases() -> Iterator[Case]:
    for mode in MODES:
        yield Case(f"wild-calls/wide {mode}", partial(check_wide_calls, mode))
