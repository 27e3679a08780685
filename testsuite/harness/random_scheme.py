"""Makes random Scheme code that ends, and whose output does not depend on the optimizer.

An expression of a kind gives a value of that kind, gives something that is no number or container,
or raises. Code ends because loop counters are never assigned, a procedure is stored only where
it cannot see itself, and a continuation is entered again only under a counter.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from harness.random_templates import (
    DATA,
    EDGES,
    EFFECTS,
    FAULTS,
    FLONUMS,
    HOLES,
    JUNK,
    KEYS,
    LEAVES,
    NUMBERS,
    PREDICATES,
    TEMPLATES,
    Kind,
)


@dataclass(frozen=True)
class Traits:
    """What a whole executable never does, which lets the optimizer go further."""

    escapes: bool
    reenters: bool
    threads: bool
    banned: tuple[str, ...]  # no template with one of these words is used


@dataclass(frozen=True)
class Variable:
    name: str
    kind: Kind
    is_assigned: bool = False
    is_annotated: bool = False


@dataclass(frozen=True)
class Callee:
    head: str  # the start of a call, which for a recursive one passes the counter
    params: Sequence[Kind]
    result: Kind
    keywords: Sequence[Variable] = ()
    is_macro: bool = False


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

    def read_only(self) -> "Scope":
        """As another module sees it."""
        variables = tuple(replace(each, is_assigned=False) for each in self.variables)
        return replace(self, variables=variables)

    def without_continuations(self) -> "Scope":
        return replace(self, escapes=(), saves=())

    def counting(self, counter: str) -> "Scope":
        inner = self.binding(Variable(counter, Kind.INTEGER))
        return replace(inner, counters=(*self.counters, counter), loops=self.loops + 1)


Form = Callable[[Kind, Scope, int], str]


def fits(actual: Kind, wanted: Kind) -> bool:
    if wanted == Kind.ANY:
        return actual not in (Kind.PROCEDURE, Kind.FLONUMS)
    if wanted == Kind.NUMBER:
        return actual in NUMBERS
    return actual == wanted or (actual, wanted) == (Kind.OBJECT, Kind.MAYBE)


def names(variables: Sequence[Variable]) -> str:
    return " ".join(variable.name for variable in variables)


class Generator:
    """Makes one program in R7RS. A `size` is about a count of operations."""

    templates, leaves, effects, junk, data = TEMPLATES, LEAVES, EFFECTS, JUNK, DATA
    themes = [Kind.SERIES, Kind.SERIES, Kind.PAIR, Kind.PAIRS, Kind.FLONUMS, Kind.FLONUM]

    def __init__(self, seed: int, traits: Traits) -> None:
        self.random = random.Random(seed)
        self.seed = seed
        self.traits = traits
        # With most variables of two kinds, most of them are used.
        self.favoured = [self.random.choice(NUMBERS), self.random.choice(self.themes)]
        self.opacity = self.random.choice([0, 0, 0.1, 0.4])  # how often a number's type is hidden
        self.count = 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def name(self, stem: str) -> str:
        self.count += 1
        return f"{stem}{self.seed}_{self.count}"

    def variable(self, kind: Kind | None = None) -> Variable:
        kind = kind or self.random.choice([*self.data, *self.favoured * 16, Kind.PROCEDURE])
        return Variable(self.name("x"), kind, kind != Kind.PROCEDURE and self.chance(0.25))

    def variables(self, least: int = 1) -> list[Variable]:
        if self.chance(0.04):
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

    def word(self, letter: str, scope: Scope, size: int) -> str:
        match letter:
            case "e":
                return self.integer()
            case "x":
                return self.index(scope)
            case "c":
                return self.random.choice(["<", "<", "<=", "=", ">", ">="])
            case "t":
                return self.random.choice(PREDICATES)
            case "E":
                return self.effect(scope, size) if size >= 0 else "#f"
        return self.make(HOLES[letter], scope, size)

    def fill(self, templates: str, scope: Scope, size: int) -> str:
        banned = self.traits.banned
        allowed = [each for each in templates.split("|") if not any(w in each for w in banned)]
        start, *parts = " ".join(self.random.choice(allowed).split()).split("$")
        share = (size - 1) // max(1, sum(part[0] in HOLES for part in parts))
        return start + "".join(self.word(part[0], scope, share) + part[1:] for part in parts)

    def leaf(self, kind: Kind, scope: Scope) -> str:
        if self.chance(0.003):
            return self.random.choice(self.junk)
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
            other = self.random.choice([each for each in self.data if fits(each, kind)])
            return self.random.choice(self.junk) if other == kind else self.leaf(other, scope)
        return self.fill(self.leaves[kind], scope, 0)

    def make(self, kind: Kind, scope: Scope, size: int) -> str:
        if size <= 0:
            return self.leaf(kind, scope)
        callees = [each for each in scope.callees if fits(each.result, kind)]
        if callees and self.chance(0.3):
            return self.call(self.random.choice(callees), scope, size)
        if kind == Kind.PROCEDURE and self.chance(0.7):
            param = self.variable(Kind.NUMBER)
            return f"(lambda ({param.name}) {self.make(Kind.NUMBER, scope.binding(param), size)})"
        if size < 3 or self.chance(0.45 if size < 10 else 0.15):
            return self.operation(kind, scope, size)
        return self.random.choice(self.forms(kind, scope))(kind, scope, size)

    def operation(self, kind: Kind, scope: Scope, size: int) -> str:
        return self.fill(self.templates[kind], scope, size)

    def forms(self, kind: Kind, scope: Scope) -> list[Form]:
        forms: list[Form] = [self.choice, self.let, self.sequence] * 3
        forms += [self.procedures, self.receive, self.table]
        if scope.loops < 2:
            forms += [self.loop, self.loop, self.loop, self.recursion]
            forms += [self.building] * 8 if fits(Kind.SERIES, kind) else []
        if kind != Kind.PROCEDURE and self.chance(0.5):
            forms += [self.wind, self.handler]
            forms += [self.guard, self.guard, self.escape] if self.traits.escapes else []
            forms += [self.reentry, self.rebuilding] if self.traits.reenters else []
        return forms

    def several(self, kinds: Sequence[Kind], scope: Scope, size: int) -> str:
        return " ".join(self.make(kind, scope, size // len(kinds)) for kind in kinds)

    def bindings(self, variables: Sequence[Variable], scope: Scope, size: int) -> str:
        share = size // len(variables)
        return " ".join(f"({each.name} {self.make(each.kind, scope, share)})" for each in variables)

    def call(self, callee: Callee, scope: Scope, size: int) -> str:
        if callee.is_macro:
            args = self.several(callee.params, scope.without_continuations(), min(size - 1, 3))
            return f"({callee.head} {args})"
        args = self.several(callee.params, scope, size - 1)
        given = self.random.randint(0, len(callee.keywords))
        for key in self.random.sample(callee.keywords, given):
            args += f" {key.name}: {self.make(key.kind, scope, size // 4)}"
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
        return self.fill(self.effects, scope, size)

    # Forms that can have any kind.

    def choice(self, kind: Kind, scope: Scope, size: int) -> str:
        return f"(if {self.several([Kind.BOOLEAN, kind, kind], scope, size - 1)})"

    def table(self, kind: Kind, scope: Scope, size: int) -> str:
        keys = self.random.choice(KEYS)
        arms = self.random.randint(2, 7)
        clauses = "".join(
            f" (({' '.join(self.random.sample(keys, self.random.randint(1, 3)))})"
            f" {self.make(kind, scope, size // (arms + 2))})"
            for _ in range(arms)
        )
        subjects = f"$i|(modulo $i 12)|$a|(string-ref $s $x)|(hide '{self.random.choice(keys)})"
        subject = self.fill(subjects, scope, size // (arms + 2))
        return f"(case {subject}{clauses} (else {self.leaf(kind, scope)}))"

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

    def building(self, kind: Kind, scope: Scope, size: int) -> str:
        """A recursion that conses onto its own result."""
        build, rest, item = self.name("f"), self.name("x"), self.variable(Kind.NUMBER)
        inner = replace(scope, loops=scope.loops + 1).binding(item)
        element = self.make(Kind.NUMBER, inner, size // 3)
        if scope.saves:
            element = f"(+ {self.save(scope.saves[-1], inner, 1)} {element})"
        source, again = self.make(Kind.SERIES, scope, size // 4), f"({build} (cdr {rest}))"
        step = self.random.choice(
            [
                f"(cons {element} {again})",
                f"(if {self.make(Kind.BOOLEAN, inner, 2)} (cons {element} {again}) {again})",
                f"(cons {item.name} (cons {element} {again}))",
                f"(let ((t {again})) (cons {element} t))",
                "",
            ]
        )
        if not step:
            return f"(map (lambda ({item.name}) {element}) {source})"
        return (
            f"(let {build} (({rest} {source}))"
            f" (if (null? {rest}) '() (let (({item.name} (car {rest}))) {step})))"
        )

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
        plain = scope.without_continuations()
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

    def reentry(self, kind: Kind, scope: Scope, size: int, body: Form | None = None) -> str:
        saved, results = Variable(self.name("k"), self.random.choice(NUMBERS)), self.name("x")
        first = self.variable(saved.kind)
        inner = replace(scope, saves=(*scope.saves, saved)).binding(first)
        again = f"({saved.name} {self.make(saved.kind, scope, size // 6)})"
        return (
            f"(let (({saved.name} #f) ({results} '()))"
            f" (let* (({first.name} {self.save(saved, scope, size // 6)})"
            f" (t {(body or self.sequence)(kind, inner, size * 2 // 3)}))"
            f" (set! {results} (cons t {results}))"
            f" (if (< (length {results}) 3) {again} (begin (note {results}) t))))"
        )

    def rebuilding(self, kind: Kind, scope: Scope, size: int) -> str:
        """Lists that a later entry into their recursion must leave as they were."""
        lists = self.reentry(Kind.SERIES, scope, size // 2, self.building)
        return f"(begin {lists} {self.make(kind, scope, size // 2)})"

    def declarations(self) -> str:
        """The types that programs use, with `^` in their names."""
        return (
            "(define-record-type ^ (make-^ count size extra) ^? (count ^-count ^-count-set!)"
            " (size ^-size ^-size-set!) (extra ^-extra ^-extra-set!))"
        )

    def top_level(self, scope: Scope, size: int) -> tuple[str, list[Callee]]:
        if self.chance(0.3):
            return self.recursive(self.variable().kind, scope, size)
        return self.procedure(scope, size)

    def definitions_and_tests(self) -> tuple[str, str]:
        definitions, tests = [], []
        scope = Scope()
        for _ in range(self.random.randint(0, 2)):
            variable = self.variable(self.random.choice([*NUMBERS[:4], *self.themes]))
            is_number = variable.kind in NUMBERS
            value = self.literal(variable.kind) if is_number else self.leaves[variable.kind]
            definitions.append(f"(define {variable.name} {self.fill(value, scope, 0)})")
            scope = scope.binding(variable)
        for _ in range(self.random.choice([1, 1, 1, 1, 2])):
            definition, callees = self.top_level(scope, self.random.choice([4, 8, 14, 32]))
            definitions.append(definition)
            for _ in range(self.random.randint(1, 2)):
                callee = self.random.choice(callees)
                call = self.call(callee, scope.read_only(), 2)
                if callee.result == Kind.PROCEDURE:
                    call = f"({call} {self.leaf(Kind.NUMBER, scope)})"
                tests.append(f"(test {self.seed} (lambda () {call}))")
            scope = scope.calling(*callees)
        return "\n".join(definitions), "\n".join(tests)
