"""Tests of builds through a launcher, with the real ccache and distcc."""

import contextlib
import os
import re
import shutil
import signal
import socket
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness.benchmark import clang_of
from harness.case import Case, Tests, expect, wait_until
from harness.project import Project

test: Tests[Project] = Tests()


@test
def bad_launchers_and_counts(project: Project) -> None:
    project.expect_refusal("build hello.scm --launcher no-such-launcher", "no-such-launcher")
    project.expect_refusal("build hello.scm -j 0", "number of jobs")
    project.expect_refusal("run -j many hello.scm", "`many`")


@test
def ccache_shares_units_between_caches_and_folders(project: Project) -> None:
    log = project.context.scratch / "ccache.log"
    project.env |= {"CCACHE_DIR": str(log.with_suffix("")), "CCACHE_STATSLOG": str(log)}
    first = project.build_hello("--launcher", "ccache")
    units = len(project.cached("*.o"))
    log.unlink()
    project.folder = project.folder.rename(project.context.scratch / "moved")
    project.env["XDG_CACHE_HOME"] = str(project.context.scratch / "another cache")
    expect(project.build_hello("--launcher", "ccache") == first, "the executables differ")
    hits = len(re.findall(r"^(direct|preprocessed)_cache_hit$", log.read_text(), re.MULTILINE))
    expect(hits == units > 0, f"ccache had {hits} of {units} units:\n{log.read_text()}")


@test
def distcc_compiles_every_unit_remotely(project: Project) -> None:
    scratch = project.context.scratch
    local = project.build_hello()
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
        # With the sanitizers comes debugging information, which names the server's folder.
        is_same = project.build_hello() == local
        expect(is_same or project.context.is_sanitized, "the executables differ")
        units = len(project.cached("*.o"))
        wait_until(lambda: Path(log.name).read_text().count("COMPILE_OK") == units, "its log")


def cases() -> Iterator[Case]:
    return test.cases("builds", Project)
