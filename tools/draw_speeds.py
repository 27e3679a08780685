#!/usr/bin/env python3
"""Draws docs/speeds.svg from the tables of docs/performance.md whose second column is `Speed`."""

import math
import re
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
BAR, GAP, LEFT, TOP, DOUBLING = 11, 24, 44, 34, 44
LOWEST, HIGHEST = 0.5, 32
COLOURS = ("#2a6f97", "#b5651d", "#4c8c4a")


def read_groups() -> dict[str, dict[str, float]]:
    groups = {}
    for section in (DOCS / "performance.md").read_text().split("\n## ")[1:]:
        if "| Program | Speed |" in section:
            cells = re.findall(r"\| `([^`]+)` \| ([\d.]+) ", section)
            groups[section.partition("\n")[0]] = {name: float(speed) for name, speed in cells}
    return groups


def height_of(speed: float) -> int:
    return round(TOP + DOUBLING * math.log2(HIGHEST / min(speed, HIGHEST)))


def main() -> None:
    bars = []
    x = LEFT
    for colour, (title, speeds) in zip(COLOURS, read_groups().items(), strict=True):
        bars.append(f'<text x="{x}" y="{TOP - 12}" font-size="12" fill="{colour}">{title}</text>')
        for name in sorted(speeds, key=speeds.__getitem__):
            top, bottom = sorted((height_of(speeds[name]), height_of(1)))
            place = f"translate({x + BAR - 3} {height_of(LOWEST)}) rotate(-90)"
            size = f'width="{BAR - 2}" height="{bottom - top}"'
            bars.append(f'<rect x="{x}" y="{top}" {size} fill="{colour}"/>')
            bars.append(f'<text transform="{place}" text-anchor="end">{name}</text>')
            x += BAR
        x += GAP
    grid = [
        f'<path d="M{LEFT - 4} {height_of(speed)}H{x - GAP}" stroke="#bbb"/>'
        f'<text x="{LEFT - 8}" y="{height_of(speed) + 3}" text-anchor="end">{speed}×</text>'
        for speed in (1, 2, 4, 8, 16, 32)
    ]
    box = f'viewBox="0 0 {x + 2 * GAP} {height_of(LOWEST) + 70}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {box} font-family="sans-serif" font-size="9">'
    paper = '<rect width="100%" height="100%" fill="white"/>'
    (DOCS / "speeds.svg").write_text("\n".join([head, paper, *grid, *bars, "</svg>\n"]))


if __name__ == "__main__":
    main()
