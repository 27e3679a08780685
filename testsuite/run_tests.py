#!/usr/bin/env python3
"""Runs jird's tests, on all cores."""

import argparse
import os
import sys
import tempfile
import textwrap
import time
import traceback
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from harness import driver, file_tests, lint, programs, random_programs, units
from harness.case import ROOT, Case, Context
from harness.process import Failure


def run_case(case: Case, build_dir: Path) -> tuple[bool, str]:
    """Whether the case passed, and its report."""
    start = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="jird-test-") as scratch:
        try:
            case.check(Context(build_dir, Path(scratch)))
            return True, f"ok   {case.name} ({time.monotonic() - start:.1f} s)"
        except Failure as failure:
            complaint = str(failure)
        except Exception:
            complaint = traceback.format_exc()
    return False, f"FAIL {case.name}\n{textwrap.indent(complaint.rstrip(), '     ')}"


def select_cases(options: argparse.Namespace) -> list[Case]:
    cases: list[Case] = []
    if not options.only_lint:
        # Listing the units needs their binary, which a filter that names another suite does not.
        others = [*file_tests.cases(), *driver.cases(), *programs.cases()]
        others += random_programs.cases(range(*options.seeds))
        suites = {case.name.partition("/")[0] for case in others}
        if not options.texts or any(text.partition("/")[0] not in suites for text in options.texts):
            cases += units.cases(options.build_dir)
        cases += others
    if options.lint or options.only_lint:
        cases += lint.cases()
    return [case for case in cases if any(text in case.name for text in options.texts or [""])]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="*", metavar="TEXT", help="run tests whose names hold one")
    parser.add_argument("--build-dir", type=Path, default=ROOT / "build")
    parser.add_argument("--lint", action="store_true", help="add format, lint and type checks")
    parser.add_argument("--only-lint", action="store_true", help="run just those checks")
    parser.add_argument(
        "--seeds",
        nargs=2,
        type=int,
        default=(0, 4),
        metavar=("FIRST", "END"),
        help="the seeds of the random programs",
    )
    options = parser.parse_intermixed_args()
    options.build_dir = options.build_dir.absolute()
    try:
        cases = select_cases(options)
    except Failure as failure:
        sys.exit(f"cannot list the tests: {failure}")
    if not cases:
        print("No test matches.")

    failed: list[str] = []
    with tempfile.TemporaryDirectory(prefix="jird-cache-") as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
        try:
            running = {pool.submit(run_case, case, options.build_dir): case for case in cases}
            for finished in as_completed(running):
                passed, report = finished.result()
                print(report, flush=True)
                if not passed:
                    failed.append(running[finished].name)
        finally:
            pool.shutdown(cancel_futures=True)

    print()
    for name in sorted(failed):
        print(f"failed: {name}")
    print(f"{len(cases) - len(failed)} passed, {len(failed)} failed")
    return 0 if cases and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
