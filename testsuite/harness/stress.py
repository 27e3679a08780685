"""A sample of the suites under JIRD_GC_STRESS. `--gc-stress N` puts every test under it."""

from collections.abc import Iterator
from functools import partial

from harness import suites
from harness.case import TESTSUITE, Case, Context
from harness.process import run

INTERPRETED = (
    "gerbil/test/threads-test.ss gerbil/test/control-test.ss gerbil/test/macro-test.ss "
    "gerbil/test/table-test.ss gerbil/test/mop-test.ss gerbil/test/ports-test.ss "
    "std/foreign/callback-test.ss std/text/json-test.ss std/db/sqlite-test.ss"
)
NATIVE = "gerbil/test/control-test.ss std/foreign/callback-test.ss"


def check_suite(name: str, mode: str, context: Context) -> None:
    suite = TESTSUITE / name
    main = suites.write_main(suite, 0, context.scratch)
    command = ("env", "JIRD_GC_STRESS=50", context.jird, "run", mode, "-I", suite.parent, main)
    output = run(*command, cwd=context.scratch).expect_status().stdout
    suites.expect_passed(output)


def cases() -> Iterator[Case]:
    for mode, names in (("--interpret", INTERPRETED), ("-O2", NATIVE)):
        for name in names.split():
            yield Case(f"stress/{name} {mode}", partial(check_suite, name, mode))
