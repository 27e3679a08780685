"""Tests of backtraces, of -g under gdb, and of the profiler."""

import re
from collections.abc import Callable, Iterator
from xml.etree import ElementTree

from harness.case import Case, Context, expect, expect_match, expect_text
from harness.process import run
from harness.project import Project

FAILING = """\
(import (scheme base) (scheme process-context))
(define bad (length (command-line)))
(define (inner x) (+ 1 (car x)))
(define (middle x) (* 2 (inner x)))
(define (passes-on x) (middle x))
(define (outer x) (- (passes-on x) 3))
(define (each xs) (cons 0 (map (lambda (x) (list (middle x))) xs)))
(define (checks x) (if (pair? x) x (error "no pair" x)))
(define (trusts x) (cdr (checks x)))
(define (tree n) (if (< n 2) (inner n) (+ (tree (- n 1)) (tree (- n 2)))))
(define (ping n) (if (= n 0) (inner n) (+ 1 (pong (- n 1)))))
(define (pong n) (* 2 (ping (- n 1))))
(define (caught x) (guard (e (#t e)) (list (outer x))))
(define (declines x) (list (guard (e ((string? e) e)) (list (ping x)))))
(define (walks n)
  (+ 1 (let loop ((i n))
         (if (> i 0) (loop (- i 1)) (* 2 (inner i))))))
(define (endless n) (+ 1 (endless n)))
(define (hoards xs) (if (eqv? bad 0) xs (hoards (cons xs xs))))
(define (greedy) (length (hoards '())))
(define (irregular n bits)
  (cond ((= n 0) (car n))
        ((odd? (quotient bits 65536)) (+ 1 (irregular (- n 1) (scramble bits))))
        (else (* 2 (irregular (- n 1) (scramble bits))))))
(define (scramble bits) (modulo (+ (* bits 1103515245) 12345) 2147483648))
(define (raises x) (if (pair? x) x (raise 'plain)))
(define (measures x) (+ 1 (vector-length (vector-map inner x))))
(define (attempt name)
  (case name
    ((inlined) (outer bad))
    ((library) (each (list bad)))
    ((signalled) (trusts bad))
    ((tree) (tree (* bad 50)))
    ((mutual) (ping (* bad 500)))
    ((again) (raise (caught bad)))
    ((declined) (declines (* bad 500)))
    ((loop) (walks bad))
    ((overflow) (endless bad))
    ((memory) (greedy))
    ((irregular) (irregular 1000 bad))
    ((plain) (raises bad))
    (else (measures bad))))
(list (attempt (string->symbol (cadr (command-line)))))
"""
# Each is a pattern for the procedures and lines, without the top level.
BACKTRACES = {
    "inlined": "inner:3 middle:4 outer:6",
    "library": "inner:3 middle:4 lambda in each:7 each:7",
    "signalled": "checks:8 trusts:9",
    "tree": "inner:3 tree:10 that call, 98 more times",
    "mutual": "inner:3 pong:12 ping:11 those 2 calls, 499 more times",
    "again": "inner:3 middle:4 outer:6 lambda in caught:13 attempt:35",
    "declined": "inner:3 pong:12 ping:11 those 2 calls, 499 more times"
    " lambda in declines:14 declines:14",
    "loop": "inner:3 loop in walks:17 walks:16",
    "overflow": r"(endless:18 )+that call, \d{5,} more times",
    "memory": "hoards:19 greedy:20",
    "irregular": r"irregular:22 .{100,600} 9\d\d more calls( irregular:2[34]){4}",
    "plain": "raises:26",
    "argument": "measures:27",
}

THREADED = """\
(def (inner x) (+ 1 (car x)))
(def (worker x) (list (inner x)))
(with-catch void (cut thread-join! (spawn worker (length (command-line)))))
"""

# `read` and `sqrt` are functions of the C library too.
DEBUGGED = """\
(import (scheme base) (scheme write) (scheme process-context))
(define (list->sum! xs)
  (apply + xs))
(define (read x)
  (* 2 (list->sum! (list x x))))
(define (sqrt x) (+ 1 (read x)))
(write (sqrt (length (command-line))))
"""

PROFILED = """\
(import (scheme base) (scheme write) (scheme process-context))
(define (spin n)
  (do ((i 0 (+ i 1)) (x 1 (modulo (* x 48271) 2147483647))) ((= i n) x)))
(define (|<&>| n)
  (if (> n 0) (begin (set! kept (cons n n)) (|<&>| (- n 1)))))
(define (large) (set! kept (make-vector 1500000 0)))
(define kept #f)
(define (deep n) (if (= n 0) (spin (string->number (cadr (command-line)))) (+ 1 (deep (- n 1)))))
(define (work) (|<&>| 250000) (large) (+ 1 (deep 1000)))
(write (list (number? (work)) (vector? kept)))
(car kept)
"""


def outline(report: str) -> str:
    lines = report.partition("backtrace:\n")[2].splitlines()
    calls = (re.sub(r"^\[\d+\] (.*?)  +\S+?(:\d+):\d+.*", r"\1\2", line) for line in lines)
    return " ".join(call.removeprefix("... ") for call in calls)


def backtraces_follow_the_source(project: Project, *options: str) -> None:
    project.write("main.scm", FAILING)
    project.env["JIRD_HEAP_MAX"] = "16M"
    command = [str(project.executable), "run", *options, "main.scm"]
    if "--interpret" not in options:
        project.jird("build", *options, "main.scm")
        command = ["./main"]
    for name, pattern in BACKTRACES.items():
        report = run(*command, name, cwd=project.folder, env=project.env).expect_status(70).stderr
        expect_match(r"(?m)^main.scm:\d+:\d+: error: ", report)
        expect_match(r"\[\d+\] top level +main.scm:43:7 +\(list \(attempt", report)
        expect_match(f"^{pattern} top level:43$", outline(report))
    if not options:
        project.env["JIRD_HEAP_MAX"] = "128M"
        report = run(*command, "overflow", cwd=project.folder, env=project.env).stderr
        expect_match(r"more times \d{7,} more calls( endless:18){4} top level:43$", outline(report))


def a_thread_reports_its_calls(project: Project) -> None:
    project.write("main.ss", THREADED)
    expect_text(outline(project.jird("run", "main.ss").stderr), "inner:1 worker:2")


def a_call_in_a_long_procedure_shows_once(project: Project) -> None:
    """Such a procedure is cut into pieces, each with its own copy of a site."""
    clause = "((equal? (length words) {0}) (apply report words) (displayln (map car words) {0}))"
    work = f"(def (work words) (cond {' '.join(map(clause.format, range(30)))}))"
    report = "(def (report items key: (key car)) (displayln (key items)))"
    project.write("main.ss", f"{report}\n{work}\n(list (work (cdr (command-line))))")
    message = project.jird("run", "main.ss", "a", "b", status=70).stderr
    expect_text(outline(message), "work:2 top level:3")


def gdb_sees_names_and_lines(project: Project) -> None:
    source = 'a "b"/main.scm'
    project.write(source, DEBUGGED)
    project.jird("build", "-g", source)
    expect_text(run(project.folder / "main").expect_status().stdout, "5")
    commands = ("break sqrt", "break main.scm:5", "break list->sum!", "run", "continue", "continue")
    words = [word for command in (*commands, "call jird_bt()") for word in ("-ex", command)]
    outcome = run("gdb", "-batch", "-nx", *words, "main", cwd=project.folder)
    expect_match(r"\[0\] read .*:5:8 .*\n\[1\] sqrt .*:6:23 .*\n\[2\] top level", outcome.stderr)
    shown = outcome.stdout
    for number, name, line in ((1, "sqrt", 6), (2, "read", 5), (3, "list->sum!", 3)):
        expect_match(rf'Breakpoint {number}[.\d]*, {name} \(.*a "b"/main.scm:{line}\n', shown)


def a_profile_finds_the_work(project: Project, rounds: int, *options: str) -> None:
    project.write("main.scm", PROFILED)
    outcome = project.jird("run", "--profile", *options, "main.scm", str(rounds), status=70)
    expect_text(outcome.stdout, "(#t #t)")
    time, _, allocation = outcome.stderr.partition("Allocation: ")
    expect_match(r"% +[\d.]+%  main.scm:3 ", time)
    # A sample may fall in a caller's own code, so its own share is only bounded.
    mostly_in_callees = r" [12]?\d\.\d% +([3-9]\d|100)\.\d%  "
    expect_match(mostly_in_callees + r"deep \(main.scm\)", time)
    expect_match(mostly_in_callees + r"main.scm:10 \(top level\)", time)
    # 4,000,000 bytes of pairs, and 12,000,000 of a vector.
    expect_match(r"^15\.\d MB", allocation)
    expect_match(r" 7[45].\d% +7[45].\d%  make-vector \(built in\)", allocation)
    expect_match(r" 2[45].\d% +2[45].\d%  main.scm:5 \(<&>\)", allocation)
    graph = ElementTree.parse(project.folder / "main.profile.svg")
    labels = {text.text for text in graph.iter("{http://www.w3.org/2000/svg}text")}
    expect({"<&>", "work", "make-vector"} <= labels, f"the flame graph has only {labels}")


def cases() -> Iterator[Case]:
    def case(name: str, check: Callable[..., None], *arguments: object) -> Case:
        def in_project(context: Context) -> None:
            check(Project(context), *arguments)

        return Case(f"debugging/{name}", in_project)

    yield case("backtraces-optimized", backtraces_follow_the_source)
    yield case("backtraces-O0", backtraces_follow_the_source, "-O0")
    yield case("backtraces-interpreted", backtraces_follow_the_source, "--interpret")
    yield case("thread", a_thread_reports_its_calls)
    yield case("long-procedure", a_call_in_a_long_procedure_shows_once)
    yield case("gdb", gdb_sees_names_and_lines)
    yield case("profile-optimized", a_profile_finds_the_work, 20_000_000)
    yield case("profile-interpreted", a_profile_finds_the_work, 5_000_000, "--interpret")
