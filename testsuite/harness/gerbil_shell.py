"""A user's shell, for the tests of Gerbil's commands."""

import os
import textwrap

from harness.case import Context, expect_phrases, expect_text, write_file
from harness.process import run


class Shell:
    """It starts in an empty folder, with a home of its own and jird's bin/ first on PATH."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.root = context.scratch.resolve()
        self.home = self.root / "home"
        self.folder = self.root / "my work"
        self.home.mkdir()
        self.folder.mkdir()
        kept = {name: value for name, value in os.environ.items() if not name.startswith("GIT")}
        self.env = kept | {
            "HOME": str(self.home),
            "XDG_CONFIG_HOME": str(self.home / ".config"),
            "USER": "ada",
            "PATH": f"{context.jird.parent}:{os.environ['PATH']}",
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_ALLOW_PROTOCOL": "file",  # so that no test can reach another host
        }

    def write(self, name: str, text: str) -> None:
        write_file(self.folder / name, textwrap.dedent(text).lstrip("\n"))

    def run(self, line: str, status: int = 0) -> str:
        """Both streams."""
        outcome = run("sh", "-ec", f"exec 2>&1; {line}", cwd=self.folder, env=self.env)
        return outcome.expect_status(status).stdout

    def prints(self, line: str, *lines: str) -> None:
        expect_text(self.run(line), "".join(each + "\n" for each in lines), line)

    def says(self, line: str, *phrases: str, status: int = 0) -> str:
        output = self.run(line, status)
        expect_phrases(output, *phrases)
        return output

    def refuses(self, line: str, *phrases: str) -> str:
        return self.says(line, *phrases, status=1)
