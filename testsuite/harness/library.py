"""The modules of jird's own library."""

import re
import sys
from pathlib import Path

from harness.case import ROOT


def library_sources() -> list[Path]:
    """All but those that start with (require KERNEL) for another kernel."""
    kernel = "linux" if sys.platform == "linux" else "bsd"
    foreign = re.compile(rf"(;.*\n)*\(require (?!{kernel}\)|jird-)")
    files = [*(ROOT / "stdlib").rglob("*.sld"), *(ROOT / "stdlib").rglob("*.ss")]
    return sorted(file for file in files if not foreign.match(file.read_text(encoding="utf-8")))
