#!/usr/bin/env python3
"""Times the programs of testsuite/bench beside Chez Scheme, compiled and interpreted, and checks
every output. Then it times the Gerbil programs beside their twins, an HTTP server, the cost of
contracts and of static types, builds, and the start-up of run.sh."""

import argparse
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness.benchmark import (
    Built,
    Chez,
    Command,
    Table,
    build_with_jird,
    interpret_with_jird,
    print_start_up,
    share_of_checks_removed,
)
from harness.build_benchmark import print_build_costs
from harness.case import ROOT, TESTSUITE, expect_output
from harness.contract_benchmark import SOURCE, print_contract_costs
from harness.gerbil_benchmarks import print_gerbil_speeds
from harness.http_benchmark import print_http_speed
from harness.process import Failure, Outcome, run
from harness.typed_benchmarks import print_typed_costs

PARTS = ("native", "untuned", "interpreted", "gerbil", "http", "contracts", "typed", "builds",
         "start-up")


def run_checked(folder: Path, source: Path, command: Command) -> Outcome:
    outcome = run(*command, cwd=folder).expect_status()
    try:
        expect_output(outcome.stdout, source)
    except Failure as failure:
        raise Failure(f"{outcome.command}: {failure}") from failure
    return outcome


def compare(
    table: Table,
    sources: list[Path],
    folder: Path,
    repeats: int,
    ours: Callable[[Path], Built],
    theirs: Callable[[Path], Built],
    removed: Callable[[Path], float] | None = None,
) -> int:
    for source in sources:
        execute = partial(run_checked, folder, source)
        try:
            jird, rival = (make(source).measure(execute, repeats) for make in (ours, theirs))
            table.add(source.stem, jird, rival, removed(source) if removed else None)
        except Failure as failure:
            table.add_failure(source.stem, str(failure))
    return table.finish()


def main() -> int:
    sources = {source.stem: source for source in sorted((TESTSUITE / "bench").glob("*.scm"))}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(sources))
    parser.add_argument("--jird", type=Path, default=ROOT / "build" / "bin" / "jird")
    parser.add_argument("--repeats", type=int, default=3, help="runs to take the best of (3)")
    parser.add_argument("--only", choices=PARTS, help="measure just this")
    options = parser.parse_intermixed_args()
    if unknown := set(options.names) - set(sources):
        parser.error(f"no benchmark is named {min(unknown)}; there are {', '.join(sources)}")
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")

    jird = options.jird.absolute()
    chosen = [sources[name] for name in options.names or sources]
    parts = [options.only] if options.only else PARTS
    status = 0
    with tempfile.TemporaryDirectory(prefix="jird-bench-") as scratch:
        folder = Path(scratch)
        chez = Chez(folder)

        def build(source: Path) -> Built:
            return build_with_jird(jird, source, folder / source.stem)

        untuned = sorted((TESTSUITE / "bench" / "untuned").glob("*.scm"))
        for part, programs in (("native", chosen), ("untuned", untuned)):
            if part in parts:
                print(f"{part.capitalize()} code")
                removed = partial(share_of_checks_removed, jird, folder=folder)
                repeats = options.repeats
                status |= compare(Table(), programs, folder, repeats, build, chez.build, removed)
                print()
        if "interpreted" in parts:
            print("The evaluator, with its start-up and compile time")
            table = Table("petite", shows_builds=False)
            interpret = partial(interpret_with_jird, jird)
            status |= compare(table, chosen, folder, options.repeats, interpret, chez.interpret)
            print()
        if "gerbil" in parts:
            print("Gerbil programs")
            check = partial(run_checked, folder)
            print_gerbil_speeds(jird, chez, check, options.repeats)
            print()
        if "http" in parts:
            print_http_speed(jird, folder)
            print()
        if "contracts" in parts:
            execute = partial(run_checked, folder, SOURCE)
            print_contract_costs(jird, folder, execute, options.repeats)
            print()
        if "typed" in parts:
            print("Signed programs")
            print_typed_costs(jird, folder, partial(run_checked, folder), options.repeats)
            print()
        if "builds" in parts:
            print_build_costs(jird, folder, options.repeats)
            print()
        if "start-up" in parts:
            print_start_up(jird.parent.parent, folder)
    return status


if __name__ == "__main__":
    sys.exit(main())
