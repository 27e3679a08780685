"""Random programs, which must print the same however they are run, and in Chez Scheme too."""

import os
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, zip_longest
from pathlib import Path

from harness.case import TESTSUITE, Case, Context, expect_text
from harness.process import Failure, Outcome, run
from harness.random_source import BATCH, Source, generate, is_gerbil
from harness.shrink import Group, parse, shrink

SHRINKING_SECONDS = 60
# A program that has been cut down may never end.
TRIAL = ("timeout", "--signal=KILL", "10")


@dataclass(frozen=True)
class Mode:
    name: str
    level: str = "-O2"
    is_native: bool = False
    settings: tuple[str, ...] = ()  # variables of the environment


CLOSED = ("JIRD_CLOSED_WORLD=1", "JIRD_VERIFY_IR=1")
STRESS = ("JIRD_GC_STRESS=8",)
CHEZ = Mode("Chez Scheme")
MODES = {
    "native": [
        Mode("-O0", "-O0", is_native=True),
        Mode("-O2", is_native=True, settings=STRESS),
        Mode("--interpret"),
    ],
    "bytecode": [
        Mode("closed bytecode at -O0", "-O0", settings=CLOSED),
        Mode("closed bytecode at -O2", settings=CLOSED + STRESS),
    ],
    "chez": [CHEZ, Mode("closed bytecode", settings=CLOSED)],
}


@dataclass(frozen=True)
class Disagreement:
    kind: tuple[Mode, int]  # who is at odds with the first mode, and its exit status
    complaint: str
    seed: int | None = None


def outcome(source: Source, mode: Mode, context: Context, guard: Sequence[str]) -> Outcome:
    if mode == CHEZ:
        file = replace(source, has_modules=False).write(context.scratch)
        chez = TESTSUITE / "bench" / "chez"
        return run(*guard, "chezscheme", "--libdirs", chez, "--script", chez / "in-order.ss", file)
    file = source.write(context.scratch)
    command: list[str | Path] = [context.jird, "run", "--interpret", mode.level, file]
    if mode.is_native:
        command = [context.scratch / "random"]
        built = run(context.jird, "build", mode.level, file, "-o", *command)
        if built.status != 0:
            return built
    return run(*guard, *command, env=os.environ | dict(each.split("=") for each in mode.settings))


def canonical(line: str) -> str:
    """With one spelling for each flonum and bytevector."""
    flonum = r"(?<![^ (])-?(\d*\.\d+|\d+\.|\d+(?=e))(e-?\d+)?(\|\d+)?(?![^ )])"
    line = line.replace("#vu8(", "#u8(")
    return re.sub(flonum, lambda found: repr(float(found[0].partition("|")[0])), line)


def compare(
    source: Source, modes: Sequence[Mode], context: Context, guard: Sequence[str] = ()
) -> Disagreement | None:
    expected: list[str] = []
    for mode in modes:
        result = outcome(source, mode, context, guard)
        try:
            printed = result.expect_status().stdout.splitlines()
        except Failure as failure:
            return Disagreement((mode, result.status), str(failure))
        if CHEZ in modes:
            printed = [canonical(line) for line in printed]
        if mode == modes[0]:
            expected = printed
        for wanted, got in zip_longest(expected, printed, fillvalue=""):
            if got != wanted:
                text = f"{modes[0].name} printed\n{wanted:.2000}\n"
                text += f"but {mode.name} printed\n{got:.2000}"
                # Each line of output starts with its program's seed.
                seed = re.match(r"\d+", wanted)
                return Disagreement((mode, 0), text, int(seed[0]) if seed else None)
    return None


def report(source: Source, found: Disagreement, modes: Sequence[Mode], context: Context) -> str:
    """Shows the smallest program that was found to fail in the same way."""
    deadline = time.monotonic() + SHRINKING_SECONDS
    culprit, status = found.kind

    def still_fails(parts: Group) -> bool:
        nonlocal found
        if time.monotonic() > deadline:
            return False
        again = compare(replace(source, parts=parts), [modes[0], culprit], context, TRIAL)
        if again is None or again.kind != found.kind:
            return False
        found = again
        return True

    # Nearly any cut makes the first mode refuse a program.
    if culprit != modes[0] or status > 128:
        source = replace(source, parts=shrink(source.parts, still_fails, fixed_depth=1))
    files = "".join(f";; {name}\n{text}" for name, text in source.files().items())
    return f"{found.complaint}\n{files}"


def check_batch(seeds: Sequence[int], modes: Sequence[Mode], context: Context) -> None:
    source = generate(seeds, shows_errors=CHEZ not in modes)
    found = compare(source, modes, context)
    if found is None:
        return
    half = len(seeds) // 2
    if half > 0:
        for fewer in [seeds[:half], seeds[half:]] if found.seed is None else [[found.seed]]:
            check_batch(fewer, modes, context)
    raise Failure(f"Seeds {seeds[0]} to {seeds[-1]}: {report(source, found, modes, context)}")


def check_shrinking(context: Context) -> None:
    def fails_in_car(forms: Group) -> bool:
        result = run(context.jird, "gxi", "-e", " ".join(map(str, forms.items)))
        return "car: expected a pair" in result.stderr

    program = """(def (f x) (if (odd? x) [x "a)"] '(b))) (displayln (+ 1 (car (length (f 3)))))"""
    expect_text(str(shrink(parse(program), fails_in_car)), "((car 0))")


def cases(seeds: range) -> Iterator[Case]:
    yield Case("random/shrinking", check_shrinking)
    for group, modes in MODES.items():
        for _, members in groupby(seeds, lambda seed: seed // BATCH):
            batch = list(members)
            if CHEZ not in modes or not is_gerbil(batch[0]):
                name = f"random/{group}/{batch[0]}-{batch[-1]}"
                yield Case(name, partial(check_batch, batch, modes))
