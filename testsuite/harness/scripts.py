"""Tests of run.sh and of `jird run --interpret`."""

import signal
from collections.abc import Iterator

from harness.case import ROOT, Case, Tests, expect, expect_in_order, expect_text
from harness.home import ERROR_STATUS, Home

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
    outcome = home.jird("repl", "--lang", "r7rs", typed="(symbol? 'key:)")
    expect_text(outcome.stdout, "#t\n")


@test
def a_script_stops_at_its_first_error(home: Home) -> None:
    for fault, phrase in (("(car 1)", "car"), ("(if)", "if"), ("(nowhere)", "nowhere")):
        home.write("bad.ss", f'(display "before")\n{fault}\n(display "after")')
        outcome = home.gxi("bad.ss", status=ERROR_STATUS)
        expect_text(outcome.stdout, "before")
        expect_in_order(outcome.stderr, "bad.ss:2:", phrase)
    misspelt = home.gxi("-e", "(displayn 1)", status=ERROR_STATUS)
    expect_in_order(misspelt.stderr, "displayn", "did you mean")
    expect_in_order(home.gxi("absent.ss", status=ERROR_STATUS).stderr, "absent.ss")
    home.gxi("-e", "(exit 3)", status=3)


@test
def help_version_and_mistakes(home: Home) -> None:
    expect_in_order(home.gxi("--help").stdout, "Usage", "--eval")
    expect_in_order(home.gxi("-v").stdout, "v0.18.")
    expect_text(home.gxi("version").stdout, home.gxi("-v").stdout)
    expect_in_order(home.gxi("-x", status=1).stderr, "no option -x")
    expect_in_order(home.gxi("-e", status=1).stderr, "-e needs a value")
    expect_in_order(home.gxi("--lang", "cobol", status=1).stderr, "cobol")
    expect_in_order(home.gxi("-e", "1", "--lang", "r7rs", status=1).stderr, "must come first")
    home.env["JIRD_BUILD_DIR"] = str(home.folder)
    expect_in_order(home.gxi("-e", "1", status=1).stderr, "not built", "build.sh")


@test
def memory_can_run_out_more_than_once(home: Home) -> None:
    home.env["JIRD_HEAP_MAX"] = "32M"
    program = """(def (deep) (+ 1 (deep)))
        (for-each (lambda (n) (display (with-catch (lambda (e) n) deep))) '(1 2 3 4))"""
    expect_text(home.gxi("-e", program).stdout, "1234")


@test
def the_language_can_be_a_module(home: Home) -> None:
    home.write("lang.ss", "(export shout) (def (shout x) (displayln x '!))")
    home.env["GERBIL_LOADPATH"] = str(home.folder)
    expect_text(home.gxi("--lang", ":lang", "-e", "(shout 1)").stdout, "1!\n")


def under_shell(home: Home, setup: str, program: str, status: int = 0) -> str:
    script = f'{setup} && exec "$0" gxi -e "$1"'
    return home.run("sh", "-c", script, home.executable, program, status=status).stdout


@test
def it_starts_with_few_addresses(home: Home) -> None:
    home.context.skip_if_sanitized("ASan cannot start under `ulimit -v`")
    expect_text(under_shell(home, "ulimit -v 3000000", "(display 1)"), "1")


@test
def the_first_folder_is_found_only_if_needed(home: Home) -> None:
    expect_text(under_shell(home, "mkdir gone && cd gone && rmdir ../gone", "(display 1)"), "1")
    program = '(current-directory "/") (display (initial-current-directory))'
    expect_text(home.gxi("-e", program).stdout, f"{home.folder.resolve()}/")


@test
def descriptors_are_not_wasted(home: Home) -> None:
    dropping = '(for-each (lambda (n) (open-input-file "/dev/null")) (iota 1000))'
    under_shell(home, "ulimit -n 64", dropping)
    keeping = '(display (length (map open-input-file (make-list 100 "/dev/null"))))'
    expect_text(under_shell(home, "ulimit -S -n 20", keeping), "100")


@test
def an_interrupted_copy_leaves_nothing(home: Home) -> None:
    feeder = "{ until [ -e copy ]; do sleep 0.01; done; kill $$; echo more; } >pipe"
    setup = f"mkfifo pipe && {{ {feeder} & }}"
    under_shell(home, setup, '(copy-file "pipe" "copy")', status=128 + signal.SIGTERM)
    expect(not (home.folder / "copy").exists(), "a part of the copy is left")


@test
def json_cannot_outgrow_the_heap(home: Home) -> None:
    home.env["JIRD_HEAP_MAX"] = "32M"
    home.write("wide.json", "[" + "{}," * 3_000_000 + "1]")
    program = """(import :std/text/json)
        (display (with-catch error-message (cut call-with-input-file "wide.json" read-json)))"""
    expect_in_order(home.gxi("-e", program).stdout, "out of memory")


@test
def interpreting_needs_no_clang(home: Home) -> None:
    home.write("args.ss", "(export main) (def (main . args) (write args))")
    home.env["JIRD_CLANG"] = str(home.folder / "absent")
    outcome = home.jird("run", "--interpret", "args.ss", "-O0")
    expect_text(outcome.stdout, '("-O0")')
    home.repl("(* 6 7)", "42\n")


def cases() -> Iterator[Case]:
    return test.cases("scripts", Home)
