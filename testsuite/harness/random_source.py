"""Puts random programs together, and writes them as one file or as several modules."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from harness.random_gerbil import GerbilGenerator
from harness.random_macros import MacroGenerator
from harness.random_scheme import Traits
from harness.shrink import Group, groups, parse

# Programs in one executable: starting clang and compiling the library cost as much as several.
BATCH = 60
# Programs that share their classes, which are larger than each of them.
FAMILY = 12

# A batch may do without each of these.
ABILITIES = [
    ("set-car!", "set-cdr!", "list-set!"),
    ("vector-set!", "vector-fill!", "vector-copy!"),
    ("slot-set!", "(set! (@"),
    ("bind-method!",),
    ("parameterize",),
]

R7RS_IMPORTS = (
    "(scheme base) (scheme case-lambda) (scheme inexact) (scheme process-context) (scheme write)"
)
GERBIL_IMPORTS = """(only-in :scheme/base guard raise-continuable)
        (only-in :scheme/process-context emergency-exit)"""
PRELUDE = """\
(define (outline x depth)
  (define (part y) (outline y (- depth 1)))
  (cond ((= depth 0) '...)
        ((pair? x) (let ((first (part (car x)))) (cons first (part (cdr x)))))
        ((vector? x) (vector-map part x))
        ((error-object? x) ERROR)
        ((or (number? x) (string? x) (symbol? x) (char? x) (boolean? x) (null? x)) x)
        ((bytevector? x) x)
        (else 'other)))
(define (note x) (write (outline x 6)) (write-char #\\space))
(define (noted x) (note x) #t)
(define (hide x) (vector-ref (make-vector 1 x) 0))
(define (tame x) (if (> (string-length (number->string x)) 60) 3 x))
(define dial (make-parameter 1))
(define tests '())
(define (test seed thunk) (set! tests (cons (cons seed thunk) tests)))
;; The handler goes on with the other tests, so that the program need not capture a continuation.
(define (run tests)
  (newline)
  (when (null? tests) (flush-output-port) (emergency-exit))
  (note (caar tests))
  (note (with-exception-handler (lambda (e) (note 'raised) (note e) (run (cdr tests)))
                                (cdar tests)))
  (run (cdr tests)))
"""
WHOLE_ERROR = "(cons (error-object-message x) (part (error-object-irritants x)))"


def is_gerbil(seed: int) -> bool:
    return seed // BATCH % 3 == 1


def defined_names(module: Group) -> list[str]:
    found = []
    for form in module.items:
        match form:
            case Group(("define-record-type", _, Group((maker, *_)), predicate, *fields)):
                found += [maker, predicate]
                for _, field in groups(Group(tuple(fields))):
                    found += [name for name in field.items[1:] if isinstance(name, str)]
            case Group(("define" | "define-syntax", Group((name, *_)) | name, *_)):
                found.append(name)
    return [str(name) for name in found]


def lines(module: Group) -> str:
    return "".join(f"{form}\n" for form in module.items)


@dataclass(frozen=True)
class Source:
    parts: Group  # of classes, definitions and tests; each sees those before it
    is_gerbil: bool
    has_modules: bool
    shows_errors: bool  # or else only that something is one, which is all that R7RS says

    def files(self) -> dict[str, str]:
        """The last is the program."""
        prelude = parse(PRELUDE.replace("ERROR", WHOLE_ERROR if self.shows_errors else "'error"))
        modules = [prelude, *(part for part in self.parts.items if isinstance(part, Group))]
        imports = GERBIL_IMPORTS if self.is_gerbil else R7RS_IMPORTS
        files: dict[str, str] = {}
        while self.has_modules and len(modules) > 1:
            name, module = f"part{len(files)}", modules.pop(0)
            if self.is_gerbil:
                files[f"{name}.ss"] = f"(import {imports})\n(export #t)\n{lines(module)}"
                imports += f' "{name}"'
            else:
                files[f"{name}.sld"] = (
                    f"(define-library ({name})\n(export {' '.join(defined_names(module))})\n"
                    f"(import {imports})\n(begin\n{lines(module)}))\n"
                )
                imports += f" ({name})"
        program = f"(import {imports})\n{''.join(map(lines, modules))}(run (reverse tests))\n"
        return files | {"random.ss" if self.is_gerbil else "random.scm": program}

    def write(self, folder: Path) -> Path:
        files = self.files()
        for name, text in files.items():
            (folder / name).write_text(text)
        return folder / list(files)[-1]


def generate(seeds: Sequence[int], shows_errors: bool) -> Source:
    """The seeds are of one batch. A program depends on nothing but its seed."""
    batch = seeds[0] // BATCH
    chooser = random.Random(f"batch {batch}")
    banned = tuple(word for words in ABILITIES if chooser.random() < 0.4 for word in words)
    traits = Traits(
        escapes=batch % 4 != 3, reenters=batch % 2 == 0, threads=batch % 4 < 2, banned=banned
    )
    generator = GerbilGenerator if is_gerbil(seeds[0]) else MacroGenerator
    parts = ["", "", ""]
    for family, members in groupby(seeds, lambda seed: seed // FAMILY):
        rows = [(generator(family * FAMILY, traits).declarations(), "", "")]
        rows += [("", *generator(seed, traits).definitions_and_tests()) for seed in members]
        for index, texts in enumerate(zip(*rows)):
            parts[index] += "\n".join(texts).replace("^", f"box{family}")
    has_modules = batch % 5 in (1, 2)
    return Source(Group(tuple(map(parse, parts))), is_gerbil(seeds[0]), has_modules, shows_errors)
