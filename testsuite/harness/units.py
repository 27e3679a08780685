"""GoogleTest units. Each runs in its own process, so that a crash fails only one."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness.case import Case, Context
from harness.process import run


def check_unit(name: str, context: Context) -> None:
    binary = context.build_dir / "unit_tests"
    run(binary, f"--gtest_filter={name}", "--gtest_brief=1", cwd=context.scratch).expect_status()


def cases(build_dir: Path) -> Iterator[Case]:
    binary = build_dir / "unit_tests"
    suite = ""
    for line in run(binary, "--gtest_list_tests").expect_status().stdout.splitlines():
        if line.startswith(" "):
            name = suite + line.split()[0]
            yield Case(f"unit/{name}", partial(check_unit, name))
        elif line:
            suite = line.split()[0]
