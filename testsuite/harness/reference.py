"""`jird doc`, and the reference that it writes. docs/library.md shows more of its answers."""

import re
from collections.abc import Iterator

from harness.case import Case, Context, expect, expect_text
from harness.process import run

ENTRY = re.compile(
    r"^### `(.*)` \((\w+)\)\n(\n```scheme\n(?s:.*?)\n```\n)?(\n(?!###|---).)?", re.MULTILINE
)

MODULE = """\
;; Shapes.
(import (only-in :scheme/base define-record-type) (prefix-in :std/srfi/9 srfi-))
(export #t)

;; A square.
(defstruct square (side))

;; How much it covers.
;;
;; This is for whoever reads the source.
(def (area (s : square) unit: (unit 1)) => :t (* unit s.side s.side))
(def* grow ((s) "Doubles it." (grow s 2)) ((s by) (square (* by (square-side s)))))

(defrule (define-unit name size)
  (begin
    ;; A square of one unit.
    (def (name) (square size))))
(define-unit inch 254)

(define-record-type dot (make-dot x) dot? (x dot-x))
(srfi-define-record-type line (make-line y) line? (y line-y))
;; In units.
(defmethod {width square} (lambda (self) (square-side self)))
"""

ENTRIES = (
    "(make-square side)\n    Makes an instance of `square`. A square.\n",
    "(square-side-set! object value)\n    Writes the slot `side`.\n",
    "(area (s : square) unit: (unit 1)) => :t\n    How much it covers.\n\n",
    "(grow s)\n(grow s by)\n    Doubles it.\n",
    "(define-unit name size)\n",
    "(make-dot x)\n    Makes a record of the type `dot`.\n",
    "(dot-x record)\n    Reads the field `x` of a `dot`.\n",
    "(line-y record)\n    Reads the field `y` of a `line`.\n",
    "(square::width self)\n    The method `width` of `square`. In units.\n",
    "(inch)\n    A square of one unit.\n",
)


def check_own_module(context: Context) -> None:
    (context.scratch / "shapes.ss").write_text(MODULE)
    page = run(context.jird, "doc", "-I", context.scratch, ":shapes").expect_status().stdout
    expect(page.startswith(":shapes\nShapes.\n"), f"it starts wrongly:\n{page}")
    for entry in ENTRIES:
        expect(entry in page, f"it lacks\n{entry}in\n{page}")
    expect_text(run(context.jird, "doc", context.scratch / "shapes.ss").stdout, page)

    library = context.scratch / "lib"
    run(context.jird, "gxc", "-S", "-d", library, context.scratch / "shapes.ss").expect_status()
    (context.scratch / "shapes.ss").unlink()
    compiled = run(context.jird, "doc", "-I", library, ":shapes").expect_status().stdout
    expect_text(compiled, page, "the page of the compiled module")

    (context.scratch / "shapes.ss").write_text("(def (area) (sqare 1))")
    failure = run(context.jird, "doc", context.scratch / "shapes.ss").expect_status(1).stderr
    expect("shapes.ss:1:14: error:" in failure, f"it says:\n{failure}")


def check_repl(context: Context) -> None:
    entries = context.scratch / "entries"
    entries.write_text('(display "before\\n") ,doc let/cc\n,doc\n(+ 1 2)\n')
    outcome = run(context.jird, "repl", stdin=entries).expect_status()
    in_order = r"before\n\(let/cc name body \.\.\.\)\n(    .*\n)+3\n"
    expect(re.fullmatch(in_order, outcome.stdout) is not None, f"it printed:\n{outcome.stdout}")
    expect_text(outcome.stderr, "error: `,doc` needs a name or a module after it\n")


def check_markdown(context: Context) -> None:
    run(context.jird, "doc", "--markdown", context.scratch).expect_status()
    listed = re.findall(r"\]\((\S*\.md)\) \|", (context.scratch / "README.md").read_text())
    expect("std/sort.md" in listed, "the index lacks :std/sort")
    expect("std/sort/radix.md" not in listed, "the index has an inner module")
    faults = []
    for file in listed:
        for name, kind, usage, text in ENTRY.findall((context.scratch / file).read_text()):
            if kind == "procedure" and not usage:
                faults.append(f"{file}: `{name}` shows no parameters")
            if not text:
                faults.append(f"{file}: `{name}` has no description")
    expect(not faults, "\n".join(faults))


def cases() -> Iterator[Case]:
    yield Case("reference/own-module", check_own_module)
    yield Case("reference/repl", check_repl)
    yield Case("reference/markdown", check_markdown)
