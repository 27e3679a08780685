"""A user's shell, for the tests of Gerbil's commands."""

import os
import textwrap
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from harness.case import Case, Context, expect, expect_text
from harness.process import run


class Shell:
    """It starts in an empty folder, with a home of its own and jird's bin/ first on PATH."""

    def __init__(self, context: Context) -> None:
        self.root = context.scratch.resolve()
        self.home = self.root / "home"
        self.folder = self.root / "my work"
        self.home.mkdir()
        self.folder.mkdir()
        kept = {key: os.environ[key] for key in os.environ if not key.startswith(("GERBIL", "GIT"))}
        self.env = kept | {
            "HOME": str(self.home),
            "XDG_CONFIG_HOME": str(self.home / ".config"),
            "USER": "ada",
            "PATH": f"{context.jird.parent}:{os.environ['PATH']}",
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_ALLOW_PROTOCOL": "file",  # so that no test can reach another host
        }

    def write(self, name: str, text: str) -> None:
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(text).lstrip("\n"))

    def run(self, line: str, status: int = 0) -> str:
        """Both streams."""
        outcome = run("sh", "-ec", f"exec 2>&1; {line}", cwd=self.folder, env=self.env)
        return outcome.expect_status(status).stdout

    def prints(self, line: str, *lines: str) -> None:
        expect_text(self.run(line), "".join(each + "\n" for each in lines), line)

    def says(self, line: str, *phrases: str, status: int = 0) -> str:
        output = self.run(line, status)
        for phrase in phrases:
            expect(phrase in output, f"{line}: {phrase!r} is not in:\n{output}")
        return output

    def refuses(self, line: str, *phrases: str) -> str:
        return self.says(line, *phrases, status=1)


def shell_cases(group: str, checks: Iterable[Callable[[Shell], None]]) -> Iterator[Case]:
    def run_check(check: Callable[[Shell], None], context: Context) -> None:
        check(Shell(context))

    return (Case(f"{group}/{check.__name__}", partial(run_check, check)) for check in checks)
