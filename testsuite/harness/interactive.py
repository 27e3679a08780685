"""Tests of run.sh, `jird repl` and `jird run --interpret`."""

import os
import pty
import select
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from types import TracebackType

from harness.case import ROOT, Case, Context, Tests, expect, expect_text
from harness.process import Failure, Outcome, run

ERROR_STATUS = 70
WAIT_SECONDS = 60
UP_ARROW = "\x1b[A"
CONTROL_C = "\x03"
CONTROL_D = "\x04"


class Home:
    """A user's home folder, in which the commands run."""

    def __init__(self, context: Context) -> None:
        self.jird = context.jird
        self.folder = context.scratch
        self.env = {
            "HOME": str(self.folder),
            "JIRD_BUILD_DIR": str(context.build_dir),
            "PATH": os.environ["PATH"],
            "TERM": "xterm",
        }

    def write(self, name: str, text: str) -> Path:
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())
        return file

    def run(self, *command: str | Path, typed: str = "", status: int = 0) -> Outcome:
        stdin = self.write("typed", typed)
        return run(*command, cwd=self.folder, env=self.env, stdin=stdin).expect_status(status)

    def gxi(self, *words: str, typed: str = "", status: int = 0) -> Outcome:
        return self.run(ROOT / "run.sh", *words, typed=typed, status=status)

    def repl(self, typed: str, output: str, *complaints: str) -> None:
        outcome = self.run(self.jird, "repl", typed=typed)
        expect_phrases(outcome.stderr, *complaints)
        expect(bool(complaints) or not outcome.stderr, f"it complained:\n{outcome.stderr}")
        expect_text(outcome.stdout, output)


def expect_phrases(text: str, *phrases: str) -> None:
    """They must come in this order."""
    rest = text
    for phrase in phrases:
        expect(phrase in rest, f"{phrase!r} is not in its place in:\n{text}")
        rest = rest.partition(phrase)[2]


class Dialogue:
    """A running REPL, on a terminal of its own or on pipes."""

    def __init__(self, home: Home, on_terminal: bool) -> None:
        if on_terminal:
            self.reader, their_input = pty.openpty()
            self.writer, their_output = os.dup(self.reader), os.dup(their_input)
        else:
            their_input, self.writer = os.pipe()
            self.reader, their_output = os.pipe()
        self.child = subprocess.Popen(
            ["setsid", *(["--ctty"] if on_terminal else []), str(home.jird), "repl"],
            cwd=home.folder,
            env=home.env,
            stdin=their_input,
            stdout=their_output,
            stderr=their_output,
        )
        os.close(their_input)
        os.close(their_output)
        self.unread = b""

    def __enter__(self) -> "Dialogue":
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        self.child.kill()
        self.child.wait()
        os.close(self.reader)
        os.close(self.writer)

    def type(self, keys: str, *answers: str) -> None:
        os.write(self.writer, keys.encode())
        for answer in answers:
            self.wait_for(answer)

    def wait_for(self, text: str) -> None:
        deadline = time.monotonic() + WAIT_SECONDS
        while text.encode() not in self.unread:
            is_ready = select.select([self.reader], [], [], max(deadline - time.monotonic(), 0))[0]
            more = os.read(self.reader, 4096) if is_ready else b""
            if not more:
                raise Failure(f"{text!r} did not come after {self.unread!r}")
            self.unread += more
        self.unread = self.unread.partition(text.encode())[2]

    def wait_until_reading(self) -> None:
        """libedit overlooks a signal in the instant between showing its prompt and reading."""
        deadline = time.monotonic() + WAIT_SECONDS
        threads = Path(f"/proc/{self.child.pid}/task")
        while not all(") S " in each.read_text() for each in threads.glob("*/stat")):
            expect(time.monotonic() < deadline, "it did not come to rest")
            time.sleep(0.001)

    def expect_exit(self) -> None:
        status = self.child.wait(WAIT_SECONDS)
        expect(status == 0, f"it ended with status {status}")


test: Tests[Home] = Tests()


@test
def expressions_share_a_top_level(home: Home) -> None:
    macro = "(begin (defsyntax (m stx) (* 6 7)) (displayln (m)))"
    expect_text(home.gxi("-e", macro).stdout, "42\n")
    expect_text(home.gxi("-e", "(def x 3)", "--eval", "x (displayln x)").stdout, "3\n")


@test
def a_script_runs_its_forms_and_then_main(home: Home) -> None:
    script = home.write(
        "script.ss",
        f"""#!{ROOT / "run.sh"}
        (export main)
        (def (main . args) (write [(greet) args]) 9)
        (def (greet) 'old)
        (display "first ")
        (def (greet) 'new)
        """,
    )
    script.chmod(0o755)
    expect_text(home.run(script, "-e", "b c").stdout, 'first (new ("-e" "b c"))')


@test
def without_main_the_other_words_are_obeyed(home: Home) -> None:
    home.write("a.ss", "(def x 1) (write (command-line))")
    outcome = home.gxi("a.ss", "-e", "(display x)")
    expect_text(outcome.stdout, '("gxi" "a.ss" "-e" "(display x)")1')


@test
def modules_and_loaded_files(home: Home) -> None:
    home.write("lib/tool.ss", "(export main two) (def two 2) (def (main a) (displayln a two))")
    home.write("more.ss", '(def three 3) (def (main) (display "not called"))')
    home.env["GERBIL_LOADPATH"] = str(home.folder / "lib")
    expect_text(home.gxi(":tool", "x").stdout, "x2\n")
    expect_text(home.gxi("-L", ":tool", "-L", "more.ss", typed="(+ two three)").stdout, "5\n")
    expect_text(home.gxi("-", "-e", "(display y)", typed="(def y 4)").stdout, "4")


@test
def the_language_can_be_r7rs(home: Home) -> None:
    program = "(import (scheme write)) (write (symbol? 'key:))"
    expect_text(home.gxi("--lang", "r7rs", "-e", program).stdout, "#t")
    outcome = home.run(home.jird, "repl", "--lang", "r7rs", typed="(symbol? 'key:)")
    expect_text(outcome.stdout, "#t\n")


@test
def a_script_stops_at_its_first_error(home: Home) -> None:
    for fault, phrase in (("(car 1)", "car"), ("(if)", "if"), ("(nowhere)", "nowhere")):
        home.write("bad.ss", f'(display "before")\n{fault}\n(display "after")')
        outcome = home.gxi("bad.ss", status=ERROR_STATUS)
        expect_text(outcome.stdout, "before")
        expect_phrases(outcome.stderr, "bad.ss:2:", phrase)
    misspelt = home.gxi("-e", "(displayn 1)", status=ERROR_STATUS)
    expect_phrases(misspelt.stderr, "displayn", "did you mean")
    expect_phrases(home.gxi("absent.ss", status=ERROR_STATUS).stderr, "absent.ss")
    home.gxi("-e", "(exit 3)", status=3)


@test
def help_version_and_mistakes(home: Home) -> None:
    expect_phrases(home.gxi("--help").stdout, "Usage", "--eval")
    expect_phrases(home.gxi("-v").stdout, "v0.18.")
    expect_phrases(home.gxi("-x", status=1).stderr, "no option -x")
    expect_phrases(home.gxi("-e", status=1).stderr, "-e needs a value")
    expect_phrases(home.gxi("--lang", "cobol", status=1).stderr, "cobol")
    expect_phrases(home.gxi("-e", "1", "--lang", "r7rs", status=1).stderr, "must come first")
    home.env["JIRD_BUILD_DIR"] = str(home.folder)
    expect_phrases(home.gxi("-e", "1", status=1).stderr, "not built", "build.sh")


@test
def memory_can_run_out_more_than_once(home: Home) -> None:
    home.env["JIRD_HEAP_MAX"] = "32M"
    program = """(def (deep) (+ 1 (deep)))
        (for-each (lambda (n) (display (with-catch (lambda (e) n) deep))) '(1 2 3 4))"""
    expect_text(home.gxi("-e", program).stdout, "1234")


@test
def interpreting_needs_no_clang(home: Home) -> None:
    home.write("args.ss", "(export main) (def (main . args) (write args))")
    home.env["JIRD_CLANG"] = str(home.folder / "absent")
    outcome = home.run(home.jird, "run", "--interpret", "args.ss", "-O0")
    expect_text(outcome.stdout, '("-O0")')
    home.repl("(* 6 7)", "42\n")


@test
def the_repl_prints_results(home: Home) -> None:
    home.repl('(def s "a") s (void) (values 1 2) (values) #\\a\n', '"a"\n1\n2\n#\\a\n')


@test
def entries_span_lines(home: Home) -> None:
    typed = """(list 1 ; )\n #\\) "(\n" #| (\n |# [2\n])\n'\nx #;\ny\n"""
    home.repl(typed, '(1 #\\) "(\\n" (2))\nx\n')
    home.repl("1\n(+ 1", "1\n", "<input 2>:1:1")


@test
def a_long_entry_is_read_in_linear_time(home: Home) -> None:
    home.repl("(length '(\n" + "a\n" * 200_000 + "))", "200000\n")


@test
def the_program_shares_the_input(home: Home) -> None:
    home.repl("(read-line)\nnot ( code\n2\n,q\n3\n", '"not ( code"\n2\n')


@test
def errors_leave_the_repl_alive(home: Home) -> None:
    home.env["JIRD_HEAP_MAX"] = "32M"
    typed = """(def x 1)
        (car x)
        (def x (raise 'oops))
        (let)
        )
        nowhere
        ,z
        (let loop () (+ 1 (loop)))
        (let loop () (+ 1 (loop)))
        (dynamic-wind void (lambda () (error "inside")) (lambda () (display "after ")))
        x
        """
    complaints = ("car", "oops", "let", ")", "nowhere", ",z", "too deep", "too deep", "inside")
    home.repl(typed, "after 1\n", *complaints)


@test
def the_type_of_an_expression_is_shown(home: Home) -> None:
    typed = """(import :std/types)
        (define-data (Option a) (None) (Some a))
        ,type (Some 1)
        ,type (lambda (x) x)
        ,type (displayln "not run")
        ,type (car 1)
        (+ 1 2)
        """
    home.repl(typed, "(Option fixnum)\n(forall (a) (-> a a))\nvoid\n3\n", "but found fixnum")


@test
def a_continuation_outlives_its_entry(home: Home) -> None:
    home.repl("(def k #f)\n(+ 1 (let/cc here (set! k here) 1))\n(k 10)\n", "2\n11\n")


@test
def a_backtrace_lists_the_waiting_calls(home: Home) -> None:
    typed = """,b
        (def (inner n) (if (= n 0) (car n) (+ 1 (inner (- n 1)))))
        (def (outer) (list (inner 5)))
        (outer)
        ,b
        """
    shown = home.run(home.jird, "repl", typed=typed).stdout
    expect_phrases(shown, "no backtrace", "[0] inner  <input 2>:1:36", "4 more times")
    expect_phrases(shown, "[1] inner  <input 2>:1:49", "[6] outer  <input 3>:1:28  (def (outer)")


@test
def the_init_file_is_for_the_repl(home: Home) -> None:
    home.write(".gerbil/init.ss", "(def mine 7) (car mine)")
    home.repl("mine", "7\n", "init.ss:1:")
    expect_phrases(home.gxi("-e", "mine", status=ERROR_STATUS).stderr, "mine")


@test
def modules_are_entered_and_reloaded(home: Home) -> None:
    home.write("src/m.ss", "(export shown) (def shown 1) (def hidden 2)")
    with Dialogue(home, on_terminal=True) as repl:
        repl.type("", "> ")
        repl.type('(add-load-path! "src") (import :m) (+ shown 100)\n', "101", "> ")
        home.write("src/m.ss", "(export shown) (def shown 11) (def hidden 22)")
        repl.type("(reload :m) (+ shown 100)\n", "111", "> ")
        repl.type("(enter! :m)\n", "m> ")
        repl.type("(+ hidden 100)\n", "122")


@test
def the_terminal_has_completion_and_history(home: Home) -> None:
    with Dialogue(home, on_terminal=True) as repl:
        repl.type("", ",q", "> ")
        repl.type("(def λ-answer 21)\n", "\n", "> ")
        repl.type("(* 2\n", "\n  ")
        repl.type("λ-an\t)\n", "42", "> ")
        repl.type(UP_ARROW + "\n", "42", "> ")
        repl.type("(vector-\t", "vector-length", "vector-ref", "> ")
        repl.wait_until_reading()
        repl.type(CONTROL_C, "\n> ")
        repl.type("(* 111 3)\n", "333", "> ")
        repl.type(CONTROL_D)
        repl.expect_exit()
    with Dialogue(home, on_terminal=True) as repl:
        repl.type("", "> ")
        repl.type(UP_ARROW + "\n", "333", "> ")
        repl.type(",q\n")
        repl.expect_exit()


ENDLESS = (
    "(let loop () (loop))",
    "(let loop ((items '())) (loop (list 1)))",
    "(spin)",
    "(let loop () (with-catch void spin) (loop))",
    "(eval '(let-syntax ((m (lambda (stx) (let loop () (loop))))) (m)))",
    "(read-line)",
)


@test
def an_interrupt_returns_to_the_prompt(home: Home) -> None:
    for on_terminal in (True, False):
        with Dialogue(home, on_terminal) as repl:
            repl.type("(def (spin) (spin)) (* 111 2)\n", "222")
            for endless in ENDLESS:
                repl.type(f"(begin (displayln (* 111 3)) (flush-output-port) {endless})\n", "333")
                # Long enough for the loop to start, or the read to wait.
                time.sleep(0.3)
                if on_terminal:
                    repl.type(CONTROL_C)
                else:
                    repl.child.send_signal(signal.SIGINT)
                repl.wait_for("Interrupted.")
                repl.type("(* 111 4)\n", "444")


def as_case(check: Callable[[Home], None]) -> Case:
    return Case(f"interactive/{check.__name__}", lambda context: check(Home(context)))


def cases() -> Iterator[Case]:
    return map(as_case, test)
