"""A conversation with the REPL."""

import os
import pty
import select
import subprocess
import time

from harness.case import PATIENCE_SECONDS, expect
from harness.home import Home
from harness.process import Failure


class Dialogue:
    """A running REPL, on a terminal of its own or on pipes."""

    def __init__(self, home: Home, on_terminal: bool) -> None:
        if on_terminal:
            self.reader, their_input = pty.openpty()
            self.writer, their_output = os.dup(self.reader), os.dup(their_input)
        else:
            their_input, self.writer = os.pipe()
            self.reader, their_output = os.pipe()
        self.child = subprocess.Popen(
            ["setsid", *(["--ctty"] if on_terminal else []), str(home.executable), "repl"],
            cwd=home.folder,
            env=home.env,
            stdin=their_input,
            stdout=their_output,
            stderr=their_output,
        )
        os.close(their_input)
        os.close(their_output)
        self.unread = b""

    def __enter__(self) -> "Dialogue":
        return self

    def __exit__(self, *_: object) -> None:
        self.child.kill()
        self.child.wait()
        os.close(self.reader)
        os.close(self.writer)

    def type(self, keys: str, *answers: str) -> None:
        os.write(self.writer, keys.encode())
        for answer in answers:
            self.wait_for(answer)

    def wait_for(self, text: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while text.encode() not in self.unread:
            is_ready = select.select([self.reader], [], [], max(deadline - time.monotonic(), 0))[0]
            more = os.read(self.reader, 4096) if is_ready else b""
            if not more:
                raise Failure(f"{text!r} did not come after {self.unread!r}")
            self.unread += more
        self.unread = self.unread.partition(text.encode())[2]

    def expect_exit(self) -> None:
        status = self.child.wait(PATIENCE_SECONDS)
        expect(status == 0, f"it ended with status {status}")
