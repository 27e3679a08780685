"""Programs for other targets: each is built, and those for Linux are run."""

import os
import platform
import shutil
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from harness import suites
from harness.benchmark import clang_of
from harness.case import ROOT, TESTSUITE, Case, Context, Skipped, expect, expect_text, name_of
from harness.library import library_sources
from harness.process import Outcome, run
from harness.programs import sources_in

PROGRAMS = TESTSUITE / "cross"
WORD_SERVER = ROOT / "examples" / "word-server.ss"
WORD_COUNTS = "the 2\nfish 3\ngo 2\n"
DEBIAN_ARM64_LIBC = Path("/usr/aarch64-linux-gnu")

# What `file` says of an executable.
TARGETS = {
    "x86_64-linux-musl": ("x86-64", "statically linked"),
    "aarch64-linux-musl": ("aarch64", "statically linked"),
    "aarch64-linux-gnu": ("aarch64", "ld-linux-aarch64.so.1"),
    "x86_64-freebsd": ("x86-64", "FreeBSD"),
    "x86_64-netbsd": ("x86-64", "NetBSD"),
}

# The first build for a target compiles its runtime, which the other tests then wait for.
FIRST_USE_SECONDS = 3600
first_use: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


def require(program: str) -> None:
    if shutil.which(program) is None:
        raise Skipped(f"there is no {program} on PATH")


def attempt_build(source: Path, context: Context, *options: str | Path) -> Outcome:
    output = context.scratch / source.stem
    return run(context.jird, "build", *options, source, "-o", output, seconds=FIRST_USE_SECONDS)


def build(source: Path, context: Context, target: str, *options: str | Path) -> Path:
    context.skip_if_sanitized("programs for other targets have no sanitizers")
    if "--sysroot" not in options:
        require("zig")
    with first_use[target]:
        attempt_build(source, context, "--target", target, *options).expect_status()
    return context.scratch / source.stem


def output_of(
    executable: Path,
    target: str,
    libraries: Path = DEBIAN_ARM64_LIBC,
    env: Mapping[str, str] | None = None,
) -> str:
    processor = target.partition("-")[0]
    if processor == platform.machine():
        return run(executable, cwd=executable.parent, env=env).expect_status().stdout
    require(f"qemu-{processor}")
    if target.endswith("-gnu") and not libraries.exists():
        raise Skipped(f"there is no {libraries}")
    command = (f"qemu-{processor}", "-L", libraries, executable)
    return run(*command, cwd=executable.parent, env=env).expect_status().stdout


def expect_kind(executable: Path, *phrases: str) -> None:
    kind = run("file", "--brief", executable).expect_status().stdout
    expect(all(phrase in kind for phrase in phrases), f"expected {phrases}, but it is: {kind}")


def expected_probe(target: str) -> str:
    processor, kernel, c_library = target.split("-")
    directory_flag = 0o40000 if processor == "aarch64" else 0o200000
    return (
        f"linux {processor} {c_library}\n{processor}-unknown-{kernel}-{c_library}\n"
        f"linux {platform.machine()}\n{directory_flag} {directory_flag}\n"
        f"{3**1000 % 1000000007} 478 #t #t 15/2 .3333333333333333\n"
    )


def check_target(target: str, context: Context) -> None:
    probe = build(PROGRAMS / "probe.ss", context, target)
    expect_kind(probe, *TARGETS[target])
    if "linux" in target:
        expect_text(output_of(probe, target), expected_probe(target))


def check_example(source: Path, target: str, context: Context) -> None:
    executable = build(source, context, target)
    expect_kind(executable, *TARGETS[target])
    if "linux" in target:
        on_host = run(context.jird, "run", "--interpret", source).expect_status().stdout
        expect_text(output_of(executable, target), on_host)


def check_plain_http(context: Context) -> None:
    target = "x86_64-linux-musl"
    refusal = "HTTPS needs OpenSSL, and this program was built without it\n"
    executable = build(PROGRAMS / "plain-http.ss", context, target)
    expect_text(output_of(executable, target), "identity\n" + 2 * refusal)


def check_evaluator(context: Context) -> None:
    target = "x86_64-linux-musl"
    executable = build(PROGRAMS / "evaluates.ss", context, target)
    expect_text(output_of(executable, target), "(bb)\nmusl\n")


def check_library(context: Context) -> None:
    """Whatever does not say that it needs more is there with zig alone."""
    stdlib = ROOT / "stdlib"
    modules = [
        file.relative_to(stdlib).with_suffix("")
        for file in library_sources()
        if file.is_relative_to(stdlib / "std") and "\n(require " not in "\n" + file.read_text()
    ]
    source = context.scratch / "all.ss"
    source.write_text("".join(f"(import (only-in :{module}))\n" for module in modules))
    run(context.jird, "check", "--target", "x86_64-netbsd", source).expect_status()


def check_without_compiler(context: Context) -> None:
    def refusal(*options: str | Path) -> str:
        command = ("env", f"PATH={context.scratch}", context.jird, "build")
        words = ("--target", "x86_64-freebsd", ROOT / "examples" / "hello.scm")
        return run(*command, *options, *words, cwd=context.scratch).expect_status(1).stderr

    for message, cause in ((refusal(), "no --sysroot"), (refusal("--sysroot", "."), "stdio.h")):
        expect("Install zig" in message and cause in message, f"it said:\n{message}")


def check_static(context: Context) -> None:
    context.skip_if_sanitized("ASan cannot be linked statically")
    attempt_build(WORD_SERVER, context, "--static").expect_status()
    executable = context.scratch / WORD_SERVER.stem
    expect_kind(executable, "statically linked")
    expect_text(run(executable).expect_status().stdout, WORD_COUNTS)


def check_old_clang(context: Context) -> None:
    require("clang-14")
    executable = context.scratch / "program"
    env = os.environ | {"JIRD_CLANG": "clang-14"}
    command = (context.jird, "build", WORD_SERVER, "-o", executable)
    run(*command, env=env, seconds=FIRST_USE_SECONDS).expect_status()
    expect_text(run(executable).expect_status().stdout, WORD_COUNTS)


def check_mismatched_convention(context: Context) -> None:
    source = context.scratch / "hello.c"
    run(context.jird, "build", "-S", ROOT / "examples" / "hello.scm", "-o", source.with_suffix(""))
    support = context.build_dir / "lib" / "jird"
    if "preserve_none" not in run("nm", support / "libjird_runtime.a").stdout:
        raise Skipped("this jird uses the default convention")
    clang = clang_of(context.build_dir)
    options = ("-w", "-no-pie", "-DJIRD_DEFAULT_CONVENTION", "-I", support / "include", "-x", "c")
    linked = ("-x", "none", support / "libjird_runtime.a", "-fuse-ld=lld", "-o", "program")
    message = run(clang, *options, source, *linked, cwd=context.scratch).expect_status(1).stderr
    expect("undefined symbol: jird_r" in message, f"the linker said:\n{message}")


def check_sysroot(context: Context) -> None:
    require("apt-get")
    target, sysroot = "aarch64-linux-gnu", context.scratch / "arm 64"
    run(ROOT / "tools" / "debian_sysroot.sh", "arm64", sysroot).expect_status()
    wanted = "900150983cd24fb0d6963f7d28e17f72\n#t\nsqueezed\n(42)\n"

    def check(*options: str) -> None:
        program = build(PROGRAMS / "libraries.ss", context, target, "--sysroot", sysroot, *options)
        expect_kind(program, "aarch64", "statically" if options else "dynamically")
        expect_text(output_of(program, target, sysroot), wanted)

    check()
    check("--static")
    require("zig")
    shutil.rmtree(sysroot / "usr/include/c++")
    check()


def check_suite(suite: Path, target: str, context: Context) -> None:
    require("zig")
    main = suites.write_main(suite, 0, context.scratch)
    options = ("--target", target, "-I", suite.parent)
    loaded = run(context.jird, "check", *options, main)
    if loaded.status != 0 and "which jird does not have for" in loaded.stderr:
        raise Skipped("it needs a library from a sysroot")
    env = os.environ | {"PATH": f"{context.jird.parent}:{os.environ['PATH']}"}
    output = output_of(build(main, context, target, "-I", suite.parent), target, env=env)
    expect(suites.PASSED.search(output) is not None, f"it did not reach its end:\n{output[-4000:]}")


def suite_cases(targets: list[str]) -> Iterator[Case]:
    for suite in suites.files():
        for target in targets:
            yield Case(f"{name_of(suite)} {target}", partial(check_suite, suite, target))


def cases(is_thorough: bool) -> Iterator[Case]:
    checks: dict[str, Callable[[Context], None]] = {
        **{target: partial(check_target, target) for target in TARGETS},
        "plain-http": check_plain_http,
        "library": check_library,
        "without-compiler": check_without_compiler,
        "static": check_static,
        "mismatched-convention": check_mismatched_convention,
    }
    for target in TARGETS if is_thorough else ("aarch64-linux-musl",):
        for source in sources_in(ROOT / "examples") if is_thorough else (WORD_SERVER,):
            checks[f"{source.name} {target}"] = partial(check_example, source, target)
    if is_thorough:
        checks |= {"eval": check_evaluator, "clang-14": check_old_clang, "sysroot": check_sysroot}
    for name, check in checks.items():
        yield Case(f"cross/{name}", check)
