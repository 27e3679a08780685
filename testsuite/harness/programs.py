"""Scheme programs, built and run from end to end."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness.case import ROOT, TESTSUITE, Case, Context, expect, expect_output, name_of
from harness.process import Outcome, run


def build_and_run(source: Path, level: str, context: Context) -> Outcome:
    executable = context.scratch / source.stem
    run(context.jird, "build", level, source, "-o", executable).expect_status()
    return run(executable, cwd=context.scratch).expect_status()


def check_program(source: Path, level: str, context: Context) -> None:
    outcome = build_and_run(source, level, context)
    expect_output(outcome.stdout, source)
    if limit := re.search(rb";; max-rss-mb: (\d+)", source.read_bytes()):
        limit_mb = int(limit[1])
        expect(outcome.peak_mb <= limit_mb, f"used {outcome.peak_mb:.0f} MB of {limit_mb} allowed")


def check_library(source: Path, level: str, context: Context) -> None:
    output = build_and_run(source, level, context).stdout
    expect(output.endswith(" passed, 0 failed\n"), "it did not end with (check-report)")


def check_example(source: Path, context: Context) -> None:
    outcome = run(context.jird, "run", source, cwd=context.scratch).expect_status()
    expect(outcome.stdout != "", "it printed nothing")
    expect(outcome.stderr == "", f"it complained:\n{outcome.stderr}")


def cases() -> Iterator[Case]:
    for folder, check, levels in (
        ("library", check_library, ("-O2", "-O0")),
        ("r7rs", check_program, ("-O2", "-O0")),
        ("programs", check_program, ("-O2", "-O0")),
        ("bench", check_program, ("-O2",)),
    ):
        for source in sorted((TESTSUITE / folder).glob("*.scm")):
            for level in levels:
                yield Case(f"{name_of(source)} {level}", partial(check, source, level))
    for source in sorted((ROOT / "examples").glob("*.scm")):
        yield Case(name_of(source), partial(check_example, source))
