"""Times each signed program of testsuite/bench/typed beside its unsigned twin, and the checker."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness.benchmark import Built, Command, Table, build_with_jird
from harness.case import TESTSUITE
from harness.process import Outcome, run

FOLDER = TESTSUITE / "bench" / "typed"
TWIN = "-unsigned.ss"

PREAMBLE = """(import :std/types)
(export #t)
(define-typeclass (Size a) (size (-> a integer)))
(define-instance (Size string) (def (size s) (string-length s)))
(define-effect Log (note (-> string void)))
(sig weigh-0 (-> string integer ! Log))
(def (weigh-0 name) 0)
"""
# Each copy has declarations of its own, and calls the copy before.
SECTION = """(define-data (Tree-{n} a) (Leaf-{n}) (Node-{n} (Tree-{n} a) a (Tree-{n} a)))
(define-type Item-{n} (record name: string count-{n}: integer))
(sig fold-{n} (forall (a b e) (-> (-> a b b ! & e) b (Tree-{n} a) b ! & e)))
(def (fold-{n} f seed tree)
  (cases tree
    ((Leaf-{n}) seed)
    ((Node-{n} left x right) (fold-{n} f (f x (fold-{n} f seed left)) right))))
(define-instance (forall (a) (=> (Size a) (Size (Tree-{n} a))))
  (def (size tree) (fold-{n} (lambda (x sum) (+ (size x) sum)) 0 tree)))
(sig total-{n} (-> (list-of Item-{n}) integer))
(def (total-{n} items)
  (foldl + 0 (map (lambda (item) (row-select item count-{n}:)) items)))
(sig weigh-{n} (-> string integer ! Log))
(def (weigh-{n} name)
  (let ((tree (Node-{n} (Leaf-{n}) name (Leaf-{n})))
        (twice (lambda (x) (list x x))))
    (note name)
    (+ (size tree)
       (total-{n} (twice (record name: name count-{n}: 1)))
       (handle (handler Log ((note text) k (k (void)))) (weigh-{before} name)))))
"""


def signed_module(lines: int) -> str:
    numbers = range(1, lines // SECTION.count("\n") + 1)
    return PREAMBLE + "".join(SECTION.format(n=n, before=n - 1) for n in numbers)


def print_checking_times(jird: Path, folder: Path, repeats: int) -> None:
    def seconds(lines: int) -> float:
        source = folder / f"signed-{lines}.ss"
        source.write_text(signed_module(lines))
        check = Built(["env", "-u", "XDG_CACHE_HOME", "-u", "HOME", jird, "check", source])
        return check.measure(lambda command: run(*command).expect_status(), repeats).seconds

    small, large = seconds(1000), seconds(10000)
    print("\nCPU seconds of `jird check` on signed lines, without a cache.\n")
    Table.print_row("", "1,000", "10,000", "ratio")
    Table.print_row("check", f"{small:.3f}", f"{large:.3f}", f"{large / small:.1f}")


def print_typed_costs(
    jird: Path, folder: Path, execute: Callable[[Path, Command], Outcome], repeats: int
) -> None:
    def seconds(source: Path) -> float:
        built = build_with_jird(jird, source, folder / source.stem)
        return built.measure(partial(execute, source), repeats).seconds

    print("cost is the signed program's CPU time over its twin's: below 1, types win.\n")
    Table.print_row("", "signed s", "unsigned s", "cost")
    for twin in sorted(FOLDER.glob(f"*{TWIN}")):
        name = twin.name.removesuffix(TWIN)
        signed, unsigned = seconds(FOLDER / f"{name}.ss"), seconds(twin)
        Table.print_row(name, f"{signed:.3f}", f"{unsigned:.3f}", f"{signed / unsigned:.2f}")
    print_checking_times(jird, folder, repeats)
