"""Adds rule macros to random programs, used where their templates' names mean other things."""

from dataclasses import replace

from harness.random_scheme import Callee, Form, Generator, Scope, Variable, names
from harness.random_templates import Kind

# Templates bind the first three, and refer to the rest.
CLASHING = ["t", "u", "j", "if", "let", "lambda", "begin", "else", "+", "car", "list", "note"]


class MacroGenerator(Generator):
    def forms(self, kind: Kind, scope: Scope) -> list[Form]:
        forms = [*super().forms(kind, scope), self.local_macro]
        return forms if "..." in self.traits.banned else [*forms, self.repeating_macro]

    def template(self, kind: Kind, scope: Scope, size: int) -> str:
        outer = self.traits
        self.traits = replace(outer, banned=(*outer.banned, "..."))
        text = self.make(kind, scope, size)
        self.traits = outer
        return text

    def rules(self, kind: Kind, scope: Scope, size: int) -> tuple[str, list[Variable]]:
        params = [replace(each, is_assigned=False) for each in self.variables()[:3]]
        template = self.template(kind, scope.binding(*params), size)
        return f"(syntax-rules () ((_ {names(params)}) {template}))", params

    def local_macro(self, kind: Kind, scope: Scope, size: int) -> str:
        name = self.name("m")
        rules, params = self.rules(kind, scope, size * 2 // 3)
        clashing = self.random.sample(CLASHING, len(params))
        given = [Variable(word, each.kind) for word, each in zip(clashing, params)]
        use = f"(let ({self.bindings(given, scope, size // 3)}) ({name} {names(given)}))"
        return f"(let-syntax (({name} {rules})) {use})"

    def repeating_macro(self, kind: Kind, scope: Scope, size: int) -> str:
        """Binds variables through temporaries, which have one name and must stay apart."""
        name, variables = self.name("m"), self.variables()
        rules = f"""(syntax-rules ()
            ((_ () ((x t) ...) body) ((lambda (x ...) body) t ...))
            ((_ ((x value) more ...) (done ...) body)
             (let ((t value)) ({name} (more ...) (done ... (x t)) body))))"""
        body = self.make(kind, scope.binding(*variables), size * 2 // 3)
        bindings = self.bindings(variables, scope, size // 3)
        return f"(letrec-syntax (({name} {rules})) ({name} ({bindings}) () {body}))"

    def top_level(self, scope: Scope, size: int) -> tuple[str, list[Callee]]:
        if self.chance(0.85):
            return super().top_level(scope, size)
        name, kind = self.name("m"), self.variable().kind
        rules, params = self.rules(kind, scope.read_only(), min(size, 8))
        callee = Callee(name, [each.kind for each in params], kind, is_macro=True)
        return f"(define-syntax {name} {rules})", [callee]
