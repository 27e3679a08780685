"""Each name in middle/typing/library.def is a procedure of its module, and gets its type."""

import re
from collections.abc import Iterator

from harness.case import ROOT, Case, Context
from harness.process import Failure, run

MODULES = {"prelude": ":gerbil/core", "std/types/rows": ":std/types"}


def names_by_module() -> Iterator[tuple[str, list[str]]]:
    text = (ROOT / "middle/typing/library.def").read_text()
    parts = re.split(r"^\[(.*)\]$", text.replace("\n  ", " "), flags=re.MULTILINE)
    for module, entries in zip(parts[1::2], parts[2::2], strict=True):
        heads = re.findall(r"^(.*?) :(?: |$)", entries, re.MULTILINE)
        names = [name for name in " ".join(heads).split() if not name.startswith("%")]
        yield MODULES.get(module, f":{module}"), names


def check_library_types(context: Context) -> None:
    for module, names in names_by_module():
        typed = context.scratch / "typed"
        typed.write_text(f"(import {module})\n" + "".join(f",type {name}\n" for name in names))
        outcome = run(context.jird, "repl", stdin=typed).expect_status()
        types = outcome.stdout.splitlines()
        if outcome.stderr or len(types) != len(names):
            raise Failure(f"in {module}:\n{outcome.stderr}")
        if unknown := [name for name, text in zip(names, types, strict=True) if text == "?"]:
            raise Failure(f"in {module}, these have no type: {' '.join(unknown)}")


def cases() -> Iterator[Case]:
    yield Case("typing/library", check_library_types)
