"""Runs the targets of testsuite/fuzz/, on seeds from the repository's own files."""

import os
import random
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness.case import ROOT, TESTSUITE, Case, Context, Skipped
from harness.process import Failure, Outcome, run

LONGEST_SEED = 900
QUICK_SEED_COUNT = 200
# The parts of the library that forms written in C++ rely on. They need no evaluator.
LIBRARY_PARTS = re.compile(r"(jird|scheme|gerbil|std/types|std/foreign)[/.]")


@dataclass(frozen=True)
class Target:
    name: str
    longest_input: int
    quick_runs: int


TARGETS = (
    Target("reader", 300, 8000),
    Target("expander", 1500, 2000),
    Target("types", 400, 6000),
    Target("interface", 4000, 2000),
)


def scheme_texts() -> Iterator[str]:
    for folder in (TESTSUITE, ROOT / "examples", ROOT / "stdlib/gerbil"):
        for file in sorted(folder.rglob("*.s[scl]*")):
            yield file.read_text(errors="replace")


def pieces_of(text: str) -> Iterator[str]:
    """Runs of top-level forms or of test cases, each with the imports that the fuzzer has."""
    text = re.sub(r"^\s*;.*\n", "", text, flags=re.M)
    if text.startswith("(import ("):
        header = "(import (scheme base) (scheme write) (scheme case-lambda) (scheme lazy))\n"
    else:
        header = "".join(f"(import {id})\n" for id in (":std/types", ":std/foreign") if id in text)
    text = re.sub(r'^ +\(test-case ".*"', "(let ()", text, flags=re.M)
    text = re.sub(r"\(check (.*) => ", r"(equal? \1 ", text)
    piece = header
    for form in re.split(r"^(?=\()", text, flags=re.M):
        is_whole = len(form) <= LONGEST_SEED and form.count("(") == form.count(")")
        if not is_whole or form.startswith(("(import", "(export")):
            continue
        if len(piece + form) > LONGEST_SEED:
            yield piece
            piece = header
        piece += form
    yield piece


def source_seeds() -> list[str]:
    return [piece for text in scheme_texts() for piece in pieces_of(text)]


def reader_seeds() -> list[str]:
    lines = (line for text in scheme_texts() for line in text.splitlines())
    literals = (line for line in lines if re.search(r"#[^tf(]|\\|\||\d[./e@]\d", line))
    return [line.strip() for line in literals if line.count("(") == line.count(")")]


def type_seeds() -> list[str]:
    """Two types each, from signatures and from the unit tests."""
    types = [found for text in scheme_texts() for found in re.findall(r"\(sig \S+ (.*)\)", text)]
    for file in sorted(TESTSUITE.glob("unit/types/*.cpp")):
        types += re.findall(r'"(\([^"]*\))"', file.read_text())
    return [f"{first} {second}" for first, second in zip(types, types[1:])]


def write_seeds(seeds: list[str], count: int, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    seeds = sorted(set(seeds))
    for number, seed in enumerate(random.Random(0).sample(seeds, min(count, len(seeds)))):
        (folder / str(number)).write_text(seed)


def copy_library(build_dir: Path, folder: Path) -> None:
    """With the interfaces that the build has. The fuzzer makes the others."""
    shutil.rmtree(folder / "stdlib", ignore_errors=True)
    for source in filter(Path.is_file, (ROOT / "stdlib").rglob("*")):
        name = source.relative_to(ROOT / "stdlib")
        if LIBRARY_PARTS.match(str(name)):
            saved = "modules" / name.with_suffix(".ji")
            for file, copy in ((source, "stdlib" / name), (build_dir / "lib/jird" / saved, saved)):
                if file.exists():
                    (folder / copy).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy2(file, folder / copy)


def prepare(target: Target, build_dir: Path, folder: Path, seed_count: int) -> None:
    """Fills the folder in which the target runs."""
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    seeds = {"reader": reader_seeds, "types": type_seeds}.get(target.name, source_seeds)()
    if target.name in ("expander", "interface"):
        copy_library(build_dir, folder)
    if target.name == "interface":
        write_seeds(seeds, seed_count, folder / "sources")
        write_seeds([], 0, folder / "seeds")
        run(build_dir / "fuzz/save-interfaces", "sources", "seeds", cwd=folder).expect_status()
    else:
        write_seeds(seeds, seed_count, folder / "seeds")
    if not any((folder / "seeds").iterdir()):
        raise Failure(f"there are no seeds for {target.name}")


def fuzz(target: Target, build_dir: Path, folder: Path, *flags: str, seconds: int) -> Outcome:
    """A finding stays in the folder."""
    # Leaks are looked for at the end: the prelude, kept between inputs, looks like one each time.
    flags += (f"-max_len={target.longest_input}", "-timeout=60", "-detect_leaks=0")
    flags += ("-print_funcs=0",)
    outcome = run(
        build_dir / "fuzz" / target.name,
        *flags,
        "corpus",
        "seeds",
        cwd=folder,
        env={**os.environ, "ASAN_OPTIONS": "malloc_context_size=2:quarantine_size_mb=64"},
        seconds=seconds,
    )
    if outcome.status != 0:
        report = re.sub(r"^#\d+\t.*\n", "", outcome.stderr, flags=re.M)
        raise Failure(f"{outcome.command}\nin {folder}\n{report[-12000:]}")
    return outcome


def check_quickly(target: Target, context: Context) -> None:
    if not (context.build_dir / "fuzz/fuzzer").exists():
        raise Skipped("the build has no fuzzer, which needs clang's libFuzzer (libclang-rt)")
    prepare(target, context.build_dir, context.scratch, QUICK_SEED_COUNT)
    flags = ("-seed=1", f"-runs={target.quick_runs}", "-keep_seed=1", "-reload=0")
    fuzz(target, context.build_dir, context.scratch, *flags, seconds=600)


def cases() -> Iterator[Case]:
    for target in TARGETS:
        yield Case(f"fuzz/{target.name}", partial(check_quickly, target))
