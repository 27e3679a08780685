"""Scheme suites: modules that export suites of :std/test under names that end in -test."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness.case import TESTSUITE, Case, Context, expect, expect_phrases, name_of
from harness.process import run
from harness.programs import run_in_mode

FOLDERS = ("gerbil", "std")

# The runner's last line. A suite that exits early lacks it.
PASSED = re.compile(r"(^|\n)OK$")
NO_CHECKS = "*** WARNING: no check ran"


def write_main(suite: Path, verbosity: int, folder: Path) -> Path:
    """A program that does for one suite what gxtest does."""
    main = folder / "run-suite.ss"
    main.write_text(
        "(import :std/test :std/test/runner)\n"
        "(export main)\n"
        "(def (main)\n"
        f"  (set-test-verbose! {verbosity})\n"
        f"  (exit (if (run-test-module! {json.dumps(str(suite), ensure_ascii=False)}) 0 1)))\n"
    )
    return main


def gxtest(suite: Path, verbosity: int, context: Context) -> list[str]:
    level = str(min(verbosity, 3))
    return [str(context.jird), "gxtest", "--global-env", "--level", level, str(suite)]


def find(name: str) -> Path:
    """Under testsuite/ if it is there."""
    return TESTSUITE / name if (TESTSUITE / name).exists() else Path(name).absolute()


def run_aloud(suite: Path, verbosity: int, context: Context) -> bool:
    """Runs one suite in a process of its own, and passes on what it prints."""
    if not suite.is_file():
        print(f"*** ERROR: {suite}: there is no such file")
        return False
    command = gxtest(suite, verbosity, context)
    has_ended, has_checks = False, True
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as child:
        for line in child.stdout or ():
            sys.stdout.buffer.write(line)
            sys.stdout.flush()
            has_ended = line == b"OK\n"
            has_checks &= not line.startswith(NO_CHECKS.encode())
    if child.returncode == 0 and has_ended and has_checks:
        return True
    print(f"*** ERROR: {suite.name} did not pass; it ended with status {child.returncode}")
    return False


def expect_passed(output: str) -> None:
    expect(PASSED.search(output) is not None, f"it did not run to its end:\n{output[-4000:]}")


def check_suite(suite: Path, mode: str, context: Context) -> None:
    if mode == "--interpret":
        outcome = run(*gxtest(suite, 0, context), cwd=context.scratch).expect_status()
    else:
        main = write_main(suite, 0, context.scratch)
        outcome = run_in_mode(main, mode, context, "-I", suite.parent)
    expect(NO_CHECKS not in outcome.stderr, "no check ran")
    expect_passed(outcome.stdout)


# The runner's own tests: what follows the imports of a suite, its status, and what it must print.
PASSING = '(def a-test (test-suite "a" (test-case "b" (check 1 => 1))))'
RUNNER_EXAMPLES = (
    (PASSING.replace("1 => 1", "'ERROR => 'ERROR"), 0, "example-test.ss:2"),
    (PASSING.replace("=> 1", "=> 2"), 1, "example-test.ss:2: (check 1 => 2)"),
    (PASSING.replace("=> 1", "=> missing"), 1, "`missing` is not defined"),
    (PASSING.replace("(check 1 => 1)", "(void)"), 1, "no check ran"),
    (PASSING.replace("a-test", "other"), 1, "no check ran"),
    (PASSING.replace("=> 1)", "=> 1) (exit 0)"), 1, "did not pass"),
    (PASSING + '(error "while loading")', 1, "while loading"),
    (PASSING + '(def (test-setup!) (error "x")) (def (test-cleanup!) (display "tidy"))', 1, "tidy"),
    (PASSING + '(def (test-cleanup!) (error "x"))', 1, "ERROR: test-cleanup!"),
    (PASSING + "(def (main) (exit 3))", 0, "OK"),
)


def check_runner(context: Context) -> None:
    def run_file(name: str, status: int, phrase: str) -> None:
        command = (TESTSUITE / "run_tests.py", "--build-dir", context.build_dir, "-v", "10", name)
        output = run(sys.executable, *command, cwd=context.scratch).expect_status(status).stdout
        expect_phrases(output, phrase)
        is_good = output.endswith("\nOK\n") and "ERROR" not in output and "FAIL" not in output
        expect(is_good == (status == 0), f"the status is {status}, but it printed:\n{output}")

    for body, status, phrase in RUNNER_EXAMPLES:
        (context.scratch / "example-test.ss").write_text(f"(import :std/test) (export #t)\n{body}")
        run_file("example-test.ss", status, phrase)
    run_file("std/test-test.ss", 0, "Test suite: :std/test")
    run_file("absent-test.ss", 1, "no such file")


def files() -> list[Path]:
    return [file for folder in FOLDERS for file in sorted((TESTSUITE / folder).rglob("*-test.ss"))]


def cases(is_thorough: bool) -> Iterator[Case]:
    yield Case("harness/runner", check_runner)
    for suite in files():
        # A library module is native code under the interpreter too.
        is_built = is_thorough or not suite.is_relative_to(TESTSUITE / "std")
        for mode in ("--interpret", "-O2") if is_built else ("--interpret",):
            yield Case(f"{name_of(suite)} {mode}", partial(check_suite, suite, mode))
