"""Writes a Gerbil project of any size, in which every procedure runs, and edits single lines."""

import random
from dataclasses import dataclass
from pathlib import Path
from string import Template

BASE = """\
(import :std/format :std/sugar)
(export #t)

(defrules tally!
  ()
  ((_ table key amount) (hash-update! table key (lambda (old) (+ old amount)) 0)))

(defrules with-default
  ()
  ((_ (name value default) body ...) (let (name (or value default)) body ...)))

(defstruct entry (key weight tags) transparent: #t)

(defclass Part (label size))

(defmethod {cost Part}
  (lambda (self) (* 2 (Part-size self))))

(def (clamp n low high)
  (max low (min n high)))

(def (mix total n)
  (modulo (+ (* total 31) n) 1000003))

(def (describe name n)
  (let loop ((rest n) (digits 0))
    (cond
     ((>= rest 10) (loop (quotient rest 10) (+ digits 1)))
     ((string-empty? name) (error "nothing to describe" n))
     ((> digits 5) (format "~a:~a" name (string-join (map number->string [n digits]) "/")))
     (else (format "~a:~a/~a" name n (+ digits 7000))))))

(def (entries-from seed count)
  (let loop ((i 0) (state seed) (made []))
    (if (= i count)
      (reverse made)
      (let (next (mix state i))
        (loop (+ i 1) next
              (cons (entry (modulo next 17) (modulo next 101) (if (even? next) '(a b) '(c)))
                    made))))))
"""

# Each defines (run-$id n), which gives a natural number. $other is an earlier one's.
FEATURES = """\
(defclass (Part$id Part) (rate$id history$id))

(defmethod {cost Part$id}
  (lambda (self)
    (let (base (* (Part-size self) (Part$id-rate$id self)))
      (set! (Part$id-history$id self) (cons base (Part$id-history$id self)))
      (if (> base $big) (- base $small) (+ base $small)))))

(def (run-$id n)
  (let (parts (for/collect (i (in-range $small))
                (if (odd? i)
                  (Part label: "plain" size: i)
                  (Part$id label: "$word" size: (+ i n) rate$id: $small history$id: []))))
    (foldl (lambda (part total) (mix total {cost part})) $big parts)))
---
(defstruct node$id (key value left right))

(def (insert$id tree key value)
  (match tree
    (#f (node$id key value #f #f))
    ((node$id here old left right)
     (cond
      ((< key here) (node$id here old (insert$id left key value) right))
      ((> key here) (node$id here old left (insert$id right key value)))
      (else (node$id here ($op old value) left right))))))

(def (weigh$id tree depth)
  (if tree
    (+ (* depth (node$id-value tree))
       (weigh$id (node$id-left tree) (+ depth 1))
       (weigh$id (node$id-right tree) (+ depth $small)))
    0))

(def (run-$id n)
  (weigh$id (foldl (lambda (item tree) (insert$id tree (entry-key item) (entry-weight item)))
                   #f (entries-from n $small))
            1))
---
(def (evaluate$id form env)
  (match form
    ((? number?) form)
    ((? symbol?) (with-default (value (assq form env) '(none . $small)) (cdr value)))
    (['add left right] (+ (evaluate$id left env) (evaluate$id right env)))
    (['$word left right] ($op (evaluate$id left env) (evaluate$id right env)))
    (['let name value body]
     (evaluate$id body (cons (cons name (evaluate$id value env)) env)))
    (else (error "cannot evaluate" form))))

(def (run-$id n)
  (evaluate$id `(let x ,n ($word (add x y) $big)) []))
---
(def (group$id items)
  (let (totals (make-hash-table))
    (for (item items)
      (when (> (entry-weight item) $small)
        (tally! totals (entry-key item) (length (entry-tags item)))))
    (sort (hash->list totals) (lambda (a b) (< (car a) (car b))))))

(def (run-$id n)
  ;; The order of the groups must not depend on the table.
  (for/fold (total $big) (group (group$id (entries-from n $small)))
    (mix total ($op (car group) (cdr group)))))
---
(def (scan$id text)
  (let loop ((i 0) (start 0) (words []))
    (cond
     ((= i (string-length text))
      (reverse (cons (substring text start i) words)))
     ((memv (string-ref text i) '(#\\: #\\/))
      (loop (+ i 1) (+ i 1) (cons (substring text start i) words)))
     (else (loop (+ i 1) start words)))))

(def (run-$id n)
  (let (words (scan$id (describe "$word" (+ n $big))))
    (+ (string-length (string-join words "-"))
       (with-default (number (string->number (cadr words)) $small) number))))
---
(def (smooth$id samples factor: (factor 0.$small) rounds: (rounds 2))
  (let (size (vector-length samples))
    (do ((round 0 (+ round 1))) ((= round rounds) samples)
      (do ((i 1 (+ i 1))) ((= i size))
        (vector-set! samples i
                     (+ (* factor (vector-ref samples (- i 1)))
                        (* (- 1.0 factor) (vector-ref samples i))))))))

(def (run-$id n)
  (let (samples (list->vector (map (lambda (i) (inexact (mix n i))) (iota $small))))
    (exact (floor (vector-ref (smooth$id samples rounds: 3) (- $small 1))))))
---
(def (check$id n limit)
  (unless (< n limit)
    (error "$word is too large" n limit))
  n)

(def (run-$id n)
  (try
   (let* ((first (check$id (modulo n $big) $small))
          (second ($other first)))
     (clamp ($op first second) 0 $big))
   (catch (error? problem)
     (+ $small (length (error-irritants problem))))))
---
(def (step$id state event)
  (case state
    ((idle) (if (< event $small) 'idle '$word))
    (($word) (case (modulo event 3)
               ((0) 'idle)
               ((1) 'blocked)
               (else '$word)))
    ((blocked) (if (even? event) 'done 'blocked))
    (else state)))

(def (run-$id n)
  (let loop ((state 'idle) (events (map entry-weight (entries-from n $small))) (count 0))
    (if (or (null? events) (eq? state 'done))
      (mix count ($other (+ count $big)))
      (loop (step$id state (car events)) (cdr events) (+ count 1)))))
""".split("---\n")

WORDS = "invoice parcel route sensor ticket ledger window cursor buffer signal".split()
LINES_PER_MODULE = 200


@dataclass(frozen=True)
class Edit:
    name: str
    file: str
    old: str
    new: str

    def apply(self, folder: Path) -> None:
        text = (folder / self.file).read_text()
        if self.old not in text:
            raise ValueError(f"{self.file} does not hold {self.old}")
        (folder / self.file).write_text(text.replace(self.old, self.new, 1))


# It changes every procedure that has a copy of this one.
INLINED_EDIT = Edit("a helper that is inlined widely", "base.ss", "(min n high)", "(min high n)")


def module_text(number: int) -> str:
    choose = random.Random(number)
    earlier = sorted(choose.sample(range(number), min(number, 2)))
    imports = "".join(f" ./part{other}" for other in earlier)
    runs = [f"run-{other}x0" for other in earlier] or ["abs"]
    own: list[str] = []
    text = ""
    while text.count("\n") < LINES_PER_MODULE - 20:
        name = f"{number}x{len(own)}"
        # What other modules call must not call on, or the time of a run would be exponential.
        feature = choose.choice(FEATURES if own else FEATURES[:6])
        text += "\n" + Template(feature).substitute(
            id=name,
            other=choose.choice(runs + own[:1]),
            word=choose.choice(WORDS),
            op=choose.choice(("+", "*", "max")),
            small=choose.randrange(3, 30),
            big=choose.randrange(100, 5000),
        )
        own.append(f"run-{name}")
    calls = "".join(f"\n    (set! total (mix total ({run} total)))" for run in own)
    return (
        f"(import :std/iter :std/sort :std/sugar ./base{imports})\n"
        f"(export report-{number} {own[0]})\n{text}\n"
        f"(def (report-{number} seed)\n  (let (total (+ seed 6000)){calls}\n    total))\n"
    )


def write_project(folder: Path, lines: int) -> list[Edit]:
    """The program is main.ss. Gives edits of one line each, which can be made one after another."""
    count = lines // LINES_PER_MODULE
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "base.ss").write_text(BASE)
    for number in range(count):
        (folder / f"part{number}.ss").write_text(module_text(number))
    imports = "".join(f"\n        ./part{number}" for number in range(count))
    reports = "".join(f'\n   (cons "part {n}" report-{n})' for n in range(count))
    (folder / "main.ss").write_text(
        f"(import :std/text/json ./base{imports})\n(export main)\n\n"
        f"(def reports\n  (list{reports}))\n\n"
        "(def (main . words)\n"
        "  (for-each (lambda (report)\n"
        "              (write-json (vector (car report) ((cdr report) (length words))))\n"
        "              (newline))\n"
        "            reports))\n"
    )
    leaf = f"part{count - 1}.ss"
    return [
        Edit("a constant in a leaf", leaf, "(+ seed 6000)", "(+ seed 6001)"),
        Edit("a comment in a leaf", leaf, "(export", ";; Reports.\n(export"),
        Edit("a call in a leaf", leaf, "6001))", '6001))\n    (displayln "seed " total)'),
        Edit("a constant in the base", "base.ss", "7000", "7001"),
        Edit("a comment in the base", "base.ss", "(export", ";; Helpers.\n(export"),
        Edit("a call in the base", "base.ss", " name n)\n", " name n) (force-output)\n"),
    ]
