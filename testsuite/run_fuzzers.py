#!/usr/bin/env python3
"""Runs the targets of libFuzzer, one after another. Each keeps its corpus for the next run."""

import argparse
import re
import sys
from pathlib import Path

from harness import fuzzing
from harness.process import Failure

SEED_COUNT = 800
# Before its time starts, libFuzzer runs the whole corpus.
SPARE_SECONDS = 1800


def main() -> int:
    targets = {target.name: target for target in fuzzing.TARGETS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="TARGET", help=", ".join(targets))
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    parser.add_argument("--build-dir", type=Path, required=True)
    options = parser.parse_intermixed_args()
    if unknown := [name for name in options.names if name not in targets]:
        parser.error(f"there is no target {unknown[0]}; there are {', '.join(targets)}")
    if options.seconds < 1:
        parser.error("--seconds must be at least 1")

    build_dir = options.build_dir.absolute()
    status = 0
    for name in options.names or targets:
        folder = build_dir / "fuzz" / f"{name}-run"
        print(f"{name}: fuzzing for {options.seconds} s in {folder}", flush=True)
        try:
            fuzzing.prepare(targets[name], build_dir, folder, SEED_COUNT)
            outcome = fuzzing.fuzz(
                targets[name],
                build_dir,
                folder,
                f"-max_total_time={options.seconds}",
                seconds=options.seconds + SPARE_SECONDS,
            )
        except Failure as failure:
            print(f"FAIL {name}\n{failure}", flush=True)
            status = 1
            continue
        runs, edges = re.findall(r"#(\d+)\s+DONE\s+cov: (\d+)", outcome.stderr)[-1]
        print(f"ok   {name}: {runs} inputs, {edges} edges, {outcome.cpu_seconds:.0f} s of CPU")
    return status


if __name__ == "__main__":
    sys.exit(main())
