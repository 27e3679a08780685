"""A user's folder, for the tests that run jird's commands."""

import os
from pathlib import Path

from harness.case import Context, expect, expect_phrases, expect_text, write_file
from harness.process import Outcome, run

IMPORTS = "(import (scheme base) (scheme write) (scheme process-context))\n"
HELLO = IMPORTS + '(write-string "hello\\n")\n'


class Project:
    """It holds hello.scm, and has a cache and a TMPDIR of its own."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.executable = context.jird
        self.folder = context.scratch / "project"
        self.cache = context.scratch / "cache" / "jird"
        self.tmp = context.scratch / "tmp"
        self.tmp.mkdir()
        self.env = os.environ | {"XDG_CACHE_HOME": str(self.cache.parent), "TMPDIR": str(self.tmp)}
        self.write("hello.scm", HELLO)

    def write(self, name: str, text: str) -> Path:
        return write_file(self.folder / name, text)

    def run(self, *command: str | Path, typed: str = "", status: int = 0) -> Outcome:
        stdin = write_file(self.context.scratch / "typed", typed) if typed else Path(os.devnull)
        return run(*command, cwd=self.folder, env=self.env, stdin=stdin).expect_status(status)

    def jird(self, *words: str, typed: str = "", status: int = 0) -> Outcome:
        return self.run(self.executable, *words, typed=typed, status=status)

    def use_fake_clang(self, script: str) -> None:
        clang = write_file(self.context.scratch / "clang", f"#!/bin/sh\n{script}\n")
        self.env["JIRD_CLANG"] = str(clang)

    def use_launcher(self, script: str) -> Path:
        """Gives the file that $log names in the script."""
        log = write_file(self.context.scratch / "log", "")
        text = f"#!/bin/sh\nlog='{log}'\n{script}\n"
        self.env["JIRD_LAUNCHER"] = f"'{write_file(self.context.scratch / 'a launcher', text)}'"
        return log

    def cached(self, pattern: str = "*") -> set[tuple[str, int]]:
        """A file that is made again has a new inode."""
        return {(file.name, file.stat().st_ino) for file in self.cache.glob(pattern)}

    def build_hello(self, *words: str) -> bytes:
        self.jird("build", "hello.scm", *words)
        self.expect_hello("hello")
        return (self.folder / "hello").read_bytes()

    def expect_hello(self, executable: str) -> None:
        expect_text(run(self.folder / executable).expect_status().stdout, "hello\n")

    def expect_no_temporaries(self) -> None:
        left = [*self.tmp.iterdir(), *self.context.scratch.rglob(".jird-*")]
        expect(not left, f"left behind: {left}")

    def expect_refusal(self, words: str, *phrases: str) -> None:
        """The command fails, says all the phrases, and changes no file of the user's."""

        def contents() -> dict[Path, bytes | bool]:
            return {file: file.is_file() and file.read_bytes() for file in self.folder.rglob("*")}

        before = contents()
        expect_phrases(self.jird(*words.split(), status=1).stderr, *phrases)
        expect(contents() == before, f"jird {words}: failed, but changed the folder")
        self.expect_no_temporaries()
