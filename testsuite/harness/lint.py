"""Format, lint and type checks of the project's own source."""

import json
import os
import re
import shlex
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness.case import ROOT, TESTSUITE, Case, Context
from harness.library import library_sources
from harness.process import Failure, run

CPP_FOLDERS = ("runtime", "frontend", "middle", "backend", "driver", "testsuite")
# These define what another file of their folder does.
STANDING_ALONE = ("limbs_boost.cpp", "no_line_editor.cpp", "bench/*/*.cpp")


def cpp_files(pattern: str) -> list[Path]:
    return sorted(file for folder in CPP_FOLDERS for file in (ROOT / folder).rglob(pattern))


def check_format(_: Context) -> None:
    files = cpp_files("*.h") + cpp_files("*.cpp")
    run("clang-format-19", "--dry-run", "--Werror", *files).expect_status()


def tidy_units() -> dict[str, list[Path]]:
    """A folder's files are checked as one, since their headers take most of the time."""
    units: dict[str, list[Path]] = {}
    for file in cpp_files("*.cpp"):
        unit = file if any(map(file.match, STANDING_ALONE)) else file.parent
        units.setdefault(str(unit.relative_to(ROOT)), []).append(file)
    return units


def check_tidy(files: list[Path], context: Context) -> None:
    """They are pasted rather than included, because some checks see only the main file."""
    joined = context.scratch / "joined.cpp"
    lines: list[str] = []
    places: list[str] = []
    for file in files:
        # The directive makes the check for repeated includes start afresh.
        text = [*file.read_text().splitlines(), "#undef JIRD_NEXT_FILE"]
        lines += text
        places += [f"{file.relative_to(ROOT)}:{number + 1}" for number in range(len(text))]
    joined.write_text("\n".join(lines))

    rows = json.loads((context.build_dir / "compile_commands.json").read_text())
    words = {word for row in rows for word in shlex.split(row["command"])}
    flags = sorted(word for word in words if word.startswith("-D"))
    flags += ["-std=c++20", f"-I{ROOT}", f"-I{context.build_dir / 'generated'}"]
    config = f"--config-file={ROOT / '.clang-tidy'}"
    try:
        run("clang-tidy-22", "--quiet", config, joined, "--", *flags).expect_status()
    except Failure as failure:
        place = re.escape(str(joined)) + r":(\d+)"
        raise Failure(re.sub(place, lambda at: places[int(at[1]) - 1], str(failure))) from None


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
    for name, files in tidy_units().items():
        yield Case(f"lint/clang-tidy {name}", partial(check_tidy, files))
    for file in library_sources():
        yield Case(f"lint/check {file.relative_to(ROOT)}", partial(check_library, file))
