"""Interface files change nothing: each test program gives the same IR and messages without them."""

import os
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import file_tests, programs, suites
from harness.case import ROOT, TESTSUITE, Case, Context, expect, expect_text, name_of
from harness.process import run


def copy_of_jird(context: Context) -> Path:
    """It has the same library, and no interfaces yet."""
    prefix = context.scratch / "copy"
    (prefix / "bin").mkdir(parents=True)
    (prefix / "lib" / "jird").mkdir(parents=True)
    (prefix / "lib" / "jird" / "stdlib").symlink_to(ROOT / "stdlib")
    return Path(shutil.copy(context.jird, prefix / "bin"))


def check_same_results(sources: list[Path], context: Context) -> None:
    plain = copy_of_jird(context)
    # With files in the place of their folders, interfaces can be neither read nor written.
    no_cache = context.scratch / "no-cache"
    no_cache.touch()
    (plain.parent.parent / "lib" / "jird" / "modules").touch()

    def compile_with(jird: Path, cache: Path, source: Path) -> str:
        env = os.environ | {"XDG_CACHE_HOME": str(cache)}
        outcome = run(jird, "ir", "--after=ssa", source.name, cwd=source.parent, env=env)
        expect(outcome.status in (0, 1), f"{outcome.command} ended with status {outcome.status}")
        return f"{name_of(source)}\n{outcome.stderr}{outcome.stdout}"

    for source in sources:
        expected = compile_with(plain, no_cache, source)
        compile_with(context.jird, context.scratch, source)
        expect_text(compile_with(context.jird, context.scratch, source), expected, name_of(source))


def check_library_is_saved(context: Context) -> None:
    modules = context.build_dir / "lib" / "jird" / "modules"
    for source in sorted((ROOT / "stdlib").rglob("*.s*")):
        file = modules / source.relative_to(ROOT / "stdlib").with_suffix(".ji")
        expect(file.is_file(), f"{name_of(source)} has no interface")


def cases() -> Iterator[Case]:
    yield Case("interfaces/stdlib", check_library_is_saved)
    groups = {name: programs.sources_in(TESTSUITE / name) for name in ("r7rs", "library", "bench")}
    groups["suites"] = suites.files()
    for name in ("diagnostics", "modules"):
        groups[name] = [file for file in file_tests.files_in(name) if file.suffix != ".ir"]
    for name, sources in groups.items():
        yield Case(f"interfaces/same-{name}", partial(check_same_results, sources))
