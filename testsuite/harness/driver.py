"""Tests of the `jird` command itself: options, statuses, files and the cache."""

import os
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.case import ROOT, Case, Context, Tests, expect, expect_text
from harness.process import Outcome, run

IMPORTS = "(import (scheme base) (scheme write) (scheme process-context))\n"
HELLO = IMPORTS + '(write-string "hello\\n")\n'


class Project:
    """A user's folder holding hello.scm, with a cache and a TMPDIR of its own."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.executable = context.jird
        self.folder = context.scratch / "project"
        self.cache = context.scratch / "cache" / "jird"
        self.tmp = context.scratch / "tmp"
        self.tmp.mkdir()
        self.env = os.environ | {"XDG_CACHE_HOME": str(self.cache.parent), "TMPDIR": str(self.tmp)}
        self.write("hello.scm", HELLO)

    def write(self, name: str, text: str) -> None:
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())

    def jird(self, *words: str, status: int = 0) -> Outcome:
        return run(self.executable, *words, cwd=self.folder, env=self.env).expect_status(status)

    def use_fake_clang(self, script: str) -> None:
        clang = self.context.scratch / "clang"
        clang.write_text(f"#!/bin/sh\n{script}\n")
        clang.chmod(0o755)
        self.env["JIRD_CLANG"] = str(clang)

    def cached(self, pattern: str = "*") -> set[tuple[str, int]]:
        """A file that is made again has a new inode."""
        return {(file.name, file.stat().st_ino) for file in self.cache.glob(pattern)}

    def expect_hello(self, executable: str) -> None:
        expect_text(run(self.folder / executable).expect_status().stdout, "hello\n")

    def expect_no_temporaries(self) -> None:
        left = [*self.tmp.iterdir(), *self.context.scratch.rglob(".jird-*")]
        expect(not left, f"left behind: {left}")

    def expect_refusal(self, words: str, *phrases: str) -> None:
        """The command fails, says all the phrases, and changes no file of the user's."""

        def contents() -> dict[Path, bytes | bool]:
            return {file: file.is_file() and file.read_bytes() for file in self.folder.rglob("*")}

        before = contents()
        message = self.jird(*words.split(), status=1).stderr
        for phrase in phrases:
            expect(phrase in message, f"jird {words}: {phrase!r} is not in:\n{message}")
        expect(contents() == before, f"jird {words}: failed, but changed the folder")
        self.expect_no_temporaries()


test: Tests[Project] = Tests()


@test
def help_and_version(project: Project) -> None:
    overview = project.jird("--help").stdout
    for command in ("build", "run", "check", "ir"):
        expect(f"\n  {command} " in overview, f"--help does not list {command}")
        expect("FILE" in project.jird(command, "--help").stdout, f"{command} has no help")
    expect(project.jird("--version").stdout.startswith("jird "), "--version does not name jird")


@test
def checks_are_counted(project: Project) -> None:
    walk = "(define (walk items) (unless (null? items) (walk (cdr items)))) (walk '(1 2 3 4 5))"
    project.write("walk.scm", IMPORTS + walk)
    for words, count in (("walk.scm -O0", 5), ("hello.scm", 0)):
        project.jird("build", "--count-checks", "-o", "counting", *words.split())
        printed = run(project.folder / "counting").expect_status().stderr
        expect_text(printed, f"type checks: {count}\n")


@test
def bad_command_lines(project: Project) -> None:
    project.expect_refusal("", "Usage")
    project.expect_refusal("frobnicate", "frobnicate")
    project.expect_refusal("build", "FILE")
    project.expect_refusal("run", "FILE")
    project.expect_refusal("build hello.scm --fast", "--fast")
    project.expect_refusal("run --fast hello.scm", "--fast")
    project.expect_refusal("build hello.scm other.scm", "other.scm")
    project.expect_refusal("build hello.scm -O7", "-O")
    project.expect_refusal("build hello.scm -I nowhere", "nowhere")
    project.expect_refusal("build absent.scm", "absent.scm")
    project.expect_refusal("ir --after=polish hello.scm", "polish", "the passes are")


@test
def questions_about_types(project: Project) -> None:
    def answer(*words: str) -> str:
        return project.jird("types", *words).stdout

    expect_text(answer("--subtype", "(list fixnum)", "(list-of real)"), "true\n")
    expect_text(answer("--overlaps", "symbol", "keyword"), "false\n")
    expect_text(answer("--refine", "list", "(not null)"), "(pair any list)\n")
    expect_text(answer("--normalize", "(Maybe (or true :fixnum))"), "(or boolean fixnum)\n")
    project.expect_refusal("types --subtype char strnig", "<B>:1:1: error:", "strnig")
    project.expect_refusal("types --normalize (box", "<A>:1:1: error:")
    project.expect_refusal("types --subtype list-of any", "needs arguments")
    project.expect_refusal("types --subtype char", "--subtype")
    project.expect_refusal("types --normalize char --refine char char", "--normalize")


@test
def default_output_is_the_stem(project: Project) -> None:
    project.write("src/greet.scm", HELLO)
    project.jird("build", "src/greet.scm")
    project.expect_hello("greet")
    project.expect_no_temporaries()


@test
def options_stand_on_either_side(project: Project) -> None:
    project.jird("build", "-O0", "-o", "before", "hello.scm")
    project.jird("build", "hello.scm", "-o", "after", "-O0")
    project.expect_hello("before")
    project.expect_hello("after")


@test
def unsafe_outputs_are_refused(project: Project) -> None:
    project.write("script", HELLO)
    project.write("main.c", HELLO)
    project.write("folder/file", "")
    os.mkfifo(project.folder / "pipe")
    project.expect_refusal("build hello.scm -o ./hello.scm", "source file")
    project.expect_refusal("build script", "source file")
    project.expect_refusal("build -S main.c", "source file")
    project.expect_refusal("build hello.scm -o folder", "a folder")
    project.expect_refusal("build hello.scm -o pipe", "not an ordinary file")
    project.expect_refusal("build hello.scm -o absent/hello", "absent/hello")


@test
def source_errors_write_nothing(project: Project) -> None:
    project.write("bad.scm", IMPORTS + "(let ((x)) x)\n")
    project.write("earlier", "an earlier build")
    for command in ("build", "build -o earlier", "build -S", "run", "check", "ir"):
        project.expect_refusal(f"{command} bad.scm", "bad.scm:2:", "error:")


@test
def check_is_silent_on_a_good_program(project: Project) -> None:
    outcome = project.jird("check", "hello.scm", "--werror")
    expect_text(outcome.stdout + outcome.stderr, "")
    expect(os.listdir(project.folder) == ["hello.scm"], "check wrote a file")


@test
def stopping_before_clang(project: Project) -> None:
    project.use_fake_clang("exit 1")
    project.jird("build", "-S", "hello.scm", "-o", "out")
    files = sorted(os.listdir(project.folder))
    expect(files == ["hello.scm", "out.c", "out.ir"], f"the folder holds {files}")
    expect("runtime/abi/unit.h" in (project.folder / "out.c").read_text(), "out.c is not our C")
    expect_text((project.folder / "out.ir").read_text(), project.jird("ir", "hello.scm").stdout)


@test
def ir_after_every_pass(project: Project) -> None:
    listing = project.jird("ir", "--after=?", "hello.scm", status=1).stderr
    for name in listing.partition("the passes are ")[2].strip().split(", "):
        expect("hello" in project.jird("ir", f"--after={name}", "hello.scm").stdout, f"no {name} IR")


@test
def run_passes_arguments_verbatim(project: Project) -> None:
    project.write(
        "args.scm",
        IMPORTS + "(for-each (lambda (word) (write-string word) (newline)) (command-line)) (exit 7)",
    )
    words = ["args.scm", "--help", "-O0", "--", "", "[a,b]", "two words", "++", "build", "é"]
    outcome = project.jird("run", "-I", ".", "-O0", *words, status=7)
    expect_text(outcome.stdout, "".join(f"{word}\n" for word in words))


@test
def library_folders(project: Project) -> None:
    project.write(
        "libs/my/greeting.sld",
        "(define-library (my greeting) (import (scheme base)) (export greeting)"
        ' (begin (define greeting "hello\\n")))',
    )
    project.write("main.scm", "(import (scheme base) (my greeting)) (write-string greeting)")
    project.expect_refusal("build main.scm", "(my greeting)")
    project.jird("build", "-I", "libs", "main.scm")
    project.expect_hello("main")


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
def awkward_paths(project: Project) -> None:
    source = "dossier d'été/a \"b\" $c \\n */ ??=.scm"
    project.write(source, HELLO + "(car (command-line))\n(vector-ref (command-line) 0)\n")
    project.env["XDG_CACHE_HOME"] = str(project.context.scratch / "mémoire cache")
    project.jird("build", source, "-o", "dossier d'été/mon programme")
    outcome = run(project.folder / "dossier d'été/mon programme").expect_status(70)
    expect_text(outcome.stdout, "hello\n")
    expect(f"{Path(source).name}:4" in outcome.stderr, f"no position in:\n{outcome.stderr}")


@test
def crlf_and_bom(project: Project) -> None:
    source = IMPORTS + '; a comment\n\t(write-string "hel\\\n  lo\n")\n'
    project.write("windows.scm", "\ufeff" + source.replace("\n", "\r\n"))
    expect_text(project.jird("run", "windows.scm").stdout, "hello\n")


@test
def cache_is_reused_until_the_source_changes(project: Project) -> None:
    project.jird("run", "hello.scm")
    first = project.cached()
    expect(bool(project.cached("*.o")), "no object was cached")
    expect_text(project.jird("run", "hello.scm").stdout, "hello\n")
    project.jird("build", "hello.scm")
    expect(project.cached() == first, "an unchanged program was compiled again")
    project.write("hello.scm", HELLO.replace("hello", "howdy"))
    expect_text(project.jird("run", "hello.scm").stdout, "howdy\n")


@test
def simultaneous_runs(project: Project) -> None:
    with ThreadPoolExecutor(4) as pool:
        for outcome in pool.map(lambda _: project.jird("run", "hello.scm"), range(4)):
            expect_text(outcome.stdout, "hello\n")
    project.expect_no_temporaries()


@test
def works_without_a_cache(project: Project) -> None:
    project.env["XDG_CACHE_HOME"] = str(project.folder / "hello.scm")
    project.jird("build", "hello.scm")
    project.expect_hello("hello")
    del project.env["XDG_CACHE_HOME"]
    project.env.pop("HOME", None)
    expect_text(project.jird("run", "hello.scm").stdout, "hello\n")
    project.expect_no_temporaries()


def large_program(edited: bool) -> str:
    count = 400
    lines = [IMPORTS]
    for n in range(count):
        extra = "\n (write 'edited)\n" if edited and n == count // 2 else ""
        lines.append(
            f"(define (step-{n} items) {extra}"
            f" (if (pair? items) (cons (+ (car items) {n}) (step-{n} (cdr items))) '()))"
        )
    lines.append(f"(define steps (vector {' '.join(f'step-{n}' for n in range(count))}))")
    lines.append("(vector-for-each (lambda (step) (write (step '(1 2)))) steps)")
    return "\n".join(lines)


@test
def one_edit_recompiles_little(project: Project) -> None:
    project.write("large.scm", large_program(edited=False))
    project.jird("build", "large.scm")
    before = project.cached("*.o")
    expect(len(before) > 3, f"the program makes only {len(before)} units, which proves nothing")
    project.write("large.scm", large_program(edited=True))
    expect("edited" in project.jird("run", "large.scm").stdout, "the edit had no effect")
    recompiled = len(project.cached("*.o") - before)
    expect(recompiled <= 3, f"one edit recompiled {recompiled} of {len(before)} units")


@test
def works_through_a_symlink(project: Project) -> None:
    project.executable = project.context.scratch / "link"
    project.executable.symlink_to(project.context.jird)
    expect_text(project.jird("run", "hello.scm").stdout, "hello\n")


@test
def missing_packages_are_all_named(project: Project) -> None:
    tools = project.context.scratch / "tools"
    tools.mkdir()
    for tool in ("dirname", "id"):
        (tools / tool).symlink_to(shutil.which(tool) or tool)
    bare_system = ("env", f"PATH={tools}", f"JIRD_BUILD_DIR={project.folder / 'build'}")
    for command in ([ROOT / "configure"], [ROOT / "build.sh"]):
        message = run(*bare_system, *command).expect_status(1).stderr
        for phrase in ("apt-get install", "clang-19", "lld-19", " make", "cmake"):
            expect(phrase in message, f"{phrase!r} is not in:\n{message}")


def as_case(check: Callable[[Project], None]) -> Case:
    return Case(f"driver/{check.__name__}", lambda context: check(Project(context)))


def cases() -> Iterator[Case]:
    return map(as_case, test)
