"""Tests of what docs/builds.md says of the cache, of launchers, and of faults during a build."""

import contextlib
import os
import pty
import random
import re
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.benchmark import clang_of
from harness.case import Case, Tests, expect, expect_text
from harness.driver import HELLO, IMPORTS, Project
from harness.large_project import Edit, write_project
from harness.process import Failure, Outcome, run

PATIENCE_SECONDS = 120

test: Tests[Project] = Tests()


def wait_until(condition: Callable[[], bool], subject: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        expect(time.monotonic() < deadline, f"gave up waiting for {subject}")
        time.sleep(0.02)


def expect_phrase(phrase: str, text: str) -> None:
    expect(phrase in text, f"{phrase!r} is not in:\n{text}")


def in_shell(project: Project, script: str) -> Outcome:
    """In the script, $0 is jird."""
    return run("bash", "-c", script, project.executable, cwd=project.folder, env=project.env)


def use_launcher(project: Project, script: str) -> Path:
    """Gives the file that $log names in the script."""
    launcher, log = project.context.scratch / "a launcher", project.context.scratch / "log"
    launcher.write_text(f"#!/bin/sh\nlog='{log}'\n{script}\n")
    launcher.chmod(0o755)
    log.write_text("")
    project.env["JIRD_LAUNCHER"] = f"'{launcher}'"
    return log


def built_bytes(project: Project, *words: str) -> bytes:
    project.jird("build", "hello.scm", *words)
    project.expect_hello("hello")
    return (project.folder / "hello").read_bytes()


def is_running(process: int) -> bool:
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


@contextlib.contextmanager
def stalled_build(project: Project) -> Iterator[tuple["subprocess.Popen[str]", int]]:
    """A build whose compiler has written half an object, and a child of that compiler."""
    log = use_launcher(project, 'for last; do :; done; echo half >"$last"\n'
                                'sleep 600 & echo $! >"$log"; wait')
    command = [str(project.executable), "build", "-j1", "hello.scm"]
    with subprocess.Popen(
        ["env", "--default-signal", *command],
        cwd=project.folder, env=project.env, stderr=subprocess.PIPE, text=True,
    ) as build:
        del project.env["JIRD_LAUNCHER"]
        wait_until(lambda: log.read_text().endswith("\n"), "the compiler to start")
        child = int(log.read_text())
        try:
            yield build, child
        finally:
            build.kill()
            if is_running(child):
                os.kill(child, signal.SIGKILL)


def expect_few_changes(project: Project, edits: list[Edit], most: int) -> None:
    def units() -> set[str]:
        project.jird("build", "-S", "main.ss")
        text = (project.folder / "main.c").read_text()
        return {unit for unit in text.split('#include "runtime/abi/unit.h"') if "JIRD_CODE" in unit}

    before = units()
    expect(len(before) > 6, f"the program makes only {len(before)} units, which proves nothing")
    for edit in edits:
        edit.apply(project.folder)
        after = units()
        # The top level shares a unit with the sites.
        allowed = 1 if "comment" in edit.name else most
        expect(len(after - before) <= allowed, f"{edit.name} changed {len(after - before)} units")
        before = after


@test
def edits_to_a_project_change_few_units(project: Project) -> None:
    expect_few_changes(project, write_project(project.folder, 1000), most=3)


@test
def an_edit_to_a_long_procedure_changes_few_units(project: Project) -> None:
    steps = "".join(f'(displayln (map (lambda (n) (/ n {i})) items) "{i}")\n'
                    for i in range(1, 200))
    project.write("main.ss", f"(export main) (def (main . words) (def items (read))\n{steps})")
    added = '(read)) (for-each (lambda (item) (displayln "new" (car item))) items)'
    expect_few_changes(project, [Edit("a first step", "main.ss", "(read))", added)], most=4)


@test
def an_unchanged_program_skips_the_passes(project: Project) -> None:
    project.write("base.ss", "(import :std/sugar) (export #t) (defstruct cell (x))")
    project.write("part.ss", "(import ./base) (export word) (def word (cell-x (cell 'first)))")
    project.write("main.ss", '(import ./part) (export main) (def (main) (displayln word))')
    expect_text(project.jird("run", "main.ss").stdout, "first\n")
    for unit in project.cache.glob("*.o"):
        unit.unlink()
    log = use_launcher(project, 'echo >>"$log"; exec "$@"')
    expect_text(project.jird("run", "main.ss").stdout, "first\n")
    expect_text(log.read_text(), "", "the compilers that ran")
    expect(len(list(project.cache.glob("*.sum"))) == 1, "the second build had another fingerprint")
    project.write("part.ss", "(export word) (def word 'other)")
    expect_text(project.jird("run", "main.ss").stdout, "other\n")


@test
def a_macro_may_depend_on_anything(project: Project) -> None:
    macro = '(defsyntax (setting form) (getenv "SETTING"))'
    project.write("part.ss", f"(export setting) {macro}")
    project.write("main.ss", "(import ./part) (export main) (def (main) (displayln (setting)))")
    for setting in ("one", "two", "one"):
        project.env["SETTING"] = setting
        expect_text(project.jird("run", "main.ss").stdout, f"{setting}\n")


@test
def a_comment_moves_the_places_in_errors(project: Project) -> None:
    for comments in (0, 2):
        project.write("fails.scm", IMPORTS + ";\n" * comments + "(car (cdr (command-line)))\n")
        message = project.jird("run", "fails.scm", status=70).stderr
        expect_phrase(f"fails.scm:{2 + comments}:", message)


@test
def damage_to_the_cache_does_no_harm(project: Project) -> None:
    sound = built_bytes(project)
    choose = random.Random(0)
    for number, file in enumerate(sorted(project.cache.iterdir())):
        content = bytearray(file.read_bytes() or b"-")
        content[choose.randrange(len(content))] ^= 1
        file.write_bytes(content)
        if number == 0:
            file.unlink()
            file.mkdir()
    expect_text(project.jird("run", "hello.scm").stdout, "hello\n")
    expect(built_bytes(project) == sound, "the damage reached the executable")


@test
def the_cache_keeps_to_its_limit(project: Project) -> None:
    def greet(number: int) -> None:
        project.write(f"{number}.scm", IMPORTS + f"(write {number})")
        expect_text(project.jird("run", f"{number}.scm").stdout, str(number))

    for limit, kilobytes in (("1M", 1024), ("1K", 4)):
        project.env["JIRD_CACHE_MAX"] = limit
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(greet, (kilobytes, kilobytes + 1)))
        greet(kilobytes)
        size = sum(file.stat().st_size for file in project.cache.iterdir())
        expect(size <= kilobytes * 1024, f"{size} bytes are more than {limit}")
    project.expect_no_temporaries()
    project.env["JIRD_CACHE_MAX"] = "plenty"
    expect_phrase("JIRD_CACHE_MAX must be a size", in_shell(project, '! "$0" run 4.scm').stderr)


@test
def the_same_source_gives_the_same_bytes(project: Project) -> None:
    project.write("part.ss", "(export #t) (defstruct box2 (item)) (def (pick . all) (car all))")
    project.write("main.ss", "(import ./part) (export main) (def (main . words)\n"
                             "  (displayln (pick (box2-item (box2 (gensym))) words)))")
    project.jird("build", "main.ss")
    first = (project.folder / "main").read_bytes()
    project.folder = project.folder.rename(project.context.scratch / "moved")
    os.utime(project.folder / "part.ss", (0, 0))
    project.env["XDG_CACHE_HOME"] = str(project.context.scratch / "another cache")
    project.jird("build", "-j1", "main.ss", "-o", "again")
    expect((project.folder / "again").read_bytes() == first, "the executables differ")


@test
def progress_is_shown_only_on_a_terminal(project: Project) -> None:
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        ["setsid", "--ctty", "--wait", project.executable, "build", "hello.scm"],
        cwd=project.folder, env=project.env | {"TERM": "xterm"}, stdin=terminal, stderr=terminal,
    ):
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    steps = re.search(rb"\[1/\d+\] Compiling.*Linking\r\x1b\[K$", shown)
    expect(steps is not None, f"it shows {shown!r}")
    project.write("hello.scm", "\n" + HELLO)
    expect_text(project.jird("build", "hello.scm").stderr, "")


@test
def bad_launchers_and_counts(project: Project) -> None:
    project.expect_refusal("build hello.scm --launcher no-such-launcher", "no-such-launcher")
    project.expect_refusal("build hello.scm -j 0", "number of jobs")
    project.expect_refusal("run -j many hello.scm", "`many`")


@test
def ccache_shares_units_between_caches_and_folders(project: Project) -> None:
    log = project.context.scratch / "ccache.log"
    project.env |= {"CCACHE_DIR": str(log.with_suffix("")), "CCACHE_STATSLOG": str(log)}
    first = built_bytes(project, "--launcher", "ccache")
    units = len(project.cached("*.o"))
    log.unlink()
    project.folder = project.folder.rename(project.context.scratch / "moved")
    project.env["XDG_CACHE_HOME"] = str(project.context.scratch / "another cache")
    expect(built_bytes(project, "--launcher", "ccache") == first, "the executables differ")
    hits = len(re.findall(r"^(direct|preprocessed)_cache_hit$", log.read_text(), re.MULTILINE))
    expect(hits == units > 0, f"ccache had {hits} of {units} units:\n{log.read_text()}")


@test
def distcc_compiles_every_unit_remotely(project: Project) -> None:
    scratch = project.context.scratch
    local = built_bytes(project)
    shutil.rmtree(project.cache)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with contextlib.ExitStack() as stack:
        log = stack.enter_context((scratch / "distccd.log").open("w"))
        scratch.chmod(0o711)  # distccd gives up root
        (scratch / "allowed").write_text(clang_of(project.context.build_dir) + "\n")
        server = stack.enter_context(subprocess.Popen(
            ["distccd", "--daemon", "--no-detach", "--listen=127.0.0.1", "--allow=127.0.0.1",
             f"--port={port}", "--jobs=2", "--nice=0", "--log-stderr", "--log-level=info"],
            env=os.environ | {"DISTCC_CMDLIST": str(scratch / "allowed")},
            stderr=log, start_new_session=True,
        ))
        stack.callback(os.killpg, server.pid, signal.SIGTERM)
        wait_until(lambda: "listening on" in Path(log.name).read_text(), "distccd")
        project.env |= {"DISTCC_HOSTS": f"127.0.0.1:{port}", "DISTCC_FALLBACK": "0",
                        "DISTCC_DIR": str(scratch), "JIRD_LAUNCHER": "distcc"}
        expect(built_bytes(project) == local, "the executables differ")
        units = len(project.cached("*.o"))
        wait_until(lambda: Path(log.name).read_text().count("COMPILE_OK") == units, "its log")


@test
def signals_end_the_children_and_leave_nothing(project: Project) -> None:
    for sent in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        with stalled_build(project) as (build, child):
            build.send_signal(sent)
            message = build.communicate(timeout=PATIENCE_SECONDS)[1]
            expect(build.returncode == -sent, f"{sent.name} gave the status {build.returncode}")
            expect_phrase("error: ", message)
            wait_until(lambda: not is_running(child), "the compiler's child to end")
        expect(os.listdir(project.folder) == ["hello.scm"], "something was written")
        expect(not project.cached("*.o"), "half an object was cached")
        project.expect_no_temporaries()


@test
def a_killed_build_spoils_nothing(project: Project) -> None:
    with stalled_build(project) as (build, _):
        build.kill()
        build.wait()
    expect(os.listdir(project.folder) == ["hello.scm"], "something was written")
    built_bytes(project)


@test
def a_full_disk(project: Project) -> None:
    def build_within(kilobytes: int, words: str) -> str:
        script = f'ulimit -f {kilobytes}; exec "$0" {words}'
        outcome = in_shell(project, script).expect_status(1)
        expect(sorted(os.listdir(project.folder)) == ["hello", "hello.scm"], "something stayed")
        expect_text((project.folder / "hello").read_text(), "an earlier build")
        project.expect_no_temporaries()
        return outcome.stderr

    project.write("hello", "an earlier build")
    expect_phrase("File too large", build_within(1, "build hello.scm"))
    expect_phrase("cannot write hello.c: File too large", build_within(1, "build -S hello.scm"))
    expect_phrase("program: File too large", build_within(200, "build hello.scm"))
    expect_text(project.jird("run", "hello.scm").stdout, "hello\n")
    expect_phrase("cannot write hello: File too large", build_within(200, "build hello.scm"))


@test
def output_that_cannot_be_written(project: Project) -> None:
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as closed, open("/dev/full", "w") as full:
        for words in ("ir", "ir --interface", "explain", "types"):
            for stream, cause in ((closed, "Broken pipe"), (full, "No space left")):
                project.write("part.ss", "(export first-of) (def (first-of items) (car items))")
                ended = subprocess.run([project.executable, *words.split(), "part.ss"], text=True,
                                       cwd=project.folder, env=project.env, stdout=stream,
                                       stderr=subprocess.PIPE, check=False)
                expect(ended.returncode == 1, f"{words}, {cause}: status {ended.returncode}")
                expect_phrase(f"cannot write the standard output: {cause}", ended.stderr)


@test
def no_descriptors_left(project: Project) -> None:
    for limit in range(4, 32):
        outcome = in_shell(project, f'exec 3>&-; ulimit -n {limit}; exec "$0" build hello.scm')
        project.expect_no_temporaries()
        if outcome.status == 0:
            project.expect_hello("hello")
            return
        expect_phrase("Too many open files", outcome.expect_status(1).stderr)
        expect(os.listdir(project.folder) == ["hello.scm"], "something was written")
    raise Failure("no limit was high enough")


@test
def a_read_only_cache(project: Project) -> None:
    project.cache.mkdir(parents=True)
    project.cache.chmod(0o555)
    as_user = "setpriv --bounding-set=-dac_override" if os.geteuid() == 0 else ""
    outcome = in_shell(project, f'{as_user} "$0" build hello.scm').expect_status()
    expect_phrase(f"cannot write in {project.cache}: Permission denied", outcome.stderr)
    project.expect_hello("hello")
    project.expect_no_temporaries()
    project.tmp.chmod(0o555)
    outcome = in_shell(project, f'{as_user} "$0" run hello.scm').expect_status(1)
    expect_phrase(f"error: cannot write in {project.tmp}: Permission denied", outcome.stderr)


def as_case(check: Callable[[Project], None]) -> Case:
    return Case(f"builds/{check.__name__}", lambda context: check(Project(context)))


def cases() -> Iterator[Case]:
    return map(as_case, test)
