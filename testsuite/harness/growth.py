"""Programs that grow in one way each, for measuring how the cost of a build grows with them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness.case import write_file

Files = dict[str, str]  # the program is main.ss

MAIN = "(export main)\n(def (main . words) (displayln {}))\n"
# The optimizer cannot see through a table.
STEP = "(def step (hash-ref (hash (it (lambda (x (then values)) (then x)))) 'it))\n"


def procedure(number: int, callee: str) -> str:
    return (
        f"(def (step{number} items total)\n"
        f"  (cond ((null? items) ({callee} (iota (modulo total 3)) total))\n"
        f"        ((odd? (car items)) (+ {number} (step{number} (cdr items) total)))\n"
        f"        (else (step{number} (cdr items) (+ total (car items))))))\n"
    )


def procedures(count: int) -> Files:
    text = "(def (step0 items total) total)\n"
    text += "".join(procedure(n, f"step{n - 1}") for n in range(1, count + 1))
    return {"main.ss": text + MAIN.format(f"(step{count} [] (+ 1 (length words)))")}


def modules(count: int) -> Files:
    files = {"part0.ss": "(export step0) (def (step0 items total) total)\n"}
    for n in range(1, count + 1):
        header = f"(import ./part{n - 1})\n(export step{n})\n"
        files[f"part{n}.ss"] = header + procedure(n, f"step{n - 1}")
    call = MAIN.format(f"(step{count} [] (+ 1 (length words)))")
    return files | {"main.ss": f"(import ./part{count})\n{call}"}


def classes(count: int) -> Files:
    text = "(defclass Shape (size))\n" + "".join(
        f"(defclass (Shape{n} Shape) (side{n}))\n"
        f"(defmethod {{area Shape{n}}} (lambda (self) (* {n} (Shape-size self))))\n"
        for n in range(count)
    )
    shapes = " ".join(f"(Shape{n} size: (length words))" for n in range(count))
    return {"main.ss": text + MAIN.format(f"(map (lambda (shape) {{area shape}}) (list {shapes}))")}


def macro_uses(count: int) -> Files:
    text = (
        "(defrules count! () ((_ place test)\n"
        "  (let (old place) (when test (set! place (+ old 1))))))\n"
        "(def (survey n)\n  (def total 0)\n"
    )
    text += "".join(f"  (count! total (zero? (modulo n {i + 2})))\n" for i in range(count))
    return {"main.ss": text + "  total)\n" + MAIN.format("(survey (length words))")}


def nested(opening: str, inside: str = "x{0}", closing: str = ")") -> Callable[[int], Files]:
    """In `opening`, {0} is the level and {1} the one before. In `inside`, {0} is the last level
    and {1} has the variables of all."""

    def write(count: int) -> Files:
        levels = "".join(opening.format(n + 1, n) + "\n" for n in range(count))
        variables = " ".join(f"x{n}" for n in range(count + 1))
        body = levels + inside.format(count, variables) + closing * count
        call = MAIN.format("(deep (step (length words)))")
        return {"main.ss": f"{STEP}(def (deep x0)\n{body})\n{call}"}

    return write


@dataclass(frozen=True)
class Shape:
    name: str
    write: Callable[[int], Files]
    count: int  # the smaller size
    is_quick: bool = False  # every run of the tests has it

    def write_in(self, folder: Path, count: int) -> None:
        for name, text in self.write(count).items():
            write_file(folder / name, text)


SHAPES = (
    Shape("procedures", procedures, 200),
    Shape("modules", modules, 100),
    Shape("classes", classes, 50, is_quick=True),
    Shape("macro uses", macro_uses, 200, is_quick=True),
    Shape("nested lets", nested("(let (x{0} (modulo (+ x{1} {0}) 1000))"), 500, is_quick=True),
    Shape("nested ifs", nested("(let (x{0} (+ x{1} 1)) (if (= x{0} -{0}) (display x{0})",
                               closing="))"), 300),
    Shape("nested ifs under sums", nested("(+ (step {0}) (if (< x0 -{0}) {0}", "x0", "))"), 200),
    Shape("nested calls", nested("(step", "x0"), 500),
    Shape("values held across calls", nested("(let (x{0} (step x{1}))", "(+ {1})"), 800,
          is_quick=True),
    Shape("nested loops",
          nested("(let loop{0} ((x{0} x{1})) (if (odd? x{0}) (loop{0} (quotient x{0} 2))",
                 closing="))"), 200),
    Shape("loops inside loops",
          nested("(do ((x{0} 0 (+ x{0} 1))) ((> x{0} x0))", "(step x0)"), 100, is_quick=True),
    Shape("nested lambdas",
          nested("(call-with-output-string (lambda (x{0}) (display x{1} x{0})", closing="))"), 200),
    Shape("lambdas that capture all", nested("(step x{1} (lambda (x{0})", "(+ {1})", "))"), 100,
          is_quick=True),
)
