"""Tests of ./configure, `make install`, `make uninstall` and `make package`."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from harness.case import ROOT, Case, Tests, expect, expect_phrases, expect_text, write_file
from harness.help_pages import PROGRAMS
from harness.process import run
from harness.project import Project

BUILD_SCRIPT = """#!/usr/bin/env gxi
(import :std/build-script)
(defbuild-script '("power" (exe: "main" bin: "greet")))
"""
POWER = "(export power) (def (power n) (expt 2 n))"
MAIN = "(import :std/format ./power) (export main) (def (main) (printf \"~a~n\" (power 100)))"

test: Tests[Project] = Tests()
slow_test: Tests[Project] = Tests()


def files_under(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.is_symlink() or not file.is_dir())


def expect_no_trace_of_the_build(project: Project, tree: Path) -> None:
    places = {os.fsencode(f"{place}/") for place in (ROOT, project.context.build_dir)}
    for file in files_under(tree):
        content = os.fsencode(file.readlink()) if file.is_symlink() else file.read_bytes()
        # A short path, such as /src/, may be part of an innocent one.
        found = [place for place in places if place in content and place.count(b"/") > 2]
        expect(not found, f"{file} mentions {found}")


def expect_a_working_gerbil(project: Project, tree: Path) -> None:
    """It must not write in its own tree, whether or not it may."""

    def times() -> list[tuple[Path, int]]:
        return [(file, file.lstat().st_mtime_ns) for file in sorted(tree.rglob("*"))]

    before = times()
    project.write("gerbil.pkg", "(package: greeter)")
    project.write("build.ss", BUILD_SCRIPT)
    project.write("power.ss", POWER)
    project.write("main.ss", MAIN)
    env = project.env | {"PATH": f"{tree / 'bin'}:{os.environ['PATH']}"}
    run("gerbil", "build", cwd=project.folder, env=env).expect_status()
    expect_text(run(project.folder / ".gerbil/bin/greet").expect_status().stdout, f"{2**100}\n")
    expect(times() == before, "the installed tree was written to")


def setting(project: Project, name: str) -> str:
    lines = (project.context.build_dir / "generated/settings").read_text().splitlines()
    return dict(line.split("=", 1) for line in lines)[name]


@test
def an_install_can_be_moved_and_removed(project: Project) -> None:
    project.context.skip_if_sanitized("its debugging information names the checkout")
    build, root = project.context.build_dir, project.context.scratch / "new root"
    staged = project.env | {"DESTDIR": str(root), "JIRD_BUILD_DIR": str(build)}
    run("cmake", "--install", build, env=staged).expect_status()
    first = Path(f"{root}{setting(project, 'prefix')}")
    expect(sorted(os.listdir(first / "bin")) == list(PROGRAMS), "bin/ has other names")
    expect_no_trace_of_the_build(project, first)

    second = first.rename(project.context.scratch / "second place")
    expect_a_working_gerbil(project, second)
    # With other times, as `cp -r` gives, the library is known by its content.
    for source in files_under(second / "lib/jird/stdlib"):
        os.utime(source)
    expect_a_working_gerbil(project, second)
    project.executable = second / "bin/jird"
    (second / "lib").rename(second / "away")
    project.expect_refusal("run hello.scm", "libraries are not in")
    (second / "away").rename(second / "lib")

    second.rename(first)
    (first / "bin/gxi").unlink()
    (first / "bin/gxi").write_text("another Scheme's")
    run("make", "-C", ROOT, "uninstall", env=staged).expect_status()
    left = files_under(root)
    expect(left == [first / "bin/gxi"], f"after `make uninstall` there are {left[:5]}")


def make_packages(project: Project, name: str, umask: str = "022") -> tuple[Path, Path]:
    """The .deb and the tarball."""
    project.context.skip_if_sanitized("a build with sanitizers is not for packaging")
    folder = project.context.scratch / name
    folder.mkdir()
    command = (ROOT / "tools/package/package.sh", project.context.build_dir, folder)
    run("sh", "-c", f'umask {umask} && exec "$@"', "sh", *command, env=project.env).expect_status()
    expect(not os.listdir(project.tmp), "packaging left files behind")
    (deb,), (tarball,) = folder.glob("*.deb"), folder.glob("*.tar.gz")
    return deb, tarball


@test
def the_packages_are_whole(project: Project) -> None:
    deb, tarball = make_packages(project, "packages")
    depends = run("dpkg-deb", "--field", deb, "Depends").expect_status().stdout
    clang = setting(project, "clang")
    expect_phrases(depends, "libc6 (>=", f"clang-{clang}", f"lld-{clang}", "zlib1g-dev")
    listing = run("dpkg-deb", "--contents", deb).expect_status().stdout
    for line in listing.splitlines():
        expect(line.split()[1] == "root/root", f"not root's: {line}")
        expect(line.split()[0] in ("drwxr-xr-x", "-rwxr-xr-x", "-rw-r--r--", "lrwxrwxrwx"), line)
    for name in (
        "bin/gerbil -> jird",
        "lib/jird/libjird_runtime.a",
        "share/bash-completion/completions/gerbil",
        "share/doc/jird/copyright",
        "share/doc/jird/reference/std/sort.md",
        "share/man/man1/jird-build.1.gz",
        "share/zsh/vendor-completions/_jird",
    ):
        expect(f" ./usr/{name}\n" in listing, f"the .deb lacks {name}")

    place = project.context.scratch / "a place"
    place.mkdir()
    run("tar", "-xf", tarball, "-C", place, "--strip-components=1").expect_status()
    # Changing a source shows whether it is read: its size and time are as they were recorded.
    source = place / "lib/jird/stdlib/std/format.ss"
    times = source.stat()
    source.write_bytes(b")" * times.st_size)
    os.utime(source, ns=(times.st_atime_ns, times.st_mtime_ns))
    script = "(import :std/format) (printf \"~a\" 'loaded)"
    expect_text(run(place / "bin/gxi", "-e", script).expect_status().stdout, "loaded")


@slow_test
def the_packages_are_reproducible(project: Project) -> None:
    pairs = zip(make_packages(project, "first"), make_packages(project, "second", umask="077"))
    for pair in pairs:
        digests = {hashlib.sha256(file.read_bytes()).digest() for file in pair}
        expect(len(digests) == 1, f"{pair[0].name} differs from one time to the next")


def configured_with(project: Project, versions: dict[str, int], *words: str) -> str:
    """What ./configure tells CMake, on a system whose only compilers are these."""
    tools = project.context.scratch / "tools"
    shutil.rmtree(tools, ignore_errors=True)
    tools.mkdir()
    scripts = {"cmake": 'echo "$@"', "make": "", "g++": "echo __clang_major__"}
    for name, version in versions.items():
        scripts[name] = f'case $1 in -print-prog-name=*) echo make ;; *) echo {version} ;; esac'
    for name, script in scripts.items():
        write_file(tools / name, f"#!/bin/sh\n{script}\n")
    for name in ("dirname", "rm"):
        (tools / name).symlink_to(shutil.which(name) or name)
    command = ("env", "-i", f"PATH={tools}", "HOME=/home/me", ROOT / "configure", "--build-dir=b")
    return run(*command, *words, cwd=project.folder).expect_status().stdout


@test
def configure_chooses_a_clang(project: Project) -> None:
    old = {"clang++-13": 13, "clang++": 14, "clang++17": 17}
    new = old | {"clang++-19": 19, "clang++-22": 22}
    for versions, words, chosen in (
        (old, (), "clang++17"),
        (new, (), "clang++-19"),
        (old | {"clang++-22": 22}, (), "clang++-22"),
        (new, ("CXX=clang++",), "clang++"),
        (new, ("CXX=g++",), "clang++-19"),
    ):
        told = configured_with(project, versions, *words)
        expect(f"/tools/{chosen} " in told, f"{chosen} was not chosen: {told}")


@test
def configure_passes_its_options_on(project: Project) -> None:
    words = ("--prefix=~/a b", "--without-gmp", "--without-sqlite")
    told = configured_with(project, {"clang++": 19}, *words)
    expect_phrases(told, "=/home/me/a b ", "GMP=OFF", "OPENSSL=ON", "SQLITE=OFF", "LIBEDIT=ON")
    expect_phrases(told, "SANITIZE=OFF")
    refusal = run(ROOT / "configure", "--without-gravity").expect_status(1).stderr
    expect_phrases(refusal, "--without-gravity")


@test
def missing_packages_are_all_named(project: Project) -> None:
    tools = project.context.scratch / "tools"
    tools.mkdir()
    for tool in ("dirname", "id"):
        (tools / tool).symlink_to(shutil.which(tool) or tool)
    bare_system = ("env", f"PATH={tools}", f"JIRD_BUILD_DIR={project.folder / 'build'}")
    for command in ([ROOT / "configure"], [ROOT / "build.sh"]):
        message = run(*bare_system, *command).expect_status(1).stderr
        expect_phrases(message, "apt-get install", "clang-19", "lld-19", " make", "cmake")


@test
def the_scripts_are_posix(_: Project) -> None:
    scripts = [ROOT / "configure", ROOT / "build.sh", *sorted(ROOT.glob("tools/**/*.sh"))]
    run("shellcheck", "--shell=sh", "--external-sources", *scripts, cwd=ROOT).expect_status()


def cases(is_thorough: bool) -> Iterator[Case]:
    yield from test.cases("install", Project)
    if is_thorough:
        yield from slow_test.cases("install", Project)
