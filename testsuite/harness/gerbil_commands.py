"""Tests of gxi, gxc, gxtest and gerbil, as a user types them."""

from collections.abc import Iterator

from harness.case import Case, Tests, expect
from harness.gerbil_shell import Shell

# Without clang and a cache, a module with C runs only as native code, and so do its imports.
NO_CLANG = "JIRD_CLANG=/none XDG_CACHE_HOME=$HOME/empty"

BASE = """
    (export #t)
    (displayln "base runs")
    (def step 1)
    (defstruct point (x y))
    (def (scale (n : :fixnum) by: (by 2)) (* n by step))
    (defsyntax (twice stx)
      (syntax-case stx () ((_ e) #'(list e (scale e)))))
    (module inner (export deep) (def deep 'deep))
    (import inner)
    (def (deeper) deep)
"""
FOREIGN = """
    (import :std/foreign ./base)
    (export total fail)
    (include "part.scm")
    (begin-ffi (add)
      (c-declare "#include <start.h>")
      (define-c-lambda add (int) int "___return(___arg1 + START + STEP);"))
    (def (fail p) (point-x p))
"""
USE = """
    (import :kit/sum :kit/base)
    (set! step 10)
    (displayln [(total) (twice 3) (point? (point 1 2)) (deeper)])
"""

test: Tests[Shell] = Tests()


@test
def a_compiled_module_runs_natively_without_its_source(shell: Shell) -> None:
    shell.write("src/gerbil.pkg", "(package: kit)")
    shell.write("src/base.ss", BASE)
    shell.write("src/sum.ss", FOREIGN)
    shell.write("src/part.scm", "(def (total) (add (scale 1)))")
    shell.write("src/h/start.h", "#define START 100")
    shell.write("use.ss", USE)
    compile_sum = "cd src; gxc -v -O -cc-options '-Ih -DSTEP=1' sum.ss"
    shell.prints(compile_sum, "... compile sum.ss")
    shell.prints(compile_sum)
    shell.write("src/h/start.h", "#define START 2000")
    shell.prints(compile_sum, "... compile sum.ss")
    expected = ("base runs", "(2021 (3 60) #t deep)")
    shell.prints(f"{NO_CLANG} GERBIL_LOADPATH=src gxi use.ss", *expected)
    case = '(test-case "c" (check (total) => 2003))'
    suite = f'(def sum-test (test-suite "s" {case}))'
    shell.write("src/sum-test.ss", f"(import :std/test ./sum) (export #t) {suite}")
    shell.says(f"cd src; {NO_CLANG} gxtest", "1 checks OK")

    # An edit counts at once where the source is in sight, and the options stay with it.
    shell.write("src/part.scm", "(def (total) (add 5))")
    shell.prints("GERBIL_LOADPATH=src gxi use.ss", "base runs", "(2006 (3 60) #t deep)")
    shell.run("mv src away")
    shell.prints(f"{NO_CLANG} gxi use.ss", *expected)
    shell.says("gxi -e '(import :kit/sum) (fail 1)'", "src/sum.ss:7", status=70)
    shell.write("main.ss", "(import :kit/sum) (export main) (def (main) (displayln (total)))")
    shell.prints("gxc -exe -o app main.ss; ./app", "base runs", "2003")


@test
def a_module_outlives_the_import_that_it_was_compiled_with(shell: Shell) -> None:
    shell.write("a.ss", "package: p (export #t) (def one 1) (defrule (tag) 'old)")
    shell.write("b.ss", 'package: p (import :p/a "c") (export main) (include "b.scm")')
    shell.write("b.scm", "(def (main) (displayln (tag) one two))")
    shell.write("c.ss", "(export two) (def two 2)")
    shell.prints("gxc -d out b.ss a.ss; rm b.* c.ss; GERBIL_LOADPATH=out gxi :p/b", "old12")
    shell.write("a.ss", "package: p (export #t) (def zero 0) (def one 3) (defrule (tag) 'new)")
    shell.prints("cp out/p/a.so old.so; gxc -d out a.ss; GERBIL_LOADPATH=out gxi :p/b", "new32")
    shell.prints("cp old.so out/p/a.so; rm a.ss; GERBIL_LOADPATH=out gxi :p/b", "new32")
    shell.says("echo >> out/p/a.jm; GERBIL_LOADPATH=out gxi :p/b", "a.jm is damaged", status=70)


@test
def compiled_modules_run_in_order_and_raise_as_any_other(shell: Shell) -> None:
    shell.write("first.ss", '(displayln "first")')
    shell.write("loud.ss", '(displayln "loud") (when (getenv "FAIL" #f) (error "no start"))')
    shell.write("last.ss", '(displayln "last")')
    shell.write("all.ss", "(import ./first ./loud ./last)")
    shell.prints("gxc -g loud.ss; gxi -e '(import \"all\" :loud)'", "first", "loud", "last")
    shell.prints("gxi -e '(import :loud) (reload :loud)'", "loud", "loud")
    caught = "(with-catch (lambda (e) (displayln (error-message e))) (cut load-module \"loud\"))"
    shell.prints(f"FAIL=1 gxi -e '{caught}'", "loud", "no start")


@test
def modules_with_like_records_stay_apart(shell: Shell) -> None:
    for name in "ab":
        body = f"(export {name}) (def {name} (row-select (record x: 1 y: 2) y:))"
        shell.write(f"{name}.ss", f"(import :std/types) {body}")
    shell.prints("gxc -S -d both a.ss b.ss; gxc -S -d alone b.ss; cmp both/b.jm alone/b.jm")


@test
def each_module_is_expanded_once(shell: Shell) -> None:
    shell.write("m.ss", '(export x) (defsyntax (m stx) (displayln "expands") 7) (def x (m))')
    for name in "ab":
        shell.write(f"{name}.ss", f"(import ./m) (export {name}) (def {name} x)")
    shell.write("main.ss", "(import ./a ./b) (export main) (def (main) (displayln (+ a b)))")
    shell.prints("gxc -S a.ss b.ss", "expands")
    shell.prints("gxc -S a.ss b.ss; gxi main.ss", "14")
    shell.prints("find $HOME/.gerbil -type f | sed 's|.*/||' | sort", "a.jm", "b.jm", "m.jm")


@test
def gxc_refuses_what_it_cannot_do(shell: Shell) -> None:
    shell.write("bad.ss", "(export x) (def x y)")
    shell.write("user.ss", "(import ./bad)")
    shell.write("plain.ss", "(def (main) 1)")
    shell.write("up.ss", "package: ../../up (def x 1)")
    output = shell.refuses("gxc bad.ss user.ss", "bad.ss:1:19: error: `y` is not defined")
    expect(output.count("error:") == 1, f"the error is repeated:\n{output}")
    shell.refuses("gxc -exe plain.ss", "does not export `main`")
    shell.refuses("gxc -exe -o plain.ss plain.ss", "would replace plain.ss")
    shell.refuses("gxc up.ss", "would be installed outside")
    shell.refuses("gxc absent.ss", "cannot read", "absent.ss")
    shell.refuses("gxc -frob plain.ss", "gxc --help")
    shell.prints("find $HOME -name '*.jm' -o -name '*.so'")


@test
def gxtest_runs_suites_and_reports(shell: Shell) -> None:
    suite = '(def {}-test (test-suite "s" (test-case "c" (displayln "noise") (check 1 => {}))))'
    header = "(import :std/test) (export #t) "
    hooks = '(def (test-setup!) (displayln "up")) (def (test-cleanup!) (displayln "down"))'
    shell.write("a-test.ss", header + hooks + suite.format("a", 1))
    shell.write("t/b-test.ss", header + suite.format("b", "(cond-expand (db 1) (else 2))"))
    shell.write(".gerbil/pkg/c-test.ss", "(oops)")
    shell.prints(
        "gxtest",
        *("=== ./a-test.ss", ">>> setup", "up", ">>> run a-test", "Test suite: s", "Test case: c"),
        *("noise", "... 1 checks OK", "... All tests OK", ">>> cleanup", "down", "OK"),
    )
    output = shell.says("gerbil test -q ./...", "b-test.ss:1: (check 1 =>", status=42)
    expect(output.count("noise") == 1 and output.endswith("\nFAILURE\n"), output)
    shell.says("gxtest -v -r '^a' ./...", "check at", "\nOK\n")
    shell.says("gxtest -D other,db t", "\nOK\n")
    shell.says("gxtest t/b-test.ss", "FAILED: t/b-test.ss", status=42)
    shell.says("gxtest absent-test.ss a-test.ss", "cannot read", ">>> run a-test", status=42)
    shell.write("own.ss", "(import :std/test)" + suite.format("a", 2) + "(run-tests! a-test)")
    shell.says("gxtest own.ss", "FAILURE", status=42)
    helper = "\n(def (f x) (+ 1 (car x)))\n"
    shell.write("raises.ss", header + helper + suite.format("a", "(f (read))"))
    shell.says("gxtest raises.ss", "*** ERROR: c", "[0] f ", "raises.ss:2:17", status=42)


@test
def the_commands_are_one_program(shell: Shell) -> None:
    shell.write("script.ss", "#!/usr/bin/env gxi\n(def (main . words) (displayln words) 3)")
    shell.prints("./script.ss a --help", "(a --help)")
    shell.prints("gerbil script.ss b; gerbil interactive script.ss c", "(b)", "(c)")
    shell.prints("echo '(+ 1 2)' | gerbil", "3")
    versions = shell.run("gxi -v; gxc -v; gxc --version; gerbil -v; gerbil version").splitlines()
    expect(len(set(versions)) == 1 and versions[0].startswith("Gerbil v0.18."), str(versions))
    for words in ("gerbil help new", "gerbil help pkg", "jird gxpkg help link", "gxtest -h"):
        shell.says(words, "Usage:", "Examples:")
    shell.refuses("gerbil biuld", "no command or file named `biuld`")
    shell.refuses("gerbil pkg retag", "no command named `retag`")
    shell.refuses("gerbil tags", "does not have")
    shell.run("gerbil env sh -c 'exit 7'", status=7)


@test
def a_new_package_builds_beside_gerbil(shell: Shell) -> None:
    """Gerbil's own products are in the same folders, and its gxi is first on PATH."""
    shell.says("(ulimit -f 0; gerbil new -n hello) 2>&1 | cat", "File too large")
    shell.prints("find . -type f")
    shell.run("gerbil new -n hello")
    shell.run("test -x build.ss")
    shell.prints("cat gerbil.pkg; ls hello", "(package: ada)", "lib.ss", "main.ss")
    shell.refuses("gerbil new -n other", "gerbil.pkg exists already")
    theirs = [
        *("bin/hello", "lib/ada/hello/lib.ssi", "lib/ada/hello/lib.scm", "lib/ada/hello/lib~0.o1"),
        *("lib/static/ada__hello__lib.scm", "lib/std/sugar.scm", "lib/std/sugar.ssi"),
    ]
    for name in theirs:
        shell.write(f".gerbil/{name}", "(Gerbil's")
    all_theirs = "cd .gerbil; find . -type f | cut -c3- | LC_ALL=C sort"
    shell.prints("gerbil clean", "... clean current package")
    shell.prints(all_theirs, *sorted(theirs))
    shell.write("opt/bin/gxi", "#!/bin/sh\nexit 99\n")
    shell.env["GERBIL_HOME"] = str(shell.folder / "opt")
    build = 'PATH="$GERBIL_HOME/bin:$PATH" gerbil build'
    start = "... build in current directory"
    exe = f"... compile exe hello/main -> {shell.folder}/.gerbil/bin/hello"
    shell.prints(build, start, "... compile hello/lib", "... compile hello/main", exe)
    shell.prints(build, start)
    shell.says("gerbil env hello", "Implement me!", status=70)
    shell.says("cat manifest.ss", '("my work" . "unknown")', '("Gerbil" . "v0.18.')

    shell.write("hello/lib.ss", '(export #t) (def (greet who) (string-append "hello, " who))')
    main = "(def (main who) (displayln (greet who)))"
    shell.write("hello/main.ss", f"(import ./lib) (export main) {main}")
    shell.write(
        "hello/lib-test.ss",
        """(import :std/test ./lib) (export lib-test)
           (def lib-test (test-suite "lib" (test-case "a" (check (greet "x") => "hello, x"))))""",
    )
    shell.says("gerbil test ./...", "\nOK\n")
    if shell.context.is_sanitized:  # ASan cannot be linked statically
        shell.run("gerbil build")
    else:
        shell.says("make; file .gerbil/bin/hello", "statically linked")
    shell.prints("gerbil env hello world", "hello, world")
    shell.prints("cd hello; GERBIL_PATH=../.gerbil gxi :ada/hello/main you", "hello, you")
    shell.says("gerbil clean", "... remove", "bin/hello")
    shell.prints(all_theirs, *sorted(theirs[1:]))
    expect(not (shell.home / ".gerbil").exists(), "it wrote in the home folder")


@test
def an_edit_spares_the_importers_clang_and_the_linker(shell: Shell) -> None:
    shell.write("low.ss", "(export #t) (def (low) 1)")
    shell.write("top.ss", "(import ./low) (export main) (def (main) (displayln (low)))")
    shell.env["XDG_CACHE_HOME"] = str(shell.home / "cache")
    shell.run("gxc top.ss")
    shell.write("low.ss", "(export #t) (def (low) 2)")
    shell.run("gxc low.ss; ls $HOME/cache/jird/*o >before; cp $HOME/.gerbil/lib/top.so old.so")
    shell.prints("gxc -v top.ss; ls $HOME/cache/jird/*o | diff before -", "... compile top.ss")
    shell.run("! cmp -s old.so $HOME/.gerbil/lib/top.so")
    shell.prints("rm *.ss; gxi :top", "2")


@test
def a_package_gives_the_same_bytes_in_any_folder(shell: Shell) -> None:
    for folder in ("one", "other/two"):
        shell.write(f"{folder}/gerbil.pkg", "(package: kit)")
        shell.write(f"{folder}/c.ss", "(import :std/foreign) (export labs)"
                                      "(begin-ffi (labs) (define-c-lambda labs (long) long))")
        shell.write(f"{folder}/app/main.ss", "(import ../c) (export main) (def (main n) (labs n))")
        shell.run(f"cd {folder}; GERBIL_PATH=.gerbil gxc -exe -o main.exe app/main.ss")
    if not shell.context.is_sanitized:  # its debugging information names the folder
        shell.run("cmp one/main.exe other/two/main.exe")
    output = shell.says("one/main.exe x", "app/main.ss:1:", status=70)
    expect("one/app" not in output, output)


@test
def the_case_of_an_extension_does_not_count(shell: Shell) -> None:
    shell.write("LIB.SCM", "(define-library (LIB) (import (scheme base)) (export a)"
                           " (begin (define a 1)))")
    shell.write("B.SS", "(export b) (def b [2])")
    shell.write("MAIN.SS", """(import "LIB.SCM" "B.SS") (export main)
                              (def (main) (displayln a b))""")
    shell.write("R7.SCM", "(import (scheme write)) (write 3)")
    shell.prints("jird run --interpret R7.SCM; jird run --interpret MAIN.SS", "31(2)")


@test
def a_library_of_another_kernel_counts_as_absent(shell: Shell) -> None:
    shell.write("m.ss", """(displayln (cond-expand ((library :std/os/epoll) 'has-epoll)
                                                 ((library (std os kqueue)) 'has-kqueue)))
                           (displayln (cond-expand ((library (std os kqueue)) 1) (else 0)))""")
    shell.prints("gxi m.ss", "has-epoll", "0")
    shell.says("jird build -S --target x86_64-freebsd m.ss; cat m.ir", "has-kqueue")


@test
def an_executable_evaluates_the_names_of_its_modules(shell: Shell) -> None:
    shell.write("m.ss", """(export main) (displayln "runs") (def word "hi")
                           (def (main) (eval '(displayln m#word)))""")
    shell.prints("jird build m.ss; rm m.ss; ./m", "runs", "hi")


@test
def an_include_may_start_at_home(shell: Shell) -> None:
    shell.prints("""echo '(def a 1)' >~/a.scm; gxi -e '(include "~/a.scm") (displayln a)'""", "1")


def cases() -> Iterator[Case]:
    return test.cases("gerbil-commands", Shell)
