"""Inline operations at the edges of their ranges agree with the interpreter, and with Python."""

import operator
import re
from collections.abc import Callable, Iterator

from harness.case import TESTSUITE, Case, Context, expect, expect_text
from harness.programs import run_in_mode

FIXNUMS = range(-(2**60), 2**60)


def quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def shift(a: int, b: int) -> int:
    if a != 0 and b > 2**32:
        raise OverflowError
    return a << b if b >= 0 and a != 0 else a >> min(abs(b), 200)


EXACT: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "quotient": quotient,
    "remainder": lambda a, b: a - b * quotient(a, b),
    "modulo": operator.mod,
    "floor-quotient": operator.floordiv,
    "bitwise-and": operator.and_,
    "bitwise-ior": operator.or_,
    "bitwise-xor": operator.xor,
    "arithmetic-shift": shift,
    "min": min,
    "max": max,
}


def expected(name: str, a: int, b: int) -> str:
    """`name` may have fx or fxwrap in front."""
    try:
        result = EXACT[re.sub("^fx(wrap)?", "", name)](a, b)
    except ArithmeticError:
        return "error"
    if name.startswith("fxwrap"):
        result = (result - FIXNUMS.start) % (2 * FIXNUMS.stop) + FIXNUMS.start
    fits = all(number in FIXNUMS for number in (a, b, result))
    return str(result) if fits or not name.startswith("fx") else "error"


def check_edges(context: Context) -> None:
    source = TESTSUITE / "robustness" / "edges.ss"
    output = run_in_mode(source, "-O2", context).stdout
    expect_text(output, run_in_mode(source, "--interpret", context).stdout, "natively")
    calls = re.findall(r"^\(((?:fx(?:wrap)?)?)(\S+) (-?\d+) (-?\d+) (\S+)\)$", output, re.MULTILINE)
    # The shifts of fixnums also limit the count.
    known = [call for call in calls if call[1] in EXACT and not (call[0] and "shift" in call[1])]
    expect(len(known) > 10_000, f"only {len(known)} calls have integers")
    for prefix, name, a, b, result in known:
        wanted = expected(prefix + name, int(a), int(b))
        expect(result == wanted, f"({prefix}{name} {a} {b}) gave {result}, not {wanted}")


def cases() -> Iterator[Case]:
    yield Case("wild-calls/edges", check_edges)
