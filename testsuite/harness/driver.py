"""Tests of the `jird` command itself: options, statuses and files."""

import os
from collections.abc import Iterator
from pathlib import Path

from harness.case import Case, Tests, expect, expect_phrases, expect_text
from harness.process import run
from harness.project import HELLO, IMPORTS, Project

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
        expect_phrases(project.jird("ir", f"--after={name}", "hello.scm").stdout, "hello")


@test
def run_passes_arguments_verbatim(project: Project) -> None:
    echo = "(for-each (lambda (word) (write-string word) (newline)) (command-line)) (exit 7)"
    project.write("args.scm", IMPORTS + echo)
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
def awkward_paths(project: Project) -> None:
    source = "dossier d'été/a \"b\" $c \\n */ ??=.scm"
    project.write(source, HELLO + "(car (command-line))\n(vector-ref (command-line) 0)\n")
    project.env["XDG_CACHE_HOME"] = str(project.context.scratch / "mémoire cache")
    project.jird("build", source, "-o", "dossier d'été/mon programme")
    outcome = run(project.folder / "dossier d'été/mon programme").expect_status(70)
    expect_text(outcome.stdout, "hello\n")
    expect_phrases(outcome.stderr, f"{Path(source).name}:4")


@test
def crlf_and_bom(project: Project) -> None:
    source = IMPORTS + '; a comment\n\t(write-string "hel\\\n  lo\n")\n'
    project.write("windows.scm", "\ufeff" + source.replace("\n", "\r\n"))
    expect_text(project.jird("run", "windows.scm").stdout, "hello\n")


@test
def works_through_a_symlink(project: Project) -> None:
    project.executable = project.context.scratch / "link"
    project.executable.symlink_to(project.context.jird)
    expect_text(project.jird("run", "hello.scm").stdout, "hello\n")


def cases() -> Iterator[Case]:
    return test.cases("driver", Project)
