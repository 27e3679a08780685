"""Format, lint and type checks of the project's own source."""

import json
import os
import shlex
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness.case import ROOT, TESTSUITE, Case, Context
from harness.library import library_sources
from harness.process import run

CPP_FOLDERS = ("runtime", "frontend", "middle", "backend", "driver", "testsuite")


def cpp_files(pattern: str) -> list[Path]:
    return sorted(file for folder in CPP_FOLDERS for file in (ROOT / folder).rglob(pattern))


def check_format(_: Context) -> None:
    files = cpp_files("*.h") + cpp_files("*.cpp")
    run("clang-format-19", "--dry-run", "--Werror", *files).expect_status()


def check_tidy(file: Path, context: Context) -> None:
    """From version 22 it skips the system's headers, but cannot read another's precompiled ones."""
    rows = json.loads((context.build_dir / "compile_commands.json").read_text())
    commands = {Path(row["file"]).resolve(): row["command"] for row in rows}
    flags = [word for word in shlex.split(commands.get(file, "")) if word.startswith("-D")]
    flags += ["-std=c++20", f"-I{ROOT}", f"-I{context.build_dir / 'generated'}"]
    run("clang-tidy-22", "--quiet", file, "--", *flags).expect_status()


def check_types(context: Context) -> None:
    # Debian's comes first: other versions disagree on what is strict.
    mypy = shutil.which("mypy", path=os.defpath) or "mypy"
    files = sorted(ROOT.joinpath("tools").rglob("*.py")) + sorted(TESTSUITE.rglob("*.py"))
    run(mypy, "--strict", "--cache-dir", context.scratch, *files).expect_status()


def check_library(file: Path, context: Context) -> None:
    run(context.jird, "check", "--werror", file).expect_status()


def cases() -> Iterator[Case]:
    yield Case("lint/clang-format", check_format)
    yield Case("lint/mypy", check_types)
    for file in cpp_files("*.cpp"):
        yield Case(f"lint/clang-tidy {file.relative_to(ROOT)}", partial(check_tidy, file))
    for file in library_sources():
        yield Case(f"lint/check {file.relative_to(ROOT)}", partial(check_library, file))
