"""How programs end: each fault gives a message and a failing status, and no output is lost."""

import fcntl
import os
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness.case import (
    TESTSUITE,
    Case,
    Context,
    Tests,
    expect,
    expect_phrases,
    expect_text,
    wait_until,
)
from harness.process import TIME_LIMIT_SECONDS, run
from harness.process_state import is_asleep

KEPT = "kept\n"


@dataclass(frozen=True)
class Program:
    context: Context
    words: tuple[str | Path, ...]
    has_threads: bool

    def command(self, way: str) -> list[str]:
        return [*map(str, self.words), way]

    def expect_failure(self, way: str, status: int, phrase: str, *before: str) -> str:
        outcome = run(*before, *self.command(way), cwd=self.context.scratch).expect_status(status)
        expect_phrases(outcome.stderr, phrase)
        return outcome.stdout

    def file(self) -> str:
        return (self.context.scratch / "kept.txt").read_text()

    @contextmanager
    def started(self, way: str, stdout: int) -> Iterator["subprocess.Popen[bytes]"]:
        """Once it has said that it is ready. It takes `stdout` over."""
        # A shell has a job in the background ignore SIGINT.
        command = ["prlimit", "--core=0", "env", "--default-signal", *self.command(way)]
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command, cwd=self.context.scratch, stdin=pipe, stdout=stdout, stderr=pipe, bufsize=0
        ) as child:
            os.close(stdout)
            watchdog = threading.Timer(TIME_LIMIT_SECONDS, child.kill)
            watchdog.start()
            try:
                line = child.stderr.readline() if child.stderr else b""
                expect(line == b"ready\n", f"{way}: it began with {line!r}")
                yield child
            finally:
                watchdog.cancel()
                child.kill()


def expect_end(child: "subprocess.Popen[bytes]", status: int, phrase: str) -> None:
    complaint = child.stderr.read().decode() if child.stderr else ""
    expect(child.wait() == status, f"{child.args!r} ended with {child.returncode}:\n{complaint}")
    expect_phrases(complaint, phrase)


def counted(limit: int) -> str:
    return KEPT + "".join(f"{number}\n" for number in range(limit))


test: Tests[Program] = Tests()


@test
def chosen_ways(program: Program) -> None:
    ways = [("return", 0, ""), ("exit", 3, ""), ("emergency-exit", 4, "")]
    ways += [("error", 70, "it broke")]
    ways += [("deadlock", 70, "deadlock")] if program.has_threads else []
    for way, status, phrase in ways:
        expect_text(program.expect_failure(way, status, phrase) + program.file(), 2 * KEPT, way)


@test
def out_of_memory(program: Program) -> None:
    small_heap = (*program.context.limited(60), "env", "JIRD_HEAP_MAX=32M")
    for way in ("recursion", "allocation", "allocation-in-handler"):
        output = program.expect_failure(way, 70, "out of memory", *small_heap)
        expect_text(output + program.file(), 2 * KEPT, way)


@test
def no_descriptors(program: Program) -> None:
    output = program.expect_failure("descriptors", 70, "Too many open", "prlimit", "--nofile=40")
    expect_text(output + program.file(), 2 * KEPT)


@test
def full_disk(program: Program) -> None:
    for way in ("return", "count"):
        redirected = ("sh", "-c", 'exec "$@" >/dev/full', "sh")
        program.expect_failure(way, 70, "No space left on device", *redirected)
        expect_text(program.file(), KEPT, way)
    # The file must not get the number of a stream that is closed.
    program.expect_failure("return", 70, "Bad file descriptor", "sh", "-c", 'exec "$@" >&-', "sh")
    expect_text(program.file(), KEPT)
    program.expect_failure("error", 70, "", "sh", "-c", 'exec "$@" 2>&-', "sh")
    expect_text(program.file(), KEPT)
    # The last write is a short one.
    size = 1_000_001
    output = program.expect_failure("count-in-file", 70, "too large", "prlimit", f"--fsize={size}")
    expect_text(output + program.file(), KEPT + counted(size // 5)[:size])


@test
def signals(program: Program) -> None:
    ways = ["spin", "churn", "read", "count-in-file", *(["sleep"] if program.has_threads else [])]
    rarer = (signal.SIGHUP, signal.SIGQUIT, signal.SIGUSR1, signal.SIGALRM, signal.SIGABRT)
    for way in ways:
        for number in (signal.SIGINT, signal.SIGTERM, *(rarer if way == "read" else ())):
            output = program.context.scratch / "output"
            with program.started(way, os.open(output, os.O_WRONLY | os.O_CREAT)) as child:
                child.send_signal(number)
                expect_end(child, -number, number.name)
            expect_text(output.read_text(), KEPT, way)
            text = program.file()
            is_whole = text.startswith(KEPT) and counted(text.count("\n") + 1).startswith(text)
            expect(is_whole, f"{way}: the file ends in {text[-40:]!r}")
            output.unlink()


@test
def stuck_pipe(program: Program) -> None:
    reading, writing = os.pipe()
    with program.started("count", writing) as child, open(reading, "rb", 0) as pipe:
        pipe.read(1)
        child.terminate()
        expect_end(child, -signal.SIGTERM, "SIGTERM")
    expect_text(program.file(), KEPT)


@test
def closed_pipe(program: Program) -> None:
    reading, writing = os.pipe()
    with program.started("count", writing) as child:
        os.close(reading)
        expect_end(child, 70, "Broken pipe")
    expect_text(program.file(), KEPT)


@test
def interrupted_writes(program: Program) -> None:
    """To stop a process cuts short the write or the wait that it is in."""
    for is_blocking in (True, False):
        reading, writing = os.pipe()
        fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, 4096)
        os.set_blocking(writing, is_blocking)
        output = b""
        with program.started("count-some", writing) as child, open(reading, "rb", 0) as pipe:
            while part := pipe.read(5000):
                output += part
                child.send_signal(signal.SIGSTOP)
                child.send_signal(signal.SIGCONT)
            expect_end(child, 0, "")
        expect_text(output.decode(), counted(100_000))


@test
def interrupted_reads(program: Program) -> None:
    """A program handles SIGPIPE, so that interrupts its wait for input."""
    output = program.context.scratch / "output"
    with program.started("echo", os.open(output, os.O_WRONLY | os.O_CREAT)) as child:
        assert child.stdin
        for byte in "één regel\n".encode():
            wait_until(partial(is_asleep, child.pid), "it to read")
            child.send_signal(signal.SIGPIPE)
            wait_until(partial(is_asleep, child.pid), "it to read again")
            child.stdin.write(bytes([byte]))
        expect_end(child, 0, "")
    expect_text(output.read_bytes().decode(), KEPT + "één regel")


def check_in(check: Callable[[Program], None], mode: str, threads: bool, context: Context) -> None:
    source = TESTSUITE / "robustness" / ("ways-out-of-threads.ss" if threads else "ways-out.ss")
    if mode == "--interpret":
        check(Program(context, (context.jird, "run", mode, source), threads))
    else:
        executable = context.scratch / "program"
        run(context.jird, "build", mode, source, "-o", executable).expect_status()
        check(Program(context, (executable,), threads))


def cases(is_thorough: bool) -> Iterator[Case]:
    settings = [("-O2", False), ("--interpret", True), ("-O2", True), ("--interpret", False)]
    for check in test:
        for mode, threads in settings if is_thorough else settings[:2]:
            name = f"endings/{check.__name__} {mode}{' with threads' if threads else ''}"
            yield Case(name, partial(check_in, check, mode, threads))
