"""Matches the CHECK lines of a file test against a command's output."""

import re
from dataclasses import dataclass

from harness.process import Failure

DIRECTIVE = re.compile(r";; (RUN|STATUS|CHECK[-A-Z]*):[ \t]*(.*)")
KINDS = ("RUN", "STATUS", "CHECK", "CHECK-NEXT", "CHECK-NOT", "CHECK-LABEL")


@dataclass(frozen=True)
class Directive:
    line: int
    kind: str
    text: str

    def search(self, output: str, start: int, end: int) -> re.Match[str] | None:
        parts = re.split(r"\{\{(.*?)\}\}(?!\})", self.text)
        pattern = "".join(
            f"(?:{part})" if index % 2 else re.escape(part) for index, part in enumerate(parts)
        )
        return re.compile(pattern, re.MULTILINE).search(output, start, end)

    def failure(self, complaint: str) -> Failure:
        return Failure(f"line {self.line}: {self.kind}: {self.text}\n{complaint}")

    def find(self, output: str, start: int, end: int) -> re.Match[str]:
        found = self.search(output, start, end)
        if not found:
            raise self.failure(f"is not in:\n{output[start:end][:3000]}")
        return found


def parse(source: str) -> list[Directive]:
    matches = enumerate(map(DIRECTIVE.search, source.split("\n")), 1)
    directives = [Directive(number, m[1], m[2].strip()) for number, m in matches if m]
    for directive in directives:
        if directive.kind not in KINDS or not directive.text:
            raise directive.failure("is unknown or empty")
    return directives


def line_end(output: str, position: int, end: int) -> int:
    newline = output.find("\n", position, end)
    return end if newline < 0 else newline


def match_section(checks: list[Directive], output: str, position: int, end: int) -> None:
    forbidden: list[Directive] = []

    def refuse_forbidden(until: int) -> None:
        for check in forbidden:
            if found := check.search(output, position, until):
                line_start = output.rfind("\n", 0, found.start()) + 1
                line = output[line_start : line_end(output, found.start(), end)]
                raise check.failure(f"is in:\n{line}")
        forbidden.clear()

    for check in checks:
        if check.kind == "CHECK-NOT":
            forbidden.append(check)
            continue
        if check.kind == "CHECK-NEXT":
            next_line = line_end(output, position, end) + 1
            found = check.find(output, next_line, line_end(output, next_line, end))
        else:
            found = check.find(output, position, end)
        refuse_forbidden(found.start())
        position = found.end()
    refuse_forbidden(end)


def match(directives: list[Directive], output: str) -> None:
    """Labels are found first, and the checks between two of them see only the output between."""
    # A diagnostic quotes its source line, which may hold a directive.
    output = DIRECTIVE.sub("", output)
    section: list[Directive] = []
    position = 0
    for directive in directives:
        if directive.kind == "CHECK-LABEL":
            label = directive.find(output, position, len(output))
            match_section(section, output, position, label.start())
            section, position = [], label.end()
        elif directive.kind.startswith("CHECK"):
            section.append(directive)
    match_section(section, output, position, len(output))
