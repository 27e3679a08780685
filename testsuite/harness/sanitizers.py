"""Gathers what ASan and UBSan report, in a build that has them, and tests that they do report."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from harness.case import Case, Skipped, Tests, expect, expect_phrases
from harness.process import run
from harness.project import Project

FAULTY = """
(import :std/foreign)
(export main)
(begin-ffi (past-end too-far leak)
  (define-c-lambda past-end (scheme-object) int
    "___return(((volatile char*)jird_bytes(___arg1))[jird_length_of(___arg1)]);")
  (define-c-lambda too-far (int) int "___return(1 << ___arg1);")
  (define-c-lambda leak () void "for (int i = 0; i < 9; ++i) { void* volatile p = malloc(8); }"))
(def (main fault)
  (let (size (* 8 (string-length fault)))
    (case (string->symbol fault)
      ((past-end) (past-end (make-u8vector (* 100 size) 0)))
      ((too-far) (too-far size))
      ((leak) (leak)))
    (void)))
"""

DEEP_THROW = re.compile(r"(.*ignoring requested __asan_handle_no_return.*\n.*\n.*\n)+")

test: Tests[Project] = Tests()


def log_reports_in(folder: Path) -> None:
    """So a report counts even if its process was meant to fail, or nothing reads its status."""
    options = f"log_path='{folder}/report':print_cmdline=1:{os.environ.get('ASAN_OPTIONS', '')}"
    os.environ["ASAN_OPTIONS"] = options


def reports_in(folder: Path) -> list[str]:
    """Not the warning that ASan gives of a `throw` from deep in the stack, which is no fault."""
    logs = (file.read_text(errors="replace") for file in sorted(folder.glob("report.*")))
    return [log for log in logs if not DEEP_THROW.fullmatch(log)]


@test
def faults_of_a_program_are_fatal(project: Project) -> None:
    if not project.context.is_sanitized:
        raise Skipped("it needs `./build.sh test --sanitize`")
    project.write("main.ss", FAULTY)
    project.jird("build", "main.ss")
    for fault, report in (
        ("past-end", "AddressSanitizer: use-after-poison"),
        ("too-far", "runtime error: shift exponent 56"),
        ("leak", "LeakSanitizer"),
    ):
        outcome = run("env", "-u", "ASAN_OPTIONS", project.folder / "main", fault)
        expect(outcome.status == 134, f"{fault} ended with status {outcome.status}")
        expect_phrases(outcome.stderr, report)
    project.expect_refusal("build --static main.ss", "--sanitize")


def cases() -> Iterator[Case]:
    return test.cases("sanitizers", Project)
