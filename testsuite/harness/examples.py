"""Runs the fenced blocks of each page, as docs/testing.md describes."""

import os
import re
import shlex
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from harness import listings, markdown
from harness.case import ROOT, Case, Context, expect, name_of
from harness.markdown import Block
from harness.process import Failure, run

FILE_NAME = re.compile(r"(?:;+|//|#|/\*) ([\w./-]+\.\w+)(?: \*/)?\n")
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def expect_like(actual: str, expected: str, line: int) -> None:
    """`...` stands for any text within a line, or on a line of its own for any lines."""
    pattern = "".join(
        r"(?:.*\n)*" if row.strip() == "..." else ".*".join(map(re.escape, row.split("..."))) + "\n"
        for row in expected.splitlines()
    )
    ended = actual if actual.endswith("\n") or not actual else actual + "\n"
    expect(re.fullmatch(pattern, ended) is not None, f"line {line} gave:\n{actual[:4000]}")


def check_quotation(block: Block, file: Path) -> None:
    source = file.read_text()
    for row in block.text.splitlines()[1:]:
        is_there = all(part.strip() in source for part in row.split("..."))
        expect(is_there, f"line {block.line}: {name_of(file)} lacks `{row.strip()}`")


class Walkthrough:
    """All that a page does, as one shell script, so that `cd` and `export` last."""

    def __init__(self, notes: Path) -> None:
        self.notes = notes  # a folder for what the page should not see
        self.script = ""
        self.checks: list[Callable[[], None]] = []

    def note(self, line: int, suffix: str, text: str = "") -> Path:
        file = self.notes / f"line-{line}.{suffix}"
        file.write_text(text)
        return file

    def add(self, line: int, command: str, may_fail: bool = False) -> Path:
        """Gives the file that gets its output."""
        output, status = self.note(line, "out"), self.note(line, "status")
        self.script += (
            f"set {'+e' if may_fail else '-e'}\n{{ {command}\n}} >{shlex.quote(str(output))} 2>&1\n"
            f"echo $? >{shlex.quote(str(status))}\n"
        )

        def check() -> None:
            is_fine = status.read_text() != "" and (may_fail or status.read_text() == "0\n")
            expect(is_fine, f"line {line} failed:\n{output.read_text(errors='replace')[-4000:]}")

        self.checks.append(check)
        return output

    def add_shown(self, line: int, command: str, expected: str) -> None:
        output = self.add(line, command, may_fail="error" in expected)
        self.checks.append(lambda: expect_like(output.read_text(errors="replace"), expected, line))

    def add_console(self, block: Block) -> None:
        expect(block.text.startswith("$ "), f"line {block.line}: a console block starts with `$ `")
        for found in COMMAND.finditer(block.text):
            line = block.line + 1 + block.text.count("\n", 0, found.start())
            self.add_shown(line, found[1], found[2])

    def add_file(self, block: Block, name: str, text: str) -> None:
        copy = shlex.quote(str(self.note(block.line, "file", text)))
        self.add(block.line, f"mkdir -p {Path(name).parent}; cp {copy} {name}")

    def add_scheme(self, line: int, forms: list[listings.Form]) -> None:
        script = self.note(line, "ss", listings.PREAMBLE + "".join(form.script() for form in forms))
        errors = self.note(line, "errors")
        # It runs from the page's folder, where its relative imports start.
        copy, report = shlex.quote(str(script)), shlex.quote(str(errors))
        command = f"cp {copy} .listing.ss; jird gxi -L .listing.ss -e 0 2>{report}"
        output = self.add(line, command, may_fail=True)

        def check() -> None:
            parts = output.read_text().split(listings.SEPARATOR)[1:]
            reached = forms[max(len(parts), 1) - 1].line
            expect(not errors.read_text(), f"by line {reached}:\n{errors.read_text()}")
            expect(len(parts) == len(forms), f"the script ended at line {reached}")
            for form, printed in zip(forms, parts):
                if form.claims:
                    expect_like(printed, form.expected(), form.line)

        self.checks.append(check)


def is_listing(block: Block) -> bool:
    return block.tag == "scheme" and not FILE_NAME.match(block.text)


def plan(blocks: list[Block], walk: Walkthrough) -> None:
    commands = " ".join(block.text for block in blocks if block.tag in ("sh", "console"))
    scheme = [block for block in blocks if is_listing(block)]
    for block in blocks:
        named = FILE_NAME.match(block.text)
        if named and (ROOT / named[1]).is_file():
            check_quotation(block, ROOT / named[1])
        elif named:
            is_script = block.text.startswith("#!", named.end())
            walk.add_file(block, named[1], block.text[named.end() if is_script else 0 :])
        elif is_listing(block):
            if block is scheme[-1]:
                walk.add_scheme(block.line, [f for part in scheme for f in listings.forms_of(part)])
        elif block.tag == "console":
            walk.add_console(block)
        elif block.tag == "sh":
            walk.add(block.line, block.text)
        elif block.tag != "text":
            raise Failure(f"line {block.line}: the block is no scheme, console, sh, text or file")
    for block in blocks:
        named = FILE_NAME.match(block.text)
        is_module = named is not None and named[1].endswith((".ss", ".scm", ".sld"))
        if named and is_module and Path(named[1]).name not in commands:
            if not (ROOT / named[1]).is_file():
                walk.add(block.line + 1, f'jird check "$(find ~ -path "*/{named[1]}" | head -n 1)"')


def is_wanted(block: Block, is_thorough: bool) -> bool:
    is_known = block.remark in ("", "slow") or re.match(r"not-run: \S", block.remark) is not None
    expect(is_known, f"line {block.line}: after the tag comes `slow` or `not-run: REASON`")
    return block.remark == "" or (is_thorough and block.remark == "slow")


def check_page(page: Path, is_thorough: bool, context: Context) -> None:
    home, notes = context.scratch / "home", context.scratch / "notes"
    shutil.copytree(ROOT / "examples", home / "examples")
    notes.mkdir()
    blocks = [block for block in markdown.blocks_of(page) if is_wanted(block, is_thorough)]
    if context.is_sanitized:  # ASan cannot be linked statically
        blocks = [block for block in blocks if "--static" not in block.text]
    if any("build/bin/" in block.text or "./run.sh" in block.text for block in blocks):
        (home / "build").mkdir()
        (home / "build/bin").symlink_to(context.jird.parent)
        (home / "run.sh").symlink_to(ROOT / "run.sh")
    walk = Walkthrough(notes)
    plan(blocks, walk)
    env = os.environ | {"HOME": str(home), "JIRD_BUILD_DIR": str(context.build_dir)}
    env["PATH"] = f"{context.jird.parent}:{env['PATH']}"
    run("sh", walk.note(0, "sh", walk.script), cwd=home, env=env)
    for check in walk.checks:
        check()


def cases(is_thorough: bool) -> Iterator[Case]:
    yield from markdown.cases()
    for page in markdown.pages():
        blocks = list(markdown.blocks_of(page))
        left_out = [
            f" [line {block.line} {block.remark}]"
            for block in blocks
            if block.remark and not (is_thorough and block.remark == "slow")
        ]
        if blocks:
            name = f"docs/{name_of(page).removeprefix('docs/')}{''.join(left_out)}"
            yield Case(name, partial(check_page, page, is_thorough))
