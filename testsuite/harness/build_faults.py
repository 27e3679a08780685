"""Faults during a build: each gives a message and a failing status, and leaves nothing behind."""

import contextlib
import os
import signal
import subprocess
from collections.abc import Iterator

from harness.case import (
    PATIENCE_SECONDS,
    Case,
    Tests,
    expect,
    expect_phrases,
    expect_text,
    wait_until,
)
from harness.process import Failure, Outcome, run
from harness.process_state import is_running
from harness.project import Project

test: Tests[Project] = Tests()


def in_shell(project: Project, script: str) -> Outcome:
    """In the script, $0 is jird."""
    return run("bash", "-c", script, project.executable, cwd=project.folder, env=project.env)


@contextlib.contextmanager
def stalled_build(
    project: Project, words: str = "build -j1 hello.scm"
) -> Iterator[tuple["subprocess.Popen[str]", int]]:
    """A build whose compiler has written half an object, and a child of that compiler."""
    log = project.use_launcher('for last; do :; done; echo half >"$last"\n'
                               'sleep 600 & echo $! >"$log"; wait')
    command = [str(project.executable), *words.split()]
    with subprocess.Popen(
        ["env", "--default-signal", *command],
        cwd=project.folder, env=project.env, text=True,
        stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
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


@test
def clang_failures_are_named(project: Project) -> None:
    project.env["JIRD_CLANG"] = "no-such-clang"
    project.expect_refusal("build hello.scm", "clang could not be found", "no-such-clang")
    project.use_fake_clang("echo out of ink >&2; exit 3")
    project.expect_refusal("build hello.scm", "clang failed", "status 3", "out of ink")
    project.expect_refusal("run hello.scm", "clang failed", "out of ink")
    project.use_fake_clang("kill -KILL $$")
    project.expect_refusal("build hello.scm", "clang failed", "killed by signal 9")
    expect(not project.cached("*.o"), "a failed compilation was cached")


@test
def signals_end_the_children_and_leave_nothing(project: Project) -> None:
    for sent in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        with stalled_build(project) as (build, child):
            build.send_signal(sent)
            message = build.communicate(timeout=PATIENCE_SECONDS)[1]
            expect(build.returncode == -sent, f"{sent.name} gave the status {build.returncode}")
            expect_phrases(message, "error: ")
            wait_until(lambda: not is_running(child), "the compiler's child to end")
        expect(os.listdir(project.folder) == ["hello.scm"], "something was written")
        expect(not project.cached("*.o"), "half an object was cached")
        project.expect_no_temporaries()


@test
def signals_reach_the_programs_that_a_build_runs(project: Project) -> None:
    project.write("main.ss", "(export main) (def (main) 0)")
    project.write("gerbil.pkg", "(package: own)")
    project.write("build.ss", """(import :std/build-script) (defbuild-script '("main"))""")
    project.env["JIRD_JOBS"] = "1"
    for words in ("gxpkg build", "gxi build.ss", "gxc -exe main.ss"):
        with stalled_build(project, words) as (build, child):
            build.terminate()
            build.communicate(timeout=PATIENCE_SECONDS)
            expect(build.returncode == -signal.SIGTERM, f"{words}: the status {build.returncode}")
            wait_until(lambda: not is_running(child), f"the compiler of {words} to end")
        project.expect_no_temporaries()


@test
def ctrl_c_starts_no_further_module(project: Project) -> None:
    names = [project.write(f"m{n}.ss", f"(export a) (def a {n})").name for n in range(9)]
    project.env["JIRD_JOBS"] = "1"
    with stalled_build(project, f"gxc -d out {' '.join(names)}") as (build, _):
        build.send_signal(signal.SIGINT)
        message = build.communicate(timeout=PATIENCE_SECONDS)[1]
        expect(build.returncode == -signal.SIGINT, f"the status is {build.returncode}")
    expect_text(message, "jird: error: interrupted\n")
    project.expect_no_temporaries()


@test
def a_killed_build_spoils_nothing(project: Project) -> None:
    with stalled_build(project) as (build, _):
        build.kill()
        build.wait()
    expect(os.listdir(project.folder) == ["hello.scm"], "something was written")
    project.build_hello()


@test
def interrupted_calls_are_made_again(project: Project) -> None:
    """jird handles SIGPIPE, which here comes while it waits for each compiler."""
    project.use_launcher('kill -PIPE $PPID; "$@" || exit; kill -PIPE $PPID')
    project.build_hello()
    project.expect_no_temporaries()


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
    expect_phrases(build_within(1, "build hello.scm"), "File too large")
    expect_phrases(build_within(1, "build -S hello.scm"), "cannot write hello.c: File too large")
    expect_phrases(build_within(200, "build hello.scm"), "program: File too large")
    expect_text(project.jird("run", "hello.scm").stdout, "hello\n")
    expect_phrases(build_within(200, "build hello.scm"), "cannot write hello: File too large")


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
                expect_phrases(ended.stderr, f"cannot write the standard output: {cause}")


@test
def no_descriptors_left(project: Project) -> None:
    for limit in range(4, 32):
        outcome = in_shell(project, f'exec 3>&-; ulimit -n {limit}; exec "$0" build hello.scm')
        project.expect_no_temporaries()
        if outcome.status == 0:
            project.expect_hello("hello")
            return
        expect_phrases(outcome.expect_status(1).stderr, "Too many open files")
        expect(os.listdir(project.folder) == ["hello.scm"], "something was written")
    raise Failure("no limit was high enough")


@test
def a_read_only_cache(project: Project) -> None:
    project.cache.mkdir(parents=True)
    project.cache.chmod(0o555)
    as_user = "setpriv --bounding-set=-dac_override" if os.geteuid() == 0 else ""
    project.write("part.ss", "(export word) (def word 'hello)")
    project.write("main.ss", "(import ./part) (export main) (def (main) (displayln word))")
    project.env["GERBIL_PATH"] = str(project.folder / "gerbil")
    for words in ("build hello.scm", "run hello.scm", "gxc part.ss main.ss"):
        outcome = in_shell(project, f'{as_user} "$0" {words}').expect_status(1)
        expect_phrases(outcome.stderr, f"{project.cache}: Permission denied", "XDG_CACHE_HOME")
        expect(outcome.stderr.count("error:") == 1, outcome.stderr)
    expect(len(os.listdir(project.folder)) == 3, "something was written")
    for words in ("run --interpret main.ss", "check main.ss", "gxi main.ss", "repl </dev/null"):
        expect_text(in_shell(project, f'{as_user} "$0" {words}').expect_status().stderr, "")
    project.expect_no_temporaries()


@test
def an_interface_that_cannot_be_saved_is_not_missed(project: Project) -> None:
    project.write("part.ss", "(export word) (def word 'hello)")
    project.write("main.ss", "(import ./part) (export main) (def (main) (displayln word))")
    expect_text(in_shell(project, '(ulimit -f 0; "$0" gxi main.ss) | cat').stdout, "hello\n")
    project.expect_no_temporaries()


def cases() -> Iterator[Case]:
    return test.cases("builds", Project)
