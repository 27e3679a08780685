"""Source files that carry a command and patterns for its output. See docs/testing.md."""

import shlex
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from pathlib import Path

from harness import directives
from harness.case import TESTSUITE, Case, Context, expect, name_of
from harness.process import Failure, run

FOLDERS = ("diagnostics", "errors", "modules", "middle", "backend")
SUFFIXES = (".scm", ".ss", ".ir")

# The matcher's own tests: checks, an output, and whether they match.
MATCHER_EXAMPLES = (
    (";; CHECK: a\n;; CHECK: b", "a b", True),
    (";; CHECK: b\n;; CHECK: a", "a b", False),
    (";; CHECK: a.{{[0-9]{2}}}", "a.12", True),
    (";; CHECK: a.{{[0-9]+}}", "ax12", False),
    (";; CHECK: a\n;; CHECK-NEXT: b", "a\nb", True),
    (";; CHECK: a\n;; CHECK-NEXT: b", "a b\n\nb", False),
    (";; CHECK: a\n;; CHECK-NOT: x\n;; CHECK: b", "x a b x", True),
    (";; CHECK: a\n;; CHECK-NOT: x\n;; CHECK: b", "a x b", False),
    (";; CHECK: a\n;; CHECK-NOT: x", "a\nx", False),
    (";; CHECK-LABEL: f\n;; CHECK: a\n;; CHECK-LABEL: g", "f g a g", False),
    (";; CHECK: oops", "(car) ;; CHECK: oops", False),
    (";; CHECK-NXET: a", "a", False),
)


def check_matcher(_: Context) -> None:
    for checks, output, should_match in MATCHER_EXAMPLES:
        try:
            directives.match(directives.parse(checks), output)
            matched = True
        except Failure:
            matched = False
        expect(matched == should_match, f"{checks!r} on {output!r}: matched is {matched}")


def check_file(file: Path, context: Context) -> None:
    found = directives.parse(file.read_bytes().decode(errors="replace"))
    commands = [shlex.split(each.text) for each in found if each.kind == "RUN"]
    status = next((int(each.text) for each in found if each.kind == "STATUS"), 0)
    expect(bool(commands), "there is no RUN line")
    has_checks = any(each.kind.startswith("CHECK") for each in found)
    expect(has_checks or status == 0, "a failure is expected, but no CHECK line says which")
    for command in commands:
        settings = list(takewhile(lambda word: "=" in word, command))
        program, *words = command[len(settings) :]
        expect(program == "jird", "a RUN line must start with jird")
        temporary = str(context.scratch / "out")
        words = [word.replace("%s", file.name).replace("%t", temporary) for word in words]
        outcome = run("env", *settings, context.jird, *words, cwd=file.parent).expect_status(status)
        directives.match(found, outcome.stdout + outcome.stderr)


def files_in(folder: str) -> list[Path]:
    return [
        file
        for file in sorted((TESTSUITE / folder).rglob("*"))
        if file.suffix in SUFFIXES and "lib" not in file.relative_to(TESTSUITE).parts
    ]


def cases() -> Iterator[Case]:
    yield Case("harness/directives", check_matcher)
    for folder in FOLDERS:
        for file in files_in(folder):
            yield Case(name_of(file), partial(check_file, file))
