"""Random programs, which must print the same with and without optimization, and interpreted."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import zip_longest
from pathlib import Path

from harness.case import Case, Context
from harness.process import Failure, run
from harness.random_scheme import Generator

# Starting clang and compiling the library cost as much as several groups.
GROUPS = 16

PRELUDE = """\
(import (scheme base) (scheme case-lambda) (scheme inexact) (scheme process-context) (scheme write))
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
  (syntax-rules () ((_ group call) (set! tests (cons (cons group (lambda () call)) tests)))))
;; The handler goes on with the other tests, so that the program need not capture a continuation.
(define (run tests)
  (newline)
  (when (null? tests) (flush-output-port) (emergency-exit))
  (note (caar tests))
  (note (with-exception-handler (lambda (e) (note 'raised) (note e) (run (cdr tests)))
                                (cdar tests)))
  (run (cdr tests)))
"""


def program(seed: int, groups: Iterable[int]) -> str:
    """Groups do not refer to each other, and each depends only on the seed and its number."""
    generators = (Generator(f"{seed}/{group}", group, captures=seed % 4 != 3) for group in groups)
    parts = "".join(generator.definitions_and_tests() for generator in generators)
    return f"{PRELUDE}{parts}(run (reverse tests))\n"


def compare(text: str, context: Context) -> None:
    source, executable = context.scratch / "random.scm", context.scratch / "random"
    source.write_text(text)
    expected: list[str] = []
    for level, stress in (("-O0", ""), ("-O2", ""), ("-O2", "8"), ("--interpret", "8")):
        env = {**os.environ, "JIRD_VERIFY_IR": "1"}
        if stress:
            env["JIRD_GC_STRESS"] = stress
        else:
            run(context.jird, "build", level, source, "-o", executable, env=env).expect_status()
        interpreter: list[str | Path] = [context.jird, "run", level, source]
        command = interpreter if level == "--interpret" else [executable]
        lines = run(*command, env=env).expect_status().stdout.splitlines()
        expected = expected or lines
        for wanted, got in zip_longest(expected, lines, fillvalue=""):
            if got != wanted:
                mode = level + (" under JIRD_GC_STRESS" if stress else "")
                raise Failure(f"-O0 printed\n{wanted:.2000}\nbut {mode} printed\n{got:.2000}")


def check_seed(seed: int, context: Context) -> None:
    try:
        compare(program(seed, range(GROUPS)), context)
    except Failure as failure:
        # Each line of output starts with its group's number.
        printed = re.match(r"-O0 printed\n(\d+)", str(failure))
        for group in [int(printed[1])] if printed else range(GROUPS):
            alone = program(seed, [group])
            try:
                compare(alone, context)
            except Failure as smaller:
                raise Failure(f"{smaller}\nThe program:\n{alone}") from None
        raise Failure(f"{failure}\nThe program:\n{program(seed, range(GROUPS))}") from None


def cases(seeds: range) -> Iterator[Case]:
    for seed in seeds:
        yield Case(f"random/{seed}", partial(check_seed, seed))
