"""Runs a command under a time limit, and measures it."""

import contextlib
import os
import shlex
import signal
import subprocess
import tempfile
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

TIME_LIMIT_SECONDS = 300


class Failure(Exception):
    """Something checked was wrong; the text says what."""


@dataclass(frozen=True)
class Outcome:
    command: str
    status: int
    stdout: str
    stderr: str
    cpu_seconds: float
    peak_mb: float

    def expect_status(self, status: int = 0) -> "Outcome":
        if self.status != status:
            raise Failure(
                f"{self.command}\nended with status {self.status}, expected {status}\n"
                f"{self.stdout[-4000:]}{self.stderr[:4000]}"
            )
        return self


def run(
    *command: str | Path,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: Path = Path(os.devnull),
    seconds: int = TIME_LIMIT_SECONDS,
) -> Outcome:
    """A command killed by signal N has the status 128 + N."""
    words = [str(word) for word in command]
    shown = shlex.join(words)
    with tempfile.TemporaryDirectory() as folder:
        stdout, stderr, peak = (Path(folder, name) for name in ("stdout", "stderr", "peak"))
        with stdin.open("rb") as source, stdout.open("wb") as out, stderr.open("wb") as err:
            # A direct child would report this interpreter's peak memory as its own.
            child = subprocess.Popen(
                ["time", "--quiet", "--format=%M", f"--output={peak}", *words],
                cwd=cwd,
                env=env,
                stdin=source,
                stdout=out,
                stderr=err,
                start_new_session=True,
            )

        def kill() -> None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)

        watchdog = threading.Timer(seconds, kill)
        watchdog.start()
        try:
            _, status, usage = os.wait4(child.pid, 0)
        except KeyboardInterrupt:
            kill()
            raise
        finally:
            watchdog.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode < 0:
            raise Failure(f"{shown}\nwas stopped; the limit is {seconds} seconds")
        return Outcome(
            command=shown,
            status=child.returncode,
            stdout=stdout.read_bytes().decode(errors="replace"),
            stderr=stderr.read_bytes().decode(errors="replace"),
            cpu_seconds=usage.ru_utime + usage.ru_stime,
            peak_mb=int(peak.read_text()) / 1024,
        )
