"""Tests of native library code under the evaluator, and of executables that carry the evaluator."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from harness.case import Case, Tests, expect, expect_phrases, expect_text
from harness.process import run
from harness.project import Project

COUNTER = """
(define-library (counter)
  (export count! skipping)
  (import (scheme base))
  (begin
    (define n 0)
    (define (count!) (set! n (+ n 1)) n)
    (define-syntax skipping (syntax-rules () ((_ e) (begin (set! n (+ n 10)) e))))))
"""
EVALUATES = """
(import (scheme base) (scheme write) (scheme eval) (counter))
(define here (environment '(scheme base) '(counter)))
(count!)
(write (list (eval '(skipping (count!)) here) (count!)))
(write (list (eq? car (eval 'car here)) (eq? map (eval 'map here)) (eq? 'a (eval ''a here))))
"""
EVALUATES_OFTEN = """
(export main)
(def (main count)
  (do ((i 0 (1+ i))
       (sum 0 (+ sum (eval `(begin0 (+ ,i (string-length ,(string #\\a #\\b #\\c))) (void))))))
      ((= i (string->number count)) (displayln sum))))
"""

test: Tests[Project] = Tests()


def copy_installation(project: Project) -> Path:
    """Makes the project use a jird of its own, and returns that one's lib/jird."""
    build, copy = project.context.build_dir, project.context.scratch / "installed"
    unneeded = shutil.ignore_patterns("objects", "*.a")
    shutil.copytree(build / "lib/jird", copy / "lib/jird", ignore=unneeded)
    (copy / "bin").mkdir()
    project.executable = Path(shutil.copy(project.context.jird, copy / "bin"))
    return copy / "lib/jird"


@test
def an_executable_evaluates_without_its_sources(project: Project) -> None:
    project.write("counter.sld", COUNTER)
    project.write("main.scm", EVALUATES)
    expected = "(12 13)(#t #t #t)"
    expect_text(project.jird("run", "--interpret", "main.scm").stdout, expected)
    project.jird("build", "main.scm")
    for source in ("counter.sld", "main.scm"):
        (project.folder / source).unlink()
    expect_text(run(project.folder / "main").expect_status().stdout, expected)


@test
def only_eval_brings_in_the_evaluator(project: Project) -> None:
    macro = "(export main) (defsyntax (m stx) (* 6 7)) (def (main) (displayln {}))"
    project.write("plain.ss", macro.format("(m)"))
    project.write("evaluating.ss", macro.format("(eval (m))"))
    for name, expected in (("plain", False), ("evaluating", True)):
        project.jird("build", f"{name}.ss")
        executable = project.folder / name
        expect_text(run(executable).expect_status().stdout, "42\n")
        has_expander = b"does not end, or is too large" in executable.read_bytes()
        expect(has_expander == expected, f"{name} has the expander: {has_expander}")


@test
def library_modules_run_as_the_native_code_of_their_source(project: Project) -> None:
    library = copy_installation(project)
    source = library / "stdlib/std/probe.ss"
    project.write("main.ss", "(import :std/probe) (export main) (def (main) (write (probe 'key)))")

    def expect_probe(answer: str, is_native: bool) -> None:
        command = (project.executable, "run", "--interpret", "main.ss")
        traced = project.env | {"LD_DEBUG": "bindings"}
        outcome = run(*command, cwd=project.folder, env=traced).expect_status()
        expect_text(outcome.stdout, answer)
        expect(("std/probe.so" in outcome.stderr) == is_native, f"native should be {is_native}")

    source.write_text("(export #t) (def (probe x) [1 (eq? x 'key)])")
    expect_probe("(1 #t)", is_native=False)
    progress = project.jird("bootstrap", "library").stdout.splitlines()
    expect(len(progress) == 1 and ":std/probe" in progress[0], f"it compiled {progress}")
    expect_probe("(1 #t)", is_native=True)
    expect_text(project.jird("bootstrap", "library").stdout, "")

    source.write_text("(export #t) (def (probe x) [22 (eq? x 'key)])")
    expect_text(project.jird("run", "--interpret", "main.ss").stdout, "(22 #t)")
    (library / "modules/std/probe.so").write_text("not a shared object")
    expect_probe("(22 #t)", is_native=False)


@test
def an_early_use_in_the_library_names_the_module(project: Project) -> None:
    source = copy_installation(project) / "stdlib/std/probe.ss"
    source.write_text("(export total) (def (sum) (+ tax 1)) (def total (sum)) (def tax total)")
    project.write("main.ss", "(import :std/probe) (export main) (def (main) (write total))")
    report = project.jird("run", "--interpret", "main.ss", status=70).stderr
    expect_phrases(report, "probe#tax: used before its definition")


@test
def evaluating_for_ever_takes_bounded_memory(project: Project) -> None:
    project.write("loop.ss", EVALUATES_OFTEN)
    few, many = (project.jird("run", "--interpret", "loop.ss", str(n)) for n in (10_000, 50_000))
    expect_text(many.stdout, f"{sum(range(50_000)) + 3 * 50_000}\n")
    project.context.expect_memory_within(many, few.peak_mb + 10)


def cases() -> Iterator[Case]:
    return test.cases("stages", Project)
