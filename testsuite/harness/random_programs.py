"""Random programs, which must print the same with and without optimization, and interpreted."""

import os
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, zip_longest
from pathlib import Path

from harness.case import Case, Context
from harness.process import Failure, run
from harness.random_gerbil import GerbilGenerator
from harness.random_scheme import Generator, Traits

# Programs in one file: starting clang and compiling the library cost as much as several.
BATCH = 60
# Programs that share their classes, which are larger than each of them.
FAMILY = 12

# A batch may do without each of these.
ABILITIES = [
    ("set-car!", "set-cdr!", "list-set!"),
    ("vector-set!", "vector-fill!", "vector-copy!"),
    ("slot-set!", "(set! (@"),
    ("bind-method!",),
    ("parameterize",),
]

R7RS = """\
(import (scheme base) (scheme case-lambda) (scheme inexact) (scheme process-context) (scheme write))
"""
GERBIL = """\
(import (only-in :scheme/base guard raise-continuable)
        (only-in :scheme/process-context emergency-exit))
(def (noted x) (note x) #t)
"""
PRELUDE = """\
(define (outline x depth)
  (define (part y) (outline y (- depth 1)))
  (cond ((= depth 0) '...)
        ((pair? x) (cons (part (car x)) (part (cdr x))))
        ((vector? x) (vector-map part x))
        ((error-object? x) (cons (error-object-message x) (part (error-object-irritants x))))
        ((or (number? x) (string? x) (symbol? x) (char? x) (boolean? x) (null? x)) x)
        ((bytevector? x) x)
        (else 'other)))
(define (note x) (write (outline x 6)) (write-char #\\space))
(define (hide x) (vector-ref (make-vector 1 x) 0))
(define (tame x) (if (> (string-length (number->string x)) 60) 3 x))
(define dial (make-parameter 1))
(define tests '())
(define-syntax test
  (syntax-rules () ((_ seed call) (set! tests (cons (cons seed (lambda () call)) tests)))))
;; The handler goes on with the other tests, so that the program need not capture a continuation.
(define (run tests)
  (newline)
  (when (null? tests) (flush-output-port) (emergency-exit))
  (note (caar tests))
  (note (with-exception-handler (lambda (e) (note 'raised) (note e) (run (cdr tests)))
                                (cdar tests)))
  (run (cdr tests)))
"""


@dataclass(frozen=True)
class Mode:
    name: str
    level: str
    is_native: bool
    settings: tuple[str, ...] = ()  # variables of the environment


CLOSED = ("JIRD_CLOSED_WORLD=1", "JIRD_VERIFY_IR=1")
STRESS = ("JIRD_GC_STRESS=8",)
MODES = {
    "native": [
        Mode("-O0", "-O0", True),
        Mode("-O2", "-O2", True, STRESS),
        Mode("--interpret", "-O2", False),
    ],
    "bytecode": [
        Mode("closed bytecode at -O0", "-O0", False, CLOSED),
        Mode("closed bytecode at -O2", "-O2", False, CLOSED + STRESS),
    ],
}


def write_source(seeds: Sequence[int], folder: Path) -> Path:
    """The seeds are of one batch. A program depends on nothing but its seed."""
    batch = seeds[0] // BATCH
    chooser = random.Random(f"batch {batch}")
    banned = tuple(word for words in ABILITIES if chooser.random() < 0.4 for word in words)
    traits = Traits(escapes=batch % 4 != 3, reenters=batch % 2 == 0, banned=banned)
    is_gerbil = batch % 3 == 1
    generator = GerbilGenerator if is_gerbil else Generator
    parts = ""
    for family, members in groupby(seeds, lambda seed: seed // FAMILY):
        lines = generator(family * FAMILY, traits).declarations()
        lines += [generator(seed, traits).definitions_and_tests() for seed in members]
        parts += "\n".join(lines).replace("^", f"box{family}")
    source = folder / ("random.ss" if is_gerbil else "random.scm")
    source.write_text(f"{GERBIL if is_gerbil else R7RS}{PRELUDE}{parts}(run (reverse tests))\n")
    return source


def output(source: Path, mode: Mode, context: Context) -> list[str]:
    env = os.environ | dict(setting.split("=") for setting in mode.settings)
    command: list[str | Path] = [context.jird, "run", "--interpret", mode.level, source]
    if mode.is_native:
        command = [context.scratch / "random"]
        run(context.jird, "build", mode.level, source, "-o", *command).expect_status()
    return run(*command, env=env).expect_status().stdout.splitlines()


def compare(source: Path, modes: Sequence[Mode], context: Context) -> None:
    expected = output(source, modes[0], context)
    for mode in modes[1:]:
        for wanted, got in zip_longest(expected, output(source, mode, context), fillvalue=""):
            if got != wanted:
                raise Failure(
                    f"{modes[0].name} printed\n{wanted:.2000}\nbut {mode.name} printed\n{got:.2000}"
                )


def check_batch(seeds: Sequence[int], modes: Sequence[Mode], context: Context) -> None:
    try:
        compare(write_source(seeds, context.scratch), modes, context)
    except Failure as failure:
        # Each line of output starts with its program's seed.
        printed = re.match(r".* printed\n(\d+)", str(failure))
        half = len(seeds) // 2
        halves = [seeds[:half], seeds[half:]]
        if half > 0:
            for fewer in [[int(printed[1])]] if printed else [list(part) for part in halves]:
                check_batch(fewer, modes, context)
        text = write_source(seeds, context.scratch).read_text()
        raise Failure(f"{failure}\nSeeds {seeds[0]} to {seeds[-1]}:\n{text}") from None


def cases(seeds: range) -> Iterator[Case]:
    for group, modes in MODES.items():
        for _, members in groupby(seeds, lambda seed: seed // BATCH):
            batch = list(members)
            name = f"random/{group}/{batch[0]}-{batch[-1]}"
            yield Case(name, partial(check_batch, batch, modes))
