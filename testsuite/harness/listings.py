"""Turns the Scheme of a page into a script that shows what each form prints, gives or raises."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from harness.case import expect
from harness.markdown import Block

TOKEN = re.compile(r''';.*|"(?:\\[\s\S]|[^"\\])*"|#\\.\w*|[][(){}]|[^][(){}";\s]+''')
CLAIM = re.compile(r";+ (=>|prints|raises) (.*)")
SEPARATOR = "\x1e"

PREAMBLE = r"""
(def (example:next) (display "\x1e;"))
(def (example:gives thunk)
  (call-with-values thunk
    (lambda results (displayln "=> " (string-join (map object->string results) " ")))))
(def (example:raises thunk)
  (with-catch (lambda (raised)
                (def text (call-with-output-string (cut display-exception raised <>)))
                (displayln "raises " (string-join (string-split text #\newline) " ")))
              thunk))
"""


@dataclass
class Form:
    line: int
    text: str = ""
    claims: list[tuple[str, str]] = field(default_factory=list)

    def script(self) -> str:
        kinds = [kind for kind, _ in self.claims]
        wrapper = "gives" if "=>" in kinds else "raises" if "raises" in kinds else ""
        text = f"(example:{wrapper} (lambda () {self.text}))" if wrapper else self.text
        return f"(example:next) {text}\n"

    def expected(self) -> str:
        shapes = {"prints": "{}\n", "=>": "=> {}\n", "raises": "raises ...{}...\n"}
        return "".join(shapes[kind].format(text) for kind, text in self.claims)


def forms_of(block: Block) -> Iterator[Form]:
    """A claim belongs to the form that it follows. What is printed may be claimed inside it too."""
    form: Form | None = None
    start = depth = 0
    is_open = False
    for token in TOKEN.finditer(block.text):
        line = block.line + 1 + block.text.count("\n", 0, token.start())
        if claim := CLAIM.fullmatch(token[0]):
            is_placed = form is not None and (not is_open or claim[1] == "prints")
            expect(is_placed, f"line {line}: only a top-level form can have `; {claim[1]}`")
            assert form is not None
            form.claims.append((claim[1], claim[2]))
        if token[0].startswith(";"):
            continue
        if not is_open:
            if form is not None:
                yield form
            form, start = Form(line), token.start()
        depth += (token[0] in "([{") - (token[0] in ")]}")
        is_prefix = token[0][0] in "'`,#" and block.text[token.end()] in "([{"
        is_open = depth > 0 or is_prefix
        assert form is not None
        form.text = block.text[start : token.end()]
    expect(not is_open, f"line {block.line}: the block ends inside a form")
    if form is not None:
        yield form
