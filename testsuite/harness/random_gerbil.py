"""Makes random Gerbil code: classes, methods, interfaces, contracts, keywords and threads.

It must compile, so whatever may break a contract reaches it through `hide`, and a predicate is
applied only to a copy of a variable. No method calls a method, but for `@next-method`.
"""

from dataclasses import replace

from harness.random_macros import MacroGenerator
from harness.random_scheme import Callee, Form, Scope, Variable
from harness.random_templates import DATA, EFFECTS, JUNK, LEAVES, TEMPLATES, Kind

# `^A` has the slots `n`, `next` and `view`. `^B` extends it by `f`, and `^C` by the mixin `^M`.
ADDED = {
    Kind.INTEGER: """(fx+ $x (modulo $i 99))|(: $i :integer)|(: (modulo $i 7) :fixnum)
        |(bitwise-and $i $e)|(arithmetic-shift $i -2)|(with ((^ t _ _) $r) t)""",
    Kind.FLONUM: """(fl+ $f $f)|(fl* $f 0.5)|(: $f :flonum)|(let (t $o) (if (^B? t) (^B-f t) $f))
        |(match $m ((^B f: t) t) (else $f))""",
    Kind.NUMBER: """(^A-n $o)|(^A-n $o)|(&^A-n $o)|(@ $o n)|(using (t $o : ^A) t.n)
        |(using (t $m :? ^A) (if t t.n $n))|(let (t $m) (if (^M? t) (^M-m t) $n))
        |(foldl + $n $u)|(foldr (lambda (t u) (- ($p t) u)) $n $u)|(or (find positive? $u) $n)
        |(match $u ([t u . _] (+ t u)) ([t] t) (else $n))|(:~ $n real? :- :number)
        |(let (t (box $n)) $E (set-box! t ($p (unbox t))) (unbox t))
        |(let (t (make-hash-table)) (hash-put! t $x $q) (car (hash-ref t $x $q)))""",
    Kind.BOOLEAN: """(let (t $m) (^A? t))|(let (t $m) (^B? t))|(let (t $a) (^M? t))|(not $m)
        |(let (t $a) (^V? t))|(is-^V? $a)|(eq? $o $m)|(andmap positive? $u)""",
    Kind.SERIES: """(filter (lambda (t) ($c t $n)) $u)|[$n $u ...]|(iota $x $n)
        |(filter-map (lambda (t) (and $b ($p t))) $u)|(remove1 $n $u)""",
    Kind.ANY: "$o|$m|$z|(try-^V $a)",
    Kind.OBJECT: """(^A n: $n next: $m)|(^B n: $n f: $f)|(^B next: $o view: $o)|(^C m: $n n: $n)
        |(make-^C next: $m view: $z)|(or $m $o)|(: $o ^A)|(interface-instance-object $z)""",
    Kind.MAYBE: """$o|(and $b $o)|(^A-next $o)|(:? $m ^A)|(using (t $m :? ^A) (and t t.next))
        |(find ^B? [$m $o])""",
    Kind.VIEW: "(^V $o)|(^V $z)|(^V (^W $o))|(or (^A-view $o) $z)|(or (try-^V $m) $z)|(: $o ^V)",
}
METHOD_CALLS = {
    Kind.NUMBER: """{get $o $n}|{get $o $n}|(^V-get $o $n)|(^V-get $z)|(&^V-get $z $n)
        |(^V-twice $z $n)|(^W-scale $o by: $n)|(^W-scale $z)|(using (t $o : ^V) (t.get $n))
        |(using (t $m :? ^W) (if t (t.scale by: $n) $n))|(call-method $o 'get $n)""",
    Kind.MAYBE: "{pick $o}|(^V-pick $z)|(&^V-pick $z)",
    Kind.SERIES: "(map ^V-get [$o $z] [$n $n])",
}
# `$d` is an annotated variable that holds an object, or may.
DOTTED = {
    Kind.NUMBER: "$d.n|$d.?n|(if $d.next $d.next.n 0)|(if $d $d.n 1)|(begin $E $d.n)",
    Kind.MAYBE: "$d.next|(and $d $d.next)|(and $d.next (begin $E $d.next.next))",
}
DOTTED_EFFECTS = """(set! $d.n $n)|(set! $d.next $m)|(set! $d.view $m)|(set! $d.next #f)
    |(when $d.next (set! $d.next.n $n))"""
ADDED_EFFECTS = """(^A-n-set! $o $n)|(set! (^A-next $o) $m)|(^A-view-set! $o $m)|(note (^A-n $o))
    |(let (t $o) (when (^B? t) (^B-f-set! t $f)))|(slot-set! $o 'n $n)|(slot-set! $o 'next 'a)
    |(set! (@ $o n) 'a)|(when $b (note (: (hide $a) ^A)))|(when $b (note (^A-n $m)))
    |(when $b (note (^V $m)))|(bind-method! ^B::t 'get (lambda (self t) (- t)) #t)"""
CONTRACTS = {
    Kind.INTEGER: ": :integer|: :integer|: :fixnum|: :real|::- :integer|:~ number? : :integer",
    Kind.FLONUM: ": :flonum|: :flonum|:- :flonum|: :number",
    Kind.NUMBER: ": :number|: :real|:~ noted|:? :number",
    Kind.LIST: ": :list",
    Kind.SERIES: ": :list|:~ (list-of? number?)",
    Kind.PAIR: ": :pair",
    Kind.VECTOR: ": :vector",
    Kind.FLONUMS: ": :vector",
    Kind.STRING: ": :string",
    Kind.RECORD: ": ^",
    Kind.PROCEDURE: ": :procedure",
    Kind.OBJECT: ": ^A|: ^A|:- ^A|:? ^A|:~ noted : ^A",
    Kind.MAYBE: ":? ^A",
    Kind.VIEW: ": ^V|:? ^V",
}
RESULTS = {
    Kind.INTEGER: "(Maybe :integer)",
    Kind.FLONUM: "(Maybe :flonum)",
    Kind.NUMBER: "(Maybe :number)",
    Kind.OBJECT: "(Maybe ^A)",
    Kind.MAYBE: "(Maybe ^A)",
    Kind.VIEW: "(Maybe ^V)",
}
# The bindings that start a thread, and what lets it ACT and waits until it has.
HANDOVERS = [
    (
        "(SIGNAL (spawn (lambda () (thread-receive) ACT)))",
        "(thread-send SIGNAL 1) (thread-join! SIGNAL)",
    ),
    ("(SIGNAL (make-thread (lambda () ACT)))", "(thread-join! (thread-start! SIGNAL))"),
    (
        "(SIGNAL #f) (t (spawn (lambda () (thread-receive) ACT (set! SIGNAL #t))))",
        "(thread-send t 1) (until SIGNAL (thread-yield!))",
    ),
    (
        "(SIGNAL (box #f)) (t (spawn (lambda () (thread-receive) ACT (set-box! SIGNAL #t))))",
        "(thread-send t 1) (until (unbox SIGNAL))",
    ),
]


def joined(*tables: dict[Kind, str]) -> dict[Kind, str]:
    return {kind: "|".join(each[kind] for each in tables if kind in each) for kind in Kind}


class GerbilGenerator(MacroGenerator):
    templates = joined(TEMPLATES, ADDED, ADDED)
    leaves = LEAVES | {
        Kind.OBJECT: "(^A)|(^B n: 2)|(^C next: (^B))",
        Kind.MAYBE: "#f|(^A n: 2.5)|(^B)",
        Kind.VIEW: "(^V (^A))|(^V (^C))",
    }
    effects = f"{EFFECTS}|{ADDED_EFFECTS}|{ADDED_EFFECTS}"
    junk = [f"(hide {each})" for each in JUNK]
    data = [*DATA, *[Kind.VIEW, Kind.MAYBE, Kind.OBJECT] * 2]
    themes = [Kind.VIEW, Kind.MAYBE, Kind.OBJECT, Kind.OBJECT, Kind.SERIES]
    has_methods = True

    def pick(self, choices: str) -> str:
        return self.random.choice(choices.split("|"))

    def integer(self) -> str:
        text = super().integer()
        return text if -(2**60) <= int(text) < 2**60 else f"(hide {text})"

    def dotted(self, templates: str, scope: Scope, size: int) -> str | None:
        kinds = (Kind.OBJECT, Kind.MAYBE)
        known = [each.name for each in scope.variables if each.is_annotated and each.kind in kinds]
        if not known or self.chance(0.5):
            return None
        return self.fill(templates.replace("$d", self.random.choice(known)), scope, size)

    def operation(self, kind: Kind, scope: Scope, size: int) -> str:
        if self.has_methods and kind in METHOD_CALLS and self.chance(0.4):
            return self.fill(METHOD_CALLS[kind], scope, size)
        dotted = self.dotted(DOTTED[kind], scope, size) if kind in DOTTED else None
        return dotted or super().operation(kind, scope, size)

    def effect(self, scope: Scope, size: int) -> str:
        if self.has_methods and self.chance(0.25):
            return f"(note {self.fill(METHOD_CALLS[Kind.NUMBER], scope, size)})"
        return self.dotted(DOTTED_EFFECTS, scope, size) or super().effect(scope, size)

    def forms(self, kind: Kind, scope: Scope) -> list[Form]:
        forms = [*super().forms(kind, scope), self.using, self.using, self.using]
        if self.traits.escapes and kind != Kind.PROCEDURE:
            forms.append(self.attempt)
            forms += [self.thread] * 3 if self.traits.threads else []
        return forms

    def annotated(self, variable: Variable) -> tuple[Variable, str]:
        contract = self.pick(CONTRACTS.get(variable.kind, ": :t"))
        return replace(variable, is_annotated=True), contract

    def using(self, kind: Kind, scope: Scope, size: int) -> str:
        variable, contract = self.annotated(self.variable())
        value = self.make(variable.kind, scope, size // 3)
        body = self.make(kind, scope.binding(variable), size * 2 // 3)
        return f"(using ({variable.name} {value} {contract}) {body})"

    def attempt(self, kind: Kind, scope: Scope, size: int) -> str:
        plain = scope.without_continuations()
        body, recovery = self.sequence(kind, plain, size * 2 // 3), self.leaf(kind, scope)
        cleanup = f" (finally {self.effect(plain, 1)})" if self.chance(0.4) else ""
        return f"(try {body} (catch (e) (note e) {recovery}){cleanup})"

    def thread(self, kind: Kind, scope: Scope, size: int) -> str:
        """Another thread acts while this one waits, so what was known of data may not hold."""
        plain = scope.without_continuations()
        signal = self.name("x")
        start, wait = (each.replace("SIGNAL", signal) for each in self.random.choice(HANDOVERS))
        effects = " ".join(self.effect(plain, size // 6) for _ in range(2))
        start = start.replace("ACT", f"(try {effects} (catch (e) (note e)))")
        before = self.variable(kind)
        first = self.make(kind, plain, size // 4)
        after = self.make(kind, scope.binding(before), size // 3)
        return f"(let* ({start} ({before.name} {first})) {wait} {after})"

    def procedure(self, scope: Scope, size: int) -> tuple[str, list[Callee]]:
        if self.chance(0.25):
            return super().procedure(scope, size)
        name, result = self.name("f"), self.variable().kind
        required = self.variables()
        extra = self.variables()[:2] if self.chance(0.5) else []
        has_keywords = self.chance(0.6)
        inner, formals = scope, []
        for plain in required + extra:
            param, contract = self.annotated(plain) if self.chance(0.75) else (plain, "")
            if plain in required:
                formals.append(f"({param.name} {contract})" if contract else param.name)
            else:
                label = f"{param.name}: " if has_keywords else ""
                default = self.make(param.kind, inner, 1)
                formals.append(f"{label}({param.name} {default} {contract})")
            inner = inner.binding(param)
        returns = f" => {RESULTS[result]}" if result in RESULTS and self.chance(0.5) else ""
        rest = f"{' '.join(formals)}){returns} {self.make(result, inner, size)})"
        text = f"(def ({name} {rest}" if self.chance(0.8) else f"(def {name} (lambda ({rest})"
        kinds = [each.kind for each in required + extra]
        if has_keywords:
            return text, [Callee(name, kinds[: len(required)], result, extra)]
        return text, [Callee(name, kinds[:n], result) for n in range(len(required), len(kinds) + 1)]

    def method(self, name: str, owner: str, result: Kind, formals: str = "") -> str:
        scope = Scope().binding(Variable("self", Kind.OBJECT, is_annotated=True))
        scope = scope.binding(Variable("y", Kind.NUMBER)) if formals else scope
        body = self.make(result, scope, self.random.choice([1, 1, 2, 5]))
        option = " interface: ^V" if owner != "^A" and self.chance(0.2) else ""
        if name == "get" and owner != "^A" and not option and self.chance(0.4):
            body = f"(+ (@next-method self y) {body})"
        return f"(defmethod {{{name} {owner}}} (lambda (self {formals}) {body}){option})"

    def declarations(self) -> str:
        pick, self.has_methods = self.pick, False
        is_struct = self.chance(0.4)
        lines = [
            f"(defstruct ^ ({pick('count|(count : :integer)')} {pick('size|(size : :flonum)')}"
            f" extra) {pick('|final: #t')})",
            "(interface ^V (get (y : :number := 2)) (pick) => (Maybe ^A))",
            "(interface (^W ^V) (scale by: (y : :real := 3)))",
            f"(defclass ^A ((n {pick('|: :number :=|: :real :=')} 1) (next :? ^A := #f)"
            f" (view :? ^V := #f)) {'struct: #t' if is_struct else ''})",
            f"(defclass (^B ^A) ((f : :flonum := 1.5)) {pick('|final: #t')})",
            "(defclass ^M ((m 4)))",
            f"(defclass (^C {'^M ^A' if is_struct else pick('^M ^A|^A ^M')}) ())",
            "(definterface-extension-method ^V (twice self (y : :number)) (self.get (self.get y)))",
            self.method("get", "^A", Kind.NUMBER, "y"),
            self.method("pick", "^A", Kind.MAYBE),
            self.method("scale", "^A", Kind.NUMBER, "by: (y 1)"),
        ]
        for owner in ("^B", "^C"):
            lines += [self.method("get", owner, Kind.NUMBER, "y")] if self.chance(0.5) else []
        return "\n".join(lines)
