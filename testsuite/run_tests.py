#!/usr/bin/env python3
"""Runs jird's tests on all cores, or the Scheme suites in the given .ss files."""

import argparse
import os
import sys
import tempfile
import textwrap
import time
import traceback
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from harness import (
    build_faults,
    builds,
    cross,
    debugging,
    driver,
    edges,
    endings,
    examples,
    file_tests,
    fuzzing,
    gerbil_commands,
    gerbil_packages,
    help_pages,
    installing,
    interactive,
    interfaces,
    launchers,
    limits,
    lint,
    programs,
    random_programs,
    reference,
    sanitizers,
    scripts,
    stages,
    stress,
    suites,
    typed_library,
    units,
    wide_calls,
    wild_calls,
)
from harness.case import ROOT, Case, Context, Skipped, is_sanitized
from harness.process import Failure


def run_case(case: Case, build_dir: Path) -> str:
    """Its report, which starts with ok, skip or FAIL."""
    start = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="jird-test-") as scratch:
        try:
            case.check(Context(build_dir, Path(scratch)))
            return f"ok   {case.name} ({time.monotonic() - start:.1f} s)"
        except Skipped as reason:
            return f"skip {case.name}: {reason}"
        except Failure as failure:
            complaint = str(failure)
        except Exception:
            complaint = traceback.format_exc()
    return f"FAIL {case.name}\n{textwrap.indent(complaint.rstrip(), '     ')}"


def ordinary_cases(options: argparse.Namespace) -> Iterator[Case]:
    """All but the units and the lint."""
    for kind in (
        *(file_tests, driver, builds, build_faults, launchers, scripts, interactive, stages),
        *(programs, edges, stress, reference, typed_library, debugging, help_pages),
        *(gerbil_commands, gerbil_packages, fuzzing, sanitizers, wide_calls),
    ):
        yield from kind.cases()
    for kind in (suites, interfaces, examples, installing, wild_calls, limits, endings, cross):
        yield from kind.cases(options.thorough)
    yield from random_programs.cases(range(*options.seeds))


def select_cases(options: argparse.Namespace) -> list[Case]:
    cases: list[Case] = []
    if options.targets:
        cases += cross.suite_cases(options.targets)
    elif not options.only_lint:
        others = list(ordinary_cases(options))
        # Listing the units needs their binary, which a filter that names another group does not.
        groups = {case.name.partition("/")[0] for case in others}
        if not options.texts or any(text.partition("/")[0] not in groups for text in options.texts):
            cases += units.cases(options.build_dir)
        cases += others
    if options.lint or options.only_lint:
        cases += lint.cases()
    return [case for case in cases if any(text in case.name for text in options.texts or [""])]


def hide_users_modules(folder: Path) -> None:
    """Or else what the user has installed for Gerbil could stand for a module of the tests."""
    for name in [name for name in os.environ if name.startswith("GERBIL_")]:
        del os.environ[name]
    folder.mkdir()
    os.environ["HOME"] = str(folder)


def run_suites(files: list[str], options: argparse.Namespace) -> list[str]:
    """Those that failed."""
    with tempfile.TemporaryDirectory(prefix="jird-test-") as scratch:
        context = Context(options.build_dir, Path(scratch))
        return [
            file
            for file in files
            if not suites.run_aloud(suites.find(file), options.verbosity, context)
        ]


def run_cases(cases: list[Case], build_dir: Path) -> tuple[list[str], list[str]]:
    """The names of those that failed, and the reports of those that were skipped."""
    failed: list[str] = []
    skipped: list[str] = []
    pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
    try:
        running = {pool.submit(run_case, case, build_dir): case for case in cases}
        for finished in as_completed(running):
            report = finished.result()
            print(report, flush=True)
            if report.startswith("FAIL"):
                failed.append(running[finished].name)
            elif report.startswith("skip"):
                skipped.append(report)
    finally:
        pool.shutdown(cancel_futures=True)
    return failed, skipped


def suite_files(texts: list[str]) -> list[str]:
    """The arguments that end in .ss, unless they name a test of another kind."""
    files = [text for text in texts if text.endswith(".ss")]
    others = [case.name for case in (*file_tests.cases(), *programs.cases())] if files else []
    return [file for file in files if file not in (name.split()[0] for name in others)]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "texts",
        nargs="*",
        metavar="FILE.ss | TEXT",
        help="a suite, under testsuite/ or anywhere else; or text in the names of tests",
    )
    parser.add_argument(
        "-v",
        dest="verbosity",
        type=int,
        default=1,
        metavar="N",
        help="from 1 a FILE names each suite, from 2 each case, and from 3 each check",
    )
    parser.add_argument("--build-dir", type=Path, default=ROOT / "build")
    parser.add_argument("--lint", action="store_true", help="add format, lint and type checks")
    parser.add_argument("--thorough", action="store_true", help="add the tests that are slow")
    parser.add_argument("--sanitize", action="store_true", help="insist on ASan and UBSan")
    parser.add_argument("--only-lint", action="store_true", help="run just those checks")
    parser.add_argument(
        "--gc-stress",
        type=int,
        metavar="N",
        help="collect every N allocations, in jird and in what it builds, and verify the heap",
    )
    parser.add_argument(
        "--target",
        dest="targets",
        action="append",
        choices=[target for target in cross.TARGETS if "linux" in target],
        help="run only the Scheme suites, built for this target; may be repeated",
    )
    parser.add_argument(
        "--seeds",
        nargs=2,
        type=int,
        default=(0, 240),
        metavar=("FIRST", "END"),
        help="the seeds of the random programs",
    )
    options = parser.parse_intermixed_args()
    options.build_dir = options.build_dir.absolute()
    if options.sanitize and not is_sanitized(options.build_dir):
        parser.error(f"{options.build_dir} was not configured with --sanitize")
    return options


def main() -> int:
    options = parse_options()
    files = [] if options.only_lint or options.targets else suite_files(options.texts)
    options.texts = [text for text in options.texts if text not in files]
    wants_cases = bool(options.texts) or not files
    try:
        cases = select_cases(options) if wants_cases else []
    except Failure as failure:
        sys.exit(f"cannot list the tests: {failure}")
    if wants_cases and not cases:
        print("ERROR: no test matches.")
        return 1

    with tempfile.TemporaryDirectory(prefix="jird-cache-") as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        os.environ["JIRD_TESTED"] = str(options.build_dir / "bin" / "jird")
        if options.gc_stress is not None:
            os.environ["JIRD_GC_STRESS"] = str(options.gc_stress)
        sanitizers.log_reports_in(Path(cache))
        failed = run_suites(files, options)
        hide_users_modules(Path(cache, "home"))
        failed_cases, skipped = run_cases(cases, options.build_dir)
        failed += failed_cases
        if reports := sanitizers.reports_in(Path(cache)):
            print(*reports, sep="\n")
            failed.append(f"the sanitizers, with {len(reports)} reports")

    print()
    for report in sorted(skipped):
        print(report)
    for name in sorted(failed):
        print(f"failed: {name}")
    count = len(files) + len(cases) - len(skipped)
    print(f"{len(failed)} of {count} failed\nFAILED" if failed else f"{count} passed\nOK")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
