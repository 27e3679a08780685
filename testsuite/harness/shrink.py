"""Reads Scheme text as trees, and makes a tree smaller while it keeps some property."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

TOKEN = re.compile(r""";.*|"(?:\\.|[^"\\])*"|'?[(\[{]|[)\]}]|[^\s()\[\]{}]+""")
CLOSERS = {"(": ")", "[": "]", "{": "}"}


@dataclass(frozen=True)
class Group:
    items: tuple["Tree", ...]
    opener: str = "("

    def __str__(self) -> str:
        return self.opener + " ".join(map(str, self.items)) + CLOSERS[self.opener[-1]]


Tree = Group | str
Place = tuple[int, ...]


def parse(text: str) -> Group:
    """A group of all the forms."""
    unclosed: list[tuple[str, list[Tree]]] = [("(", [])]
    for token in TOKEN.findall(text):
        if token.lstrip("'") in CLOSERS:
            unclosed.append((token, []))
        elif token in CLOSERS.values():
            opener, items = unclosed.pop()
            unclosed[-1][1].append(Group(tuple(items), opener))
        elif not token.startswith(";"):
            unclosed[-1][1].append(token)
    return Group(tuple(unclosed[0][1]))


def groups(tree: Tree, place: Place = ()) -> Iterator[tuple[Place, Group]]:
    if isinstance(tree, Group):
        yield place, tree
        for index, item in enumerate(tree.items):
            yield from groups(item, (*place, index))


def with_group(tree: Group, place: Place, new: Group) -> Group:
    if not place:
        return new
    child = tree.items[place[0]]
    assert isinstance(child, Group)
    return spliced(tree, place[0], with_group(child, place[1:], new))


def spliced(group: Group, index: int, *new: Tree) -> Group:
    return replace(group, items=(*group.items[:index], *new, *group.items[index + 1 :]))


def smaller(group: Group) -> Iterator[Group]:
    """The group without an item, or with 0 or a part of the item in its place."""
    for index, item in reversed(list(enumerate(group.items))):
        yield spliced(group, index)
        if isinstance(item, Group):
            yield from (spliced(group, index, part) for part in ("0", *item.items[1:]))


def shrink(tree: Group, holds: Callable[[Group], bool], fixed_depth: int = 0) -> Group:
    """Outer groups go first. Those of less than `fixed_depth` keep their items."""
    settled: set[tuple[Place, Group]] = set()
    start = tree
    while True:
        unsettled = [
            each for each in groups(tree) if len(each[0]) >= fixed_depth and each not in settled
        ]
        if not unsettled:
            # A definition can go once its last use has gone.
            return tree if tree == start else shrink(tree, holds, fixed_depth)
        place, group = min(unsettled, key=lambda each: (len(each[0]), [-i for i in each[0]]))
        better = next(filter(holds, (with_group(tree, place, new) for new in smaller(group))), None)
        if better is None:
            settled.add((place, group))
        else:
            tree = better
