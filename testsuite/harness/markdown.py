"""The pages of the manual: their fenced blocks, their links and their anchors."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness.case import ROOT, Case, Context, expect, name_of

FENCE = re.compile(r"^( *)```(.*)\n((?:.*\n)*?) *```$", re.MULTILINE)
SOURCE_PATH = re.compile(
    r"`((?:runtime|frontend|middle|backend|driver|stdlib|testsuite|tools|examples)/[a-z0-9_./-]*)`"
)


@dataclass(frozen=True)
class Block:
    line: int  # of the opening fence
    tag: str
    remark: str  # what follows the tag
    text: str


def pages() -> list[Path]:
    return [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks_of(page: Path) -> Iterator[Block]:
    source = page.read_text()
    for fence in FENCE.finditer(source):
        tag, _, remark = fence[2].partition(" ")
        text = re.sub(f"(?m)^{fence[1]}", "", fence[3])
        yield Block(source.count("\n", 0, fence.start()) + 1, tag, remark, text)


def prose_of(page: Path) -> str:
    return FENCE.sub("", page.read_text())


def anchors_of(page: Path) -> set[str]:
    """As GitHub spells them."""
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    counts = Counter(re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings)
    return {f"{name}-{n}" if n else name for name, count in counts.items() for n in range(count)}


def links_of(page: Path) -> Iterator[tuple[Path, str]]:
    """The file and the anchor of each that stays in the repository."""
    for target in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose_of(page))):
        file, _, anchor = target.partition("#")
        if "://" not in file:
            yield (page.parent / file).resolve() if file else page, anchor


def faults_of(page: Path) -> Iterator[str]:
    for file, anchor in links_of(page):
        if not file.exists():
            yield f"links to {file}, which does not exist"
        elif anchor and anchor not in anchors_of(file):
            yield f"links to #{anchor}, which {name_of(file)} lacks"
    for path in SOURCE_PATH.findall(prose_of(page)):
        if not (ROOT / path).exists():
            yield f"names {path}, which does not exist"


def check_links(_: Context) -> None:
    faults = [f"{name_of(page)} {fault}" for page in pages() for fault in faults_of(page)]
    indexes = (ROOT / "README.md", ROOT / "docs/library.md")
    listed = {file for index in indexes for file, _ in links_of(index)} | set(indexes)
    faults += [f"no index links to {name_of(page)}" for page in pages() if page not in listed]
    expect(not faults, "\n".join(faults))


def cases() -> Iterator[Case]:
    yield Case("docs/links", check_links)
