"""Tests of what docs/builds.md says of rebuilds and of the cache."""

import contextlib
import os
import pty
import random
import re
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from harness.case import Case, Tests, expect, expect_phrases, expect_text
from harness.large_project import Edit, write_project
from harness.project import HELLO, IMPORTS, Project

test: Tests[Project] = Tests()


def expect_few_changes(project: Project, edits: list[Edit], most: int) -> None:
    def units() -> set[str]:
        project.jird("build", "-S", "main.ss")
        text = (project.folder / "main.c").read_text()
        return {unit for unit in text.split('#include "runtime/abi/unit.h"') if "JIRD_CODE" in unit}

    before = units()
    expect(len(before) > 6, f"the program makes only {len(before)} units, which proves nothing")
    for edit in edits:
        edit.apply(project.folder)
        after = units()
        # The top level shares a unit with the sites.
        allowed = 1 if "comment" in edit.name else most
        expect(len(after - before) <= allowed, f"{edit.name} changed {len(after - before)} units")
        before = after


@test
def edits_to_a_project_change_few_units(project: Project) -> None:
    expect_few_changes(project, write_project(project.folder, 1000), most=3)


@test
def an_edit_to_a_long_procedure_changes_few_units(project: Project) -> None:
    steps = "".join(f'(displayln (map (lambda (n) (/ n {i})) items) "{i}")\n'
                    for i in range(1, 200))
    project.write("main.ss", f"(export main) (def (main . words) (def items (read))\n{steps})")
    added = '(read)) (for-each (lambda (item) (displayln "new" (car item))) items)'
    expect_few_changes(project, [Edit("a first step", "main.ss", "(read))", added)], most=4)


@test
def an_unchanged_program_skips_the_passes(project: Project) -> None:
    project.write("base.ss", "(import :std/sugar) (export #t) (defstruct cell (x))")
    project.write("part.ss", "(import ./base) (export word) (def word (cell-x (cell 'first)))")
    project.write("main.ss", '(import ./part) (export main) (def (main) (displayln word))')
    expect_text(project.jird("run", "main.ss").stdout, "first\n")
    for unit in project.cache.glob("*.o"):
        unit.unlink()
    log = project.use_launcher('echo >>"$log"; exec "$@"')
    expect_text(project.jird("run", "main.ss").stdout, "first\n")
    expect_text(log.read_text(), "", "the compilers that ran")
    expect(len(list(project.cache.glob("*.sum"))) == 1, "the second build had another fingerprint")
    project.write("part.ss", "(export word) (def word 'other)")
    expect_text(project.jird("run", "main.ss").stdout, "other\n")


@test
def a_macro_may_depend_on_anything(project: Project) -> None:
    macro = '(defsyntax (setting form) (getenv "SETTING"))'
    project.write("part.ss", f"(export setting) {macro}")
    project.write("main.ss", "(import ./part) (export main) (def (main) (displayln (setting)))")
    for setting in ("one", "two", "one"):
        project.env["SETTING"] = setting
        expect_text(project.jird("run", "main.ss").stdout, f"{setting}\n")


@test
def a_comment_moves_the_places_in_errors(project: Project) -> None:
    for comments in (0, 2):
        project.write("fails.scm", IMPORTS + ";\n" * comments + "(car (cdr (command-line)))\n")
        message = project.jird("run", "fails.scm", status=70).stderr
        expect_phrases(message, f"fails.scm:{2 + comments}:")


@test
def damage_to_the_cache_does_no_harm(project: Project) -> None:
    sound = project.build_hello()
    choose = random.Random(0)
    for number, file in enumerate(sorted(project.cache.iterdir())):
        content = bytearray(file.read_bytes() or b"-")
        content[choose.randrange(len(content))] ^= 1
        file.write_bytes(content)
        if number == 0:
            file.unlink()
            file.mkdir()
    expect_text(project.jird("run", "hello.scm").stdout, "hello\n")
    expect(project.build_hello() == sound, "the damage reached the executable")


@test
def the_cache_keeps_to_its_limit(project: Project) -> None:
    def greet(number: int) -> None:
        project.write(f"{number}.scm", IMPORTS + f"(write {number})")
        expect_text(project.jird("run", f"{number}.scm").stdout, str(number))

    for limit, kilobytes in (("1M", 1024), ("1K", 4)):
        project.env["JIRD_CACHE_MAX"] = limit
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(greet, (kilobytes, kilobytes + 1)))
        greet(kilobytes)
        size = sum(file.stat().st_size for file in project.cache.iterdir())
        expect(size <= kilobytes * 1024, f"{size} bytes are more than {limit}")
    project.expect_no_temporaries()
    project.env["JIRD_CACHE_MAX"] = "plenty"
    expect_phrases(project.jird("run", "4.scm", status=1).stderr, "JIRD_CACHE_MAX must be a size")


@test
def the_same_source_gives_the_same_bytes(project: Project) -> None:
    project.write("part.ss", "(export #t) (defstruct box2 (item)) (def (pick . all) (car all))")
    project.write("main.ss", "(import ./part) (export main) (def (main . words)\n"
                             "  (displayln (pick (box2-item (box2 (gensym))) words)))")
    project.jird("build", "main.ss")
    first = (project.folder / "main").read_bytes()
    project.folder = project.folder.rename(project.context.scratch / "moved")
    os.utime(project.folder / "part.ss", (0, 0))
    project.env["XDG_CACHE_HOME"] = str(project.context.scratch / "another cache")
    project.jird("build", "-j1", "main.ss", "-o", "again")
    expect((project.folder / "again").read_bytes() == first, "the executables differ")


@test
def progress_is_shown_only_on_a_terminal(project: Project) -> None:
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        ["setsid", "--ctty", "--wait", project.executable, "build", "hello.scm"],
        cwd=project.folder, env=project.env | {"TERM": "xterm"}, stdin=terminal, stderr=terminal,
    ):
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    steps = re.search(rb"\[1/\d+\] Compiling.*Linking\r\x1b\[K$", shown)
    expect(steps is not None, f"it shows {shown!r}")
    project.write("hello.scm", "\n" + HELLO)
    expect_text(project.jird("build", "hello.scm").stderr, "")


@test
def cache_is_reused_until_the_source_changes(project: Project) -> None:
    project.jird("run", "hello.scm")
    first = project.cached()
    expect(bool(project.cached("*.o")), "no object was cached")
    expect_text(project.jird("run", "hello.scm").stdout, "hello\n")
    project.jird("build", "hello.scm")
    expect(project.cached() == first, "an unchanged program was compiled again")
    project.write("hello.scm", HELLO.replace("hello", "howdy"))
    expect_text(project.jird("run", "hello.scm").stdout, "howdy\n")


@test
def simultaneous_runs(project: Project) -> None:
    with ThreadPoolExecutor(4) as pool:
        for outcome in pool.map(lambda _: project.jird("run", "hello.scm"), range(4)):
            expect_text(outcome.stdout, "hello\n")
    project.expect_no_temporaries()


@test
def works_without_a_home(project: Project) -> None:
    del project.env["XDG_CACHE_HOME"]
    project.env.pop("HOME", None)
    expect_text(project.jird("run", "hello.scm").stdout, "hello\n")
    project.expect_no_temporaries()


def large_program(edited: bool) -> str:
    count = 400
    lines = [IMPORTS]
    for n in range(count):
        extra = "\n (write 'edited)\n" if edited and n == count // 2 else ""
        lines.append(
            f"(define (step-{n} items) {extra}"
            f" (if (pair? items) (cons (+ (car items) {n}) (step-{n} (cdr items))) '()))"
        )
    lines.append(f"(define steps (vector {' '.join(f'step-{n}' for n in range(count))}))")
    lines.append("(vector-for-each (lambda (step) (write (step '(1 2)))) steps)")
    return "\n".join(lines)


@test
def one_edit_recompiles_little(project: Project) -> None:
    project.write("large.scm", large_program(edited=False))
    project.jird("build", "large.scm")
    before = project.cached("*.o")
    expect(len(before) > 3, f"the program makes only {len(before)} units, which proves nothing")
    project.write("large.scm", large_program(edited=True))
    expect("edited" in project.jird("run", "large.scm").stdout, "the edit had no effect")
    recompiled = len(project.cached("*.o") - before)
    expect(recompiled <= 3, f"one edit recompiled {recompiled} of {len(before)} units")


def cases() -> Iterator[Case]:
    return test.cases("builds", Project)
