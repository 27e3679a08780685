"""Interface files change nothing: each test program gives the same IR and messages without them."""

import os
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import file_tests, programs, suites
from harness.case import ROOT, TESTSUITE, Case, Context, expect, expect_text, name_of
from harness.library import library_sources
from harness.process import run
from harness.project import Project

# Without interfaces, each program has the whole library that it imports expanded again.
SAMPLE_SIZE = 12


def copy_of_jird(context: Context) -> Path:
    """It has the same library, and no interfaces yet."""
    prefix = context.scratch / "copy"
    (prefix / "bin").mkdir(parents=True)
    (prefix / "lib" / "jird").mkdir(parents=True)
    (prefix / "lib" / "jird" / "stdlib").symlink_to(ROOT / "stdlib")
    for name in ("include", "external"):
        (prefix / "lib" / "jird" / name).symlink_to(context.build_dir / "lib" / "jird" / name)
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
    for source in library_sources():
        file = modules / source.relative_to(ROOT / "stdlib").with_suffix(".ji")
        expect(file.is_file(), f"{name_of(source)} has no interface")


def check_outside_influence(context: Context) -> None:
    project = Project(context)
    project.write("helper.ss", '(export word) (def (word) (getenv "WORD"))')
    project.write("macro.ss", '(export m) (defsyntax (m stx) (getenv "WORD"))')
    project.write("user.ss", '(import "lib") (export shown) (def shown value)')
    project.write("main.ss", '(import "user") (display shown)')
    for body in (
        '(defsyntax (m stx) (getenv "WORD")) (def value (m))',
        '(def value (let () (defsyntax (m stx) (getenv "WORD")) (m)))',
        '(defrules m () ((_) (equal? (getenv "WORD") "one") "one") ((_) "two")) (def value (m))',
        '(import (for-syntax "helper")) (defsyntax (m stx) (word)) (def value (m))',
        '(import "macro") (def value (m))',
        '(def value (cond-expand (,(equal? (getenv "WORD") "one") "one") (else "two")))',
    ):
        project.write("lib.ss", f"(export value) {body}")
        for word in ("one", "two"):
            project.env["WORD"] = word
            expect_text(project.jird("run", "--interpret", "main.ss").stdout, word, body)


def check_state_of_macros(context: Context) -> None:
    project = Project(context)
    counter = "(begin-syntax (def n 0)) (defsyntax (next stx) (set! n (+ n 1)) n)"
    project.write("counter.ss", f"(export next) {counter}")
    project.write("first.ss", '(import "counter") (display (next))')
    project.write("main.ss", '(import "first" "counter") (display (next))')
    for _ in range(2):
        expect_text(project.jird("run", "--interpret", "main.ss").stdout, "12")


def check_error_sites(context: Context) -> None:
    project = Project(context)
    project.write("rules.ss", "(export head)\n(defrule (head x)\n  (car x))")
    project.write("lib.ss", '(import "rules") (export f)\n(def (f x) (head x))')
    project.write("main.ss", '(import "lib") (f (read (open-input-string "5")))')
    expanded = project.jird("run", "--interpret", "main.ss", status=70).stderr
    expect("rules.ss:3:3" in expanded, f"the place is not in:\n{expanded}")
    saved = project.cached("*.ji")
    expect(len(saved) == 2, f"the interfaces are {saved}")
    expect_text(project.jird("run", "--interpret", "main.ss", status=70).stderr, expanded)
    expect(project.cached("*.ji") == saved, "the interfaces were written again")


def cases(is_thorough: bool) -> Iterator[Case]:
    yield Case("interfaces/outside-influence", check_outside_influence)
    yield Case("interfaces/state-of-macros", check_state_of_macros)
    yield Case("interfaces/error-sites", check_error_sites)
    yield Case("interfaces/stdlib", check_library_is_saved)
    groups = {name: programs.sources_in(TESTSUITE / name) for name in ("r7rs", "library", "bench")}
    groups["suites"] = suites.files()
    for name in ("diagnostics", "modules"):
        groups[name] = [file for file in file_tests.files_in(name) if file.suffix != ".ir"]
    for name, sources in groups.items():
        sample = sources if is_thorough else sources[:: len(sources) // SAMPLE_SIZE + 1]
        yield Case(f"interfaces/same-{name}", partial(check_same_results, sample))
