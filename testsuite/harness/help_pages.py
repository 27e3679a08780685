"""Tests of what is made from the commands' descriptions: help, man pages and completion."""

import os
import re
from collections.abc import Iterator

from harness.case import Case, Context, Tests, expect, expect_text
from harness.process import run
from harness.project import Project

PROGRAMS = ("gerbil", "gxc", "gxi", "gxpkg", "gxtest", "jird")

test: Tests[Project] = Tests()


def section(text: str, heading: str) -> list[str]:
    """The terms under a heading of the help, without what is said of them."""
    body = text.partition(f"\n{heading}:\n")[2].partition("\n\n")[0]
    return re.findall(r"^  (\S.*?)(?:  .*)?$", body, re.MULTILINE)


def all_help(context: Context) -> dict[str, str]:
    """By command, such as "jird build"."""
    texts: dict[str, str] = {}
    waiting = list(PROGRAMS)
    while waiting:
        command = waiting.pop()
        program, *words = command.split()
        texts[command] = run(context.jird.parent / program, *words, "--help").expect_status().stdout
        names = section(texts[command], "Commands")
        waiting += [f"{command} {name}" for name in names if name not in PROGRAMS]
    return texts


@test
def every_command_has_examples_and_a_man_page(project: Project) -> None:
    pages = project.context.build_dir / "share/man/man1"
    for command, text in all_help(project.context).items():
        expect(text.startswith(f"Usage: {command}"), f"the help of {command} is:\n{text}")
        examples = section(text, "Examples")
        name = command.split()[-1]
        expect(any(name in line for line in examples), f"{command} has no example of itself")
        page = (pages / f"{command.replace(' ', '-')}.1").read_text().replace("\\-", "-")
        for option in section(text, "Options"):
            expect(option in page, f"the man page of {command} lacks {option}")
    checked = run("groff", "-man", "-Tutf8", "-ww", "-z", *sorted(pages.iterdir()))
    expect_text(checked.expect_status().stderr, "", "what groff said")


@test
def mistakes_get_suggestions(project: Project) -> None:
    project.expect_refusal("biuld hello.scm", "did you mean `build`?", "See `jird --help`")
    project.expect_refusal("help chekc", "did you mean `check`?")
    project.expect_refusal("run --interpet hello.scm", "`--interpret`?", "See `jird run --help`")
    project.expect_refusal("build hello.scm -o", "-o must be followed by OUT")
    expect("did you mean" not in project.jird("frobnicate", status=1).stderr, "a wild guess")
    expect_text(project.jird("help", "build").stdout, project.jird("build", "-h").stdout)


@test
def operands_stay_as_they_are_typed(project: Project) -> None:
    for name in ("-dash.scm", "[a,b].scm"):
        project.write(name, "(import (scheme base)) (car)")
        expect(name in project.jird("check", "--werror", "--", name, status=1).stderr, name)
    # An empty value does not take the next word.
    project.jird("repl", "-cc-options=", "--lang", "r7rs")


@test
def bash_completes(project: Project) -> None:
    project.write("lib/x", "")
    project.write("list.ss", "")
    project.write("two words.ss", "")
    completed = {
        "jird bui\t": "build",
        "jird build --time-p\t": "build|--time-passes",
        "jird build -cc\t": "build|-cc-options",
        "jird run hel\t": "run|hello.scm",
        "jird check tw\t": "check|two words.ss",
        "jird build -I li\t": "build|-I|lib/",
        "jird repl --lang r\t": "repl|--lang|r7rs",
        "jird repl --lang=g\t": "repl|--lang=gerbil",
        "jird boot\t": "boot",
        "gxi --ev\t": "--eval",
        "gerbil inter\t": "interactive",
        "gerbil pkg unl\t": "pkg|unlink",
    }
    folder = project.context.build_dir / "share/bash-completion/completions"
    lines = [f'. "{folder / name}"; {name}() (IFS="|"; echo "$*")' for name in PROGRAMS]
    project.write("typed", "\n".join([*lines, *completed, ""]))
    env = {"PATH": os.environ["PATH"], "TERM": "vt100", "HOME": str(project.folder)}
    shell = run("bash", "--norc", "-i", cwd=project.folder, env=env, stdin=project.folder / "typed")
    expect_text(shell.stdout, "".join(f"{words}\n" for words in completed.values()))


def cases() -> Iterator[Case]:
    return test.cases("help", Project)
