#!/usr/bin/env python3
"""Times the programs of testsuite/bench beside Chez Scheme, and checks both outputs."""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path

from harness.benchmark import Chez, Command, Table, build_with_jird
from harness.case import ROOT, TESTSUITE, expect_output
from harness.process import Failure, Outcome, run


def run_checked(source: Path, folder: Path, command: Command) -> Outcome:
    outcome = run(*command, cwd=folder).expect_status()
    try:
        expect_output(outcome.stdout, source)
    except Failure as failure:
        raise Failure(f"{outcome.command}: {failure}") from failure
    return outcome


def main() -> int:
    sources = {source.stem: source for source in sorted((TESTSUITE / "bench").glob("*.scm"))}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(sources))
    parser.add_argument("--jird", type=Path, default=ROOT / "build" / "bin" / "jird")
    parser.add_argument("--repeats", type=int, default=3, help="runs to take the best of (3)")
    options = parser.parse_intermixed_args()
    if unknown := set(options.names) - set(sources):
        parser.error(f"no benchmark is named {min(unknown)}; there are {', '.join(sources)}")
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")

    with tempfile.TemporaryDirectory(prefix="jird-bench-") as scratch:
        folder = Path(scratch)
        chez = Chez(folder)
        table = Table()
        for name in options.names or sources:
            source = sources[name]
            execute = partial(run_checked, source, folder)
            try:
                ours = build_with_jird(options.jird.absolute(), source, folder / name)
                theirs = chez.build(source)
                table.add(
                    name,
                    ours.measure(execute, options.repeats),
                    theirs.measure(execute, options.repeats),
                )
            except Failure as failure:
                table.add_failure(name, str(failure))
        return table.finish()


if __name__ == "__main__":
    sys.exit(main())
