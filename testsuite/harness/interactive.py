"""Tests of `jird repl`."""

import signal
import time
from collections.abc import Iterator

from harness.case import Case, Tests, expect_in_order
from harness.dialogue import Dialogue
from harness.home import ERROR_STATUS, Home

UP_ARROW = "\x1b[A"
CONTROL_C = "\x03"
CONTROL_D = "\x04"

test: Tests[Home] = Tests()


@test
def the_repl_prints_results(home: Home) -> None:
    home.repl('(def s "a") s (void) (values 1 2) (values) #\\a\n', '"a"\n1\n2\n#\\a\n')


@test
def a_stream_that_fails_ends_the_repl(home: Home) -> None:
    for script, phrase in (
        ('yes 1 | "$0" repl >/dev/full', "cannot write (No space left on device)"),
        ('echo ,h | "$0" repl >/dev/full', "cannot write (No space left on device)"),
        ('"$0" repl </', "cannot read (Is a directory)"),
    ):
        outcome = home.run("sh", "-c", script, home.executable, status=ERROR_STATUS)
        expect_in_order(outcome.stderr, phrase)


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
def a_thread_without_memory_leaves_the_repl_alive(home: Home) -> None:
    home.env["JIRD_HEAP_MAX"] = "32M"
    typed = """(def (deep) (+ 1 (deep)))
        (thread-join! (spawn deep))
        (thread-join! (spawn deep))
        (thread-join! (spawn + 1 2))
        """
    home.repl(typed, "3\n", "too deep", "too deep")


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
    shown = home.jird("repl", typed=typed).stdout
    expect_in_order(shown, "no backtrace", "[0] inner  <input 2>:1:36", "4 more times")
    expect_in_order(shown, "[1] inner  <input 2>:1:49", "[6] outer  <input 3>:1:28  (def (outer)")


@test
def the_init_file_is_for_the_repl(home: Home) -> None:
    home.write(".gerbil/init.ss", "(def mine 7) (car mine)")
    home.repl("mine", "7\n", "init.ss:1:")
    expect_in_order(home.gxi("-e", "mine", status=ERROR_STATUS).stderr, "mine")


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
        # Each comes as soon as the prompt shows, which may be before libedit reads.
        for _ in range(10):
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
                # So that it mostly lands in the loop or the wait. An earlier one must work too.
                time.sleep(0.3)
                if on_terminal:
                    repl.type(CONTROL_C)
                else:
                    repl.child.send_signal(signal.SIGINT)
                repl.wait_for("Interrupted.")
                repl.type("(* 111 4)\n", "444")


def cases() -> Iterator[Case]:
    return test.cases("interactive", Home)
