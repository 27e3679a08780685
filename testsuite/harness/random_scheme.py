"""Makes random Scheme code that ends, and whose output does not depend on the optimizer.

An expression of a kind gives a value of that kind, gives something that is no number or container,
or raises. Code ends because loop counters are never assigned, procedures are never stored, and a
continuation is entered again only under a counter.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto


class Kind(Enum):
    INTEGER = auto()
    FLONUM = auto()
    NUMBER = auto()
    BOOLEAN = auto()
    LIST = auto()
    VECTOR = auto()
    FLONUMS = auto()  # a vector of them
    STRING = auto()
    BYTES = auto()
    RECORD = auto()
    ANY = auto()  # but a procedure
    PROCEDURE = auto()  # from a number to a number


EDGES = [
    sign * (2**power + offset)
    for sign in (1, -1)
    for power in (8, 28, 30, 31, 48, 49, 53, 59, 60, 60, 60, 63)
    for offset in (-2, -1, 0, 1)
]
FLONUMS = """0.0 -0.0 1.0 -1.0 0.5 2.0 3.0 -2.5 0.1 7.25 1e-320 1e-200 1e-30 1e30 1e200 1e308 +inf.0
    -inf.0 +nan.0 9007199254740992.0 1152921504606846976.0""".split()
JUNK = ["'a", "#f", "#t", "#\\x", "(if #f #f)", "(eof-object)"]
PREDICATES = """number? exact-integer? integer? real? rational? pair? null? vector? string? symbol?
    boolean? char? procedure? bytevector? eof-object? @? not""".split()

# Each letter after `$` stands for an expression. `@` is the name of the group's record type.
HOLES = dict(zip("ifnblvwsyrap", Kind, strict=True))
TEMPLATES = {
    Kind.INTEGER: """(+ $i $i)|(- $i $i)|(+ $i 1)|(- $i 1)|(- $i)|(* $i $e)|(* (tame $i) $i)
        |(* (remainder $i $e) (modulo $i $e))|(quotient $i $e)|(remainder $i $e)|(modulo $i $e)
        |(quotient $i $i)|(remainder $i $i)|(modulo $i $i)|(abs $i)|(min $i $i)|(max $i $e)
        |(+ $i $i $i)|(vector-length $v)|(string-length $s)|(length $l)|(@-count $r)
        |(bytevector-u8-ref $y $x)|(char->integer (string-ref $s $x))|(floor-quotient $i $e)
        |(let ((t $i)) (if ($c t $e) (+ t $e) (- t $e)))
        |(let ((t $i)) (if (<= $e t $e) (* t $e) (- t)))""",
    Kind.FLONUM: """(+ $f $f)|(- $f $f)|(* $f $f)|(/ $f $f)|(- $f)|(+ $f $i)|(- $i $f)|(abs $f)
        |(inexact $i)|(* $f 3)|(/ $f 2)|(vector-ref $w $x)|(@-size $r)|(sqrt (abs $f))|(floor $f)
        |(round $f)|(max $f $f)|(min $f $i)|(square $f)|(+ (* $f $f) $f)|(+ $n $f)
        |(- (* $f 0.5) (+ $n $f))|(+ (- $n $n) (- $n $f))""",
    Kind.NUMBER: """$i|$f|(+ $n $n)|(- $n $n)|(* $n $e)|(* $f $n)|(/ $n $e)|(- $n)|(+ $n 1)
        |(* (tame $n) (tame $n))|(/ (tame $n) (tame $n))|(/ $i $f)|(abs $n)|(max $n $n)|($p $n)
        |($p $n)|(exact $f)|(quotient $n $e)|(modulo $e $n)|(apply + $n (list $n $n))|(round $n)
        |(let ((t $a)) (if (real? t) (+ t 1) $n))|(let ((t $n)) (if (exact? t) (* t 2) (/ t 2)))
        |(+ (dial) $n)|(parameterize ((dial $n)) $n)""",
    Kind.BOOLEAN: """($c $i $i)|($c $i $e)|($c $n $n)|($c $f $f)|($c $f $i)|($c $n $e)
        |($c $e $i $i)|($t $a)|($t $a)|($t $n)|(not $b)|(and $b $b)|(or $b $b)|(zero? $n)
        |(negative? $n)|(positive? $n)|(even? $i)|(eqv? $n $n)|(eqv? $i $e)|(equal? $a $a)
        |(eq? $a 'a)|(eq? $a '())|(inexact? $n)|(nan? $f)|(string<? $s $s)""",
    Kind.LIST: """(cons $a $l)|(list $a $n)|(reverse $l)|(map $p (list $n $n))|(cdr (cons $a $l))
        |(let ((t $l)) (if (pair? t) (cdr t) t))|(append (list $a) $l)|(vector->list $v)""",
    Kind.VECTOR: """(vector $a $a $a)|(make-vector (+ $x 2) $a)|(vector-map $p $w)
        |(vector $n $i $f $a)""",
    Kind.FLONUMS: "(vector $f $f $f)|(make-vector 4 $f)|(vector-copy $w)",
    Kind.STRING: """(string-append $s "z")|(substring $s 0 $x)|(make-string $x #\\y)
        |(number->string (tame $i))""",
    Kind.BYTES: "(make-bytevector (+ $x 2) 7)|(bytevector 1 (modulo $i 256) 255)",
    Kind.RECORD: "(make-@ $i $f $a)",
    Kind.ANY: """$i|$f|$n|$b|$l|$v|$s|$r|(vector-ref $v $x)|(car (cons $a $a))|(@-extra $r)
        |(let ((t $l)) (if (null? t) 0 (car t)))|(or $b $a)|(and $b $a)|(string-ref $s $x)
        |(let ((t $a)) (cond ((pair? t) (car t)) ((@? t) (@-size t)) (($t t) t) (else $a)))
        |(let ((t (cons $a $n))) (when $b (set-car! t $a)) (car t))
        |(let ((t $v) (u $i)) (and ($c -1 u) ($c u (vector-length t)) (vector-ref t u)))
        |(let ((t $s) (u $i)) (and ($c u (string-length t)) (string-ref t u)))""",
    Kind.PROCEDURE: "-|abs|+|values|inexact",
}
EFFECTS = """(note $a)|(note $n)|(vector-set! $v $x $a)|(vector-set! $w $x $f)|(@-count-set! $r $i)
    |(@-size-set! $r $f)|(@-extra-set! $r $a)|(string-set! $s $x #\\x3bb)
    |(bytevector-u8-set! $y $x (modulo $i 258))|(for-each (lambda (t) (note ($p t))) (list $n $n))
    |(let ((t $l)) (when (pair? t) (set-car! t $a)))"""
FAULTS = """(error "stop" $a)|(raise $a)|(note (car $a))|(note (+ $a 1))|(note (@-size $a))
    |(note ($p))|(note (vector-ref $a $i))|(note (< $n $a))|(note (raise-continuable $n))"""
LEAVES = {
    Kind.BOOLEAN: "#t|#f",
    Kind.LIST: "'()|(list 1 2.5 'a)",
    Kind.VECTOR: "(vector 1 'a 2.5)|(make-vector 4 0)",
    Kind.FLONUMS: "(vector 1.5 1e-300 -0.0)|(make-vector 4 0.25)",
    Kind.STRING: '(string-copy "abc")|(string-copy "\\x3bb;xyz")',
    Kind.BYTES: "(bytevector 0 128 255)",
    Kind.RECORD: "(make-@ 1 2.0 'a)",
    Kind.PROCEDURE: TEMPLATES[Kind.PROCEDURE],
}
NUMBERS = [Kind.INTEGER, Kind.INTEGER, Kind.FLONUM, Kind.FLONUM, Kind.NUMBER, Kind.NUMBER]
DATA = [*NUMBERS * 2, *(kind for kind in Kind if kind != Kind.PROCEDURE)]


@dataclass(frozen=True)
class Variable:
    name: str
    kind: Kind
    is_assigned: bool = False


@dataclass(frozen=True)
class Callee:
    head: str  # the start of a call, which for a recursive one passes the counter
    params: Sequence[Kind]
    result: Kind


@dataclass(frozen=True)
class Scope:
    variables: tuple[Variable, ...] = ()
    callees: tuple[Callee, ...] = ()
    counters: tuple[str, ...] = ()
    escapes: tuple[Variable, ...] = ()  # continuations, with the kind that each takes
    saves: tuple[Variable, ...] = ()  # variables that keep a continuation for a second entry
    loops: int = 0

    def binding(self, *variables: Variable) -> "Scope":
        return replace(self, variables=self.variables + variables)

    def calling(self, *callees: Callee) -> "Scope":
        return replace(self, callees=self.callees + callees)

    def counting(self, counter: str) -> "Scope":
        inner = self.binding(Variable(counter, Kind.INTEGER))
        return replace(inner, counters=(*self.counters, counter), loops=self.loops + 1)


def fits(actual: Kind, wanted: Kind) -> bool:
    if wanted == Kind.ANY:
        return actual not in (Kind.PROCEDURE, Kind.FLONUMS)
    return actual == wanted or (wanted == Kind.NUMBER and actual in NUMBERS)


def names(variables: Sequence[Variable]) -> str:
    return " ".join(variable.name for variable in variables)


class Generator:
    """Makes one group of definitions and tests. A `size` is about a count of operations."""

    def __init__(self, seed: str, group: int, captures: bool) -> None:
        self.random = random.Random(seed)
        self.group = group
        self.captures = captures  # without call/cc, a program is optimized further
        # With most variables of one kind, most of them are used.
        self.favoured = [self.random.choice(NUMBERS)] if self.chance(0.85) else []
        self.opacity = self.random.choice([0, 0, 0.1, 0.4])  # how often a number's type is hidden
        self.count = 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def name(self, stem: str) -> str:
        self.count += 1
        return f"{stem}{self.group}.{self.count}"

    def variable(self, kind: Kind | None = None) -> Variable:
        kind = kind or self.random.choice([*DATA, *self.favoured * 24, Kind.PROCEDURE])
        return Variable(self.name("x"), kind, kind != Kind.PROCEDURE and self.chance(0.25))

    def variables(self, least: int = 1) -> list[Variable]:
        if self.chance(0.08):
            kinds = self.random.choices(NUMBERS, k=self.random.randint(7, 14))
            return [self.variable(kind) for kind in kinds]
        return [self.variable() for _ in range(self.random.randint(least, 3))]

    def integer(self) -> str:
        small = self.random.choice([-7, -2, -1, -1, 1, 1, 2, 2, 3, 4, 5, 10, 255])
        return str(self.random.choice(EDGES) if self.chance(0.35) else small)

    def literal(self, kind: Kind) -> str:
        if kind == Kind.FLONUM:
            return self.random.choice(FLONUMS)
        return "0" if self.chance(0.1) else self.integer()

    def index(self, scope: Scope) -> str:
        if scope.counters and self.chance(0.5):
            return self.random.choice(scope.counters)
        if self.chance(0.3):
            return f"(modulo {self.leaf(Kind.INTEGER, scope)} {self.random.choice([3, 3, 3, 4])})"
        return self.random.choice(["-1", "3", "4", "1.0"] if self.chance(0.06) else "012")

    def fill(self, templates: str, scope: Scope, size: int) -> str:
        start, *parts = self.random.choice(templates.split("|")).strip().split("$")
        share = (size - 1) // max(1, sum(part[0] in HOLES for part in parts))
        words: dict[str, Callable[[], str]] = {
            "e": self.integer,
            "x": lambda: self.index(scope),
            "c": lambda: self.random.choice(["<", "<", "<=", "=", ">", ">="]),
            "t": lambda: self.random.choice(PREDICATES),
        }
        for part in parts:
            hole = part[0]
            start += words[hole]() if hole in words else self.make(HOLES[hole], scope, share)
            start += part[1:]
        return start

    def leaf(self, kind: Kind, scope: Scope) -> str:
        if self.chance(0.003):
            return self.random.choice(JUNK)
        if kind in NUMBERS and self.chance(self.opacity):
            return f"(hide {self.leaf(kind, scope)})"
        known = [each.name for each in scope.variables if fits(each.kind, kind)]
        if known and self.chance(0.8):
            return self.random.choice(known + known[-2:] * 2)
        if kind in (Kind.INTEGER, Kind.FLONUM):
            return self.literal(kind)
        if kind == Kind.NUMBER:
            return "-2/3" if self.chance(0.1) else self.leaf(self.random.choice(NUMBERS[:4]), scope)
        if kind == Kind.ANY:
            other = self.random.choice([each for each in DATA if fits(each, kind)])
            return self.random.choice(JUNK) if other == kind else self.leaf(other, scope)
        return self.fill(LEAVES[kind], scope, 0)

    def make(self, kind: Kind, scope: Scope, size: int) -> str:
        if size <= 0:
            return self.leaf(kind, scope)
        callees = [each for each in scope.callees if fits(each.result, kind)]
        if callees and self.chance(0.3):
            return self.call(self.random.choice(callees), scope, size)
        if kind == Kind.PROCEDURE and self.chance(0.7):
            param = self.variable(Kind.NUMBER)
            return f"(lambda ({param.name}) {self.make(Kind.NUMBER, scope.binding(param), size)})"
        if size < 3 or self.chance(0.35 if size < 10 else 0.1):
            return self.fill(TEMPLATES[kind], scope, size)
        forms = [self.choice, self.let, self.sequence] * 3 + [self.procedures, self.receive]
        if scope.loops < 2:
            forms += [self.loop, self.loop, self.loop, self.recursion]
        if kind != Kind.PROCEDURE and self.chance(0.5):
            forms += [self.wind, self.handler]
            forms += [self.guard, self.guard, self.escape, self.reentry] if self.captures else []
        return self.random.choice(forms)(kind, scope, size)

    def several(self, kinds: Sequence[Kind], scope: Scope, size: int) -> str:
        return " ".join(self.make(kind, scope, size // len(kinds)) for kind in kinds)

    def bindings(self, variables: Sequence[Variable], scope: Scope, size: int) -> str:
        share = size // len(variables)
        return " ".join(f"({each.name} {self.make(each.kind, scope, share)})" for each in variables)

    def call(self, callee: Callee, scope: Scope, size: int) -> str:
        args = self.several(callee.params, scope, size - 1)
        if self.chance(0.06):
            return f"(apply {callee.head} (list {args}))"
        if self.chance(0.06):
            name, _, counter = callee.head.partition(" ")
            return f"((hide {name}) {counter} {args})"
        return f"({callee.head} {args})"

    def effect(self, scope: Scope, size: int) -> str:
        assigned = [each for each in scope.variables if each.is_assigned]
        if assigned and self.chance(0.55):
            target = self.random.choice(assigned)
            return f"(set! {target.name} {self.make(target.kind, scope, size)})"
        if scope.escapes and self.chance(0.5):
            escape = self.random.choice(scope.escapes)
            test = self.make(Kind.BOOLEAN, scope, size // 2)
            return f"(when {test} ({escape.name} {self.make(escape.kind, scope, size // 2)}))"
        if scope.saves and self.chance(0.6):
            return f"(note {self.save(self.random.choice(scope.saves), scope, size)})"
        if scope.variables and self.chance(0.3):
            return f"(note (list {names(scope.variables[-4:])}))"
        if self.chance(0.12):
            test = self.make(Kind.BOOLEAN, scope, size // 2)
            return f"(when {test} {self.fill(FAULTS, scope, size // 2)})"
        return self.fill(EFFECTS, scope, size)

    # Forms that can have any kind.

    def choice(self, kind: Kind, scope: Scope, size: int) -> str:
        if self.chance(0.15):
            key, *arms = (self.make(each, scope, size // 4) for each in (Kind.ANY, *[kind] * 3))
            return f"(case {key} ((0 1 a) {arms[0]}) ((2.0 #t -1 ()) {arms[1]}) (else {arms[2]}))"
        return f"(if {self.several([Kind.BOOLEAN, kind, kind], scope, size - 1)})"

    def let(self, kind: Kind, scope: Scope, size: int) -> str:
        variables = self.variables()
        body = self.make(kind, scope.binding(*variables), size * 2 // 3)
        return f"(let ({self.bindings(variables, scope, size // 3)}) {body})"

    def sequence(self, kind: Kind, scope: Scope, size: int) -> str:
        return f"(begin {self.effect(scope, size // 3)} {self.make(kind, scope, size * 2 // 3)})"

    def receive(self, kind: Kind, scope: Scope, size: int) -> str:
        variables = self.variables(least=0)
        kinds = [each.kind for each in variables]
        producer = f"(values {self.several(kinds, scope, size // 3)})"
        if self.chance(0.5):
            other = f"(values {self.several(kinds, scope, size // 6)})"
            producer = f"(if {self.make(Kind.BOOLEAN, scope, 1)} {producer} {other})"
        body = self.make(kind, scope.binding(*variables), size // 2)
        return f"(call-with-values (lambda () {producer}) (lambda ({names(variables)}) {body}))"

    def loop(self, kind: Kind, scope: Scope, size: int) -> str:
        counter, loop = self.name("i"), self.name("loop")
        edge = self.random.choice(EDGES)
        start, stop, step = self.random.choice(
            [
                ("0", f"(= {counter} 3)", 1),
                ("0", f"(>= {counter} {self.random.randint(2, 5)})", 1),
                ("2", f"(< {counter} 0)", -1),
                ("3", f"(zero? {counter})", -1),
                ("0", f"(>= {counter} (vector-length {self.leaf(Kind.VECTOR, scope)}))", 1),
                (edge - 3, f"(> {counter} {edge})", 1),
                (edge + 3, f"(<= {counter} {edge})", -2),
            ]
        )
        carried = [self.variable(kind), *self.variables(least=0)]
        inner = scope.counting(counter).binding(*carried)
        if isinstance(start, int):
            inner = replace(inner, counters=scope.counters)
        updates = self.several([each.kind for each in carried], inner, size // 2)
        again = f"({loop} (+ {counter} {step}) {updates})"
        if self.chance(0.4):
            again = f"(begin {self.effect(inner, size // 4)} {again})"
        result = carried[0].name if self.chance(0.6) else self.make(kind, inner, size // 4)
        first = self.bindings(carried, scope, size // 8)
        return f"(let {loop} (({counter} {start}) {first}) (if {stop} {result} {again}))"

    def procedure(self, scope: Scope, size: int) -> tuple[str, list[Callee]]:
        """A definition, and the ways to call it."""
        name, result = self.name("f"), self.variable().kind
        params = self.variables(least=0)
        kinds = [each.kind for each in params]
        inner = scope.binding(*params)
        if self.chance(0.7):
            body = self.make(result, inner, size)
            return f"(define ({name} {names(params)}) {body})", [Callee(name, kinds, result)]
        rest = self.variable(Kind.LIST)
        formals = f"({names(params)} . {rest.name})" if params else rest.name
        clause = f"{formals} {self.make(result, inner.binding(rest), size // 2)}"
        callees = [Callee(name, kinds + [Kind.ANY] * extra, result) for extra in (0, 1, 3)]
        if self.chance(0.5):
            return f"(define {name} (lambda {clause}))", callees
        fixed = f"({names(params)}) {self.make(result, inner, size // 2)}"
        return f"(define {name} (case-lambda ({fixed}) ({clause})))", callees

    def recursive(self, kind: Kind, scope: Scope, size: int) -> tuple[str, list[Callee]]:
        """Definitions that call each other with a falling counter, and the ways to start them."""
        members = {self.name("f"): self.variables() for _ in range(self.random.randint(1, 3))}
        share = size // len(members)

        def callees(count: str) -> list[Callee]:
            return [
                Callee(f"{name} {count}", [each.kind for each in params], kind)
                for name, params in members.items()
            ]

        definitions = []
        for name, params in members.items():
            counter = self.name("i")
            inner = scope.counting(counter).binding(*params)
            peers = callees(f"(- {counter} 1)")
            arms = [self.call(self.random.choice(peers), inner, share // 4) for _ in range(2)]
            if self.chance(0.4):
                result = self.variable(kind)
                after = self.make(kind, inner.binding(result), share // 3)
                arms[0] = f"(let (({result.name} {arms[0]})) {after})"
            base, test = self.make(kind, inner, share // 4), self.make(Kind.BOOLEAN, inner, 1)
            body = f"(cond ((<= {counter} 0) {base}) ({test} {arms[0]}) (else {arms[1]}))"
            definitions.append(f"(define ({name} {counter} {names(params)}) {body})")
        return " ".join(definitions), callees(self.random.choice("23"))

    def procedures(self, kind: Kind, scope: Scope, size: int) -> str:
        definition, callees = self.procedure(scope, size // 2)
        result = self.variable(callees[0].result)
        first = self.call(self.random.choice(callees), scope, size // 8)
        body = self.make(kind, scope.calling(*callees).binding(result), size // 3)
        return f"(let () {definition} (define {result.name} {first}) {body})"

    def recursion(self, kind: Kind, scope: Scope, size: int) -> str:
        definitions, callees = self.recursive(kind, scope, size * 3 // 4)
        starts = [self.call(self.random.choice(callees), scope, size // 8) for _ in range(2)]
        test = self.make(Kind.BOOLEAN, scope, 1)
        return f"(let () {definitions} (if {test} {starts[0]} {starts[1]}))"

    def wind(self, kind: Kind, scope: Scope, size: int) -> str:
        plain = replace(scope, escapes=(), saves=())
        before, after = (self.effect(plain, size // 6) for _ in range(2))
        body = self.make(kind, scope, size * 2 // 3)
        return f"(dynamic-wind (lambda () {before}) (lambda () {body}) (lambda () {after}))"

    def handler(self, kind: Kind, scope: Scope, size: int) -> str:
        answer = f"(lambda (e) (note e) {self.make(kind, scope, size // 3)})"
        body = f"{self.effect(scope, size // 3)} (raise-continuable {self.leaf(Kind.ANY, scope)})"
        return f"(with-exception-handler {answer} (lambda () {body}))"

    def guard(self, kind: Kind, scope: Scope, size: int) -> str:
        test = self.random.choice(["else", "else", "(error-object? e)"])
        recovery = self.make(kind, scope, size // 4)
        fault = self.fill(FAULTS, scope, 1) if self.chance(0.3) else self.effect(scope, size // 4)
        body = self.make(kind, scope, size // 2)
        return f"(guard (e ({test} (note e) {recovery})) {fault} {body})"

    def escape(self, kind: Kind, scope: Scope, size: int) -> str:
        escape = Variable(self.name("k"), kind)
        inner = replace(scope, escapes=(*scope.escapes, escape))
        return f"(call/cc (lambda ({escape.name}) {self.sequence(kind, inner, size - 1)}))"

    def save(self, saved: Variable, scope: Scope, size: int) -> str:
        value = self.make(saved.kind, scope, size - 1)
        return f"(call/cc (lambda (k) (set! {saved.name} k) {value}))"

    def reentry(self, kind: Kind, scope: Scope, size: int) -> str:
        saved, entries = Variable(self.name("k"), self.random.choice(NUMBERS)), self.name("n")
        first = self.variable(saved.kind)
        inner = replace(scope, saves=(*scope.saves, saved)).binding(first)
        again = f"({saved.name} {self.make(saved.kind, scope, size // 6)})"
        return (
            f"(let (({saved.name} #f) ({entries} 0))"
            f" (let* (({first.name} {self.save(saved, scope, size // 6)})"
            f" (t {self.sequence(kind, inner, size * 2 // 3)}))"
            f" (set! {entries} (+ {entries} 1)) (if (< {entries} 3) {again} t)))"
        )

    def definitions_and_tests(self) -> str:
        lines = [
            "(define-record-type @ (make-@ count size extra) @? (count @-count @-count-set!)"
            " (size @-size @-size-set!) (extra @-extra @-extra-set!))"
        ]
        scope = Scope()
        for _ in range(self.random.randint(0, 2)):
            variable = self.variable(self.random.choice(NUMBERS[:4]))
            lines.append(f"(define {variable.name} {self.literal(variable.kind)})")
            scope = scope.binding(variable)
        for _ in range(self.random.randint(1, 2)):
            size = self.random.choice([6, 20, 40, 90])
            if self.chance(0.3):
                definition, callees = self.recursive(self.variable().kind, scope, size)
            else:
                definition, callees = self.procedure(scope, size)
            lines.append(definition)
            for _ in range(self.random.randint(1, 3)):
                callee = self.random.choice(callees)
                call = self.call(callee, scope, 2)
                if callee.result == Kind.PROCEDURE:
                    call = f"({call} {self.leaf(Kind.NUMBER, scope)})"
                lines.append(f"(test {self.group} {call})")
            scope = scope.calling(*callees)
        return "\n".join(lines).replace("@", f"box{self.group}") + "\n"
