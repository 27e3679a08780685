"""Scheme programs, built and run from end to end."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness.case import ROOT, TESTSUITE, Case, Context, expect, expect_output, name_of
from harness.process import Outcome, run

MODES = ("-O2", "-O0", "--interpret")


def sources_in(folder: Path) -> list[Path]:
    return sorted(file for file in folder.glob("*") if file.suffix in (".scm", ".ss"))


def run_in_mode(source: Path, mode: str, context: Context, *options: str | Path) -> Outcome:
    if mode == "--interpret":
        return run(context.jird, "run", mode, *options, source, cwd=context.scratch).expect_status()
    executable = context.scratch / source.stem
    run(context.jird, "build", mode, *options, source, "-o", executable).expect_status()
    return run(executable, cwd=context.scratch).expect_status()


def check_program(source: Path, mode: str, context: Context) -> None:
    outcome = run_in_mode(source, mode, context)
    expect_output(outcome.stdout, source)
    if limit := re.search(rb";; max-rss-mb: (\d+)", source.read_bytes()):
        context.expect_memory_within(outcome, int(limit[1]))


def check_library(source: Path, mode: str, context: Context) -> None:
    output = run_in_mode(source, mode, context).stdout
    expect(output.endswith(" passed, 0 failed\n"), "it did not end with (check-report)")


def check_example(source: Path, context: Context) -> None:
    outcome = run(context.jird, "run", source, cwd=context.scratch).expect_status()
    expect(outcome.stdout != "", "it printed nothing")
    expect(outcome.stderr == "", f"it complained:\n{outcome.stderr}")


def cases() -> Iterator[Case]:
    for folder, check, modes in (
        ("library", check_library, MODES),
        ("r7rs", check_program, MODES),
        ("programs", check_program, MODES),
        ("programs/contracts", check_program, MODES),
        ("bench", check_program, ("-O2",)),
        ("bench/contracts", check_program, ("-O2",)),
        ("bench/typed", check_program, ("-O2",)),
        ("bench/gerbil", check_program, ("-O2",)),
    ):
        for source in sources_in(TESTSUITE / folder):
            for mode in modes:
                yield Case(f"{name_of(source)} {mode}", partial(check, source, mode))
    for source in sources_in(ROOT / "examples"):
        yield Case(name_of(source), partial(check_example, source))
