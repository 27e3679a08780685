"""The limits of docs/limits.md, each under `ulimit -v 8000000`, natively and interpreted."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from harness.case import TESTSUITE, Case, Context, expect, expect_text
from harness.growth import SHAPES, Shape
from harness.process import Outcome, run

MILLION = 1_000_000
TOO_DEEP = 3 * MILLION


@dataclass(frozen=True)
class Program:
    name: str
    text: Callable[[], str | bytes]
    expected: str  # all of the output, or with another status than 0, a part of the message
    status: int = 0


def repeated(count: int, item: str) -> str:
    """The item's @ stands for its number."""
    return " ".join(item.replace("@", str(number)) for number in range(count))


def nested(depth: int, before: str, inside: str, after: str = ")") -> str:
    return before * depth + inside + after * depth


def computing(name: str, body: Callable[[], str], x: int, expected: str) -> Program:
    """Writes the body's value for an `x` that the compiler does not know."""
    call = f'(write (f (string->number (getenv "NEVER_SET" "{x}"))))'
    return Program(name, lambda: f"(import :std/misc/list) (def (f x) {body()}) {call}", expected)


def last_of(name: str, item: str) -> Program:
    last = item.replace("@", str(MILLION - 1))
    return computing(name, lambda: f"(list-ref '({repeated(MILLION, item)}) x)", MILLION - 1, last)


def wide(name: str, before: str, item: str, after: str, expected: str) -> Program:
    return computing(name, lambda: before + repeated(10_000, item) + after, 9_999, expected)


LARGE = (
    last_of("list", "@"),
    computing("string", lambda: f'(string-ref "{"ab" * 5 * MILLION}" x)', 9_999_999, "#\\b"),
    wide("cond", "(cond ", "((= x @) @)", ")", "9999"),
)

# No time is promised for these.
KIN = (
    last_of("list-of-symbols", "s@"),
    last_of("list-of-strings", '"@"'),
    last_of("list-of-pairs", '(@ . "x")'),
    computing("vector", lambda: f"(vector-ref '#({repeated(MILLION, '@.5')}) x)", 7, "7.5"),
    computing("wide-string", lambda: f'(string-ref "{"abcdefghλ" * MILLION}" x)', 8, "#\\λ"),
    wide("cond-of-calls", "(cond ", "((equal? x @) (display @) x)", ")", "99999999"),
    wide("case", "(case x ", "((@ s@) (+ x @))", ")", "19998"),
    wide("let-star", "(let* (", "(x (+ x @))", ") x)", "50004999"),
    wide("arguments", "(length (list ", "(+ x @)", "))", "10000"),
    computing("quasiquote", lambda: f"(length `({repeated(100_000, '@')} ,x))", 1, "100001"),
    computing(
        "deep-quasiquote", lambda: f"(length (flatten `{nested(10_000, '(1 ', ',x')}))", 1, "10001"
    ),
    computing("deep-code", lambda: nested(10_000, "(+ 1 ", "x"), 1, "10001"),
    Program("deep-data", (TESTSUITE / "robustness/deep-data.ss").read_text, f"({'#t ' * 11}#t)"),
)

REFUSED = (
    *(
        Program(f"too-deep-{name}", partial(nested, TOO_DEEP, *parts), "levels deep", 1)
        for name, parts in {
            "calls": ("(+ 1 ", "1", ")"),
            "brackets": ("[", "", "]"),
            "vectors": ("#(", "", ")"),
            "quasiquotes": ("`", "x", ""),
            "and-unclosed": ("(", "", ""),
        }.items()
    ),
    Program("too-deep-after-expansion", lambda: f"(and {'(read) ' * 300_000})", "levels deep", 1),
    Program("binary", lambda: random.Random(1).randbytes(MILLION), "not a text file", 1),
    Program("utf-16", lambda: "(display 1)".encode("utf-16"), "not a text file", 1),
    Program("latin-1", lambda: '(display "é")'.encode("latin-1"), "not valid UTF-8", 1),
)

SAMPLE = """#!/usr/bin/env gxi
; a comment
(write (list "one
two \\
   three" #\\a
'b #| another
|#))
(car (read)) ; the last
"""
LAYOUTS = {
    "a BOM": "\ufeff" + SAMPLE,
    "CRLF": SAMPLE.replace("\n", "\r\n"),
    "CR": SAMPLE.replace("\n", "\r"),
    "form feeds": SAMPLE.replace("(", "\f(").replace("'b ", "'b\f") + "\f",
    "no final newline": SAMPLE.rstrip(),
}


def run_text(
    text: str | bytes, mode: str, context: Context, *settings: str, seconds: int = 30
) -> Outcome:
    """The kernel stops each process after so much CPU time, which load does not change."""
    folder = context.scratch / "un dossier à moi"
    folder.mkdir(exist_ok=True)
    source = folder / "le cœur.ss"
    source.write_bytes(text if isinstance(text, bytes) else text.encode())
    limited = (*context.limited(seconds), "env", *settings)
    return run(*limited, context.jird, "run", mode, source, cwd=context.scratch)


def check_program(program: Program, mode: str, context: Context) -> None:
    outcome = run_text(program.text(), mode, context, seconds=120 if program in KIN else 30)
    outcome.expect_status(program.status)
    if program.status == 0:
        expect_text(outcome.stdout, program.expected)
    else:
        is_clear = program.expected in outcome.stderr and len(outcome.stderr) < 2000
        expect(is_clear, f"it said:\n{outcome.stderr[:2000]}")


def check_layouts(mode: str, context: Context) -> None:
    for name, text in LAYOUTS.items():
        outcome = run_text(text, mode, context).expect_status(70)
        expect_text(outcome.stdout, '("one\\ntwo three" #\\a b)', name)
        expect("le cœur.ss:8:" in outcome.stderr, f"{name}: it said:\n{outcome.stderr}")


def check_endless(limit_mb: int | None, mode: str, context: Context) -> None:
    """Under that `ulimit -v`, the default is 640 MB."""
    if limit_mb is None:
        context.skip_if_sanitized("ASan cannot start under `ulimit -v`")
    source = (TESTSUITE / "robustness" / "endless.ss").read_text()
    setting = f"JIRD_HEAP_MAX={f'{limit_mb}M' if limit_mb else ''}"
    ways = ("recursion", "pairs", "vectors", "string", "table", "port", "continuations", "bignum")
    for way in ways if limit_mb else ways[:2]:
        outcome = run_text(source, mode, context, setting, f"WAY={way}").expect_status(70)
        expect("out of memory" in outcome.stderr, f"{way}: it said:\n{outcome.stderr}")
        most_mb = 2 * (limit_mb or 640) + 150
        context.expect_memory_within(outcome, most_mb)


def check_growth(shape: Shape, context: Context) -> None:
    """The size of the C stands for clang's time, and is counted beyond that of the library."""

    def measure(count: int) -> tuple[int, float]:
        folder = context.scratch / str(count)
        shape.write_in(folder, count)
        outcome = run(context.jird, "build", "-S", "main.ss", cwd=folder).expect_status()
        return (folder / "main.c").stat().st_size, outcome.peak_mb

    base, _ = measure(1)
    small, small_mb = measure(shape.count)
    large, large_mb = measure(10 * shape.count)
    expect(large - base <= 13 * (small - base), f"its C grew from {small} bytes to {large}")
    expect(large_mb <= 13 * small_mb, f"it took {small_mb:.0f} MB, and then {large_mb:.0f}")


def cases(is_thorough: bool) -> Iterator[Case]:
    for shape in SHAPES:
        if shape.is_quick or is_thorough:
            yield Case(f"limits/growth of {shape.name}", partial(check_growth, shape))
    for mode in ("-O2", "--interpret"):
        for program in (*LARGE, *REFUSED, *(KIN if is_thorough else ())):
            yield Case(f"limits/{program.name} {mode}", partial(check_program, program, mode))
        yield Case(f"limits/layouts {mode}", partial(check_layouts, mode))
        for limit in (256, None) if is_thorough else (256 if mode == "-O2" else 32,):
            name = f"limits/endless {limit or 'default'} {mode}"
            yield Case(name, partial(check_endless, limit, mode))
