"""Calls what the library exports with wrong and extreme arguments. See docs/testing.md."""

import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness.case import ROOT, TESTSUITE, Case, Context, expect
from harness.process import Outcome, run

# The modules of a group are called in one process, so one's results are another's arguments. What
# is in no group is never called: sockets, processes, signals, descriptors, databases and builds.
GROUPS = {
    "prelude": "gerbil/core gerbil/runtime/util gerbil/runtime/table",
    "r7rs": "scheme/base scheme/char scheme/complex scheme/cxr scheme/eval scheme/file "
    "scheme/inexact scheme/lazy scheme/process-context scheme/read scheme/time scheme/write",
    "lists": "std/srfi/1 std/srfi/41 std/srfi/117 std/srfi/158 std/misc/list std/misc/alist "
    "std/misc/plist std/misc/walist std/misc/list-builder std/list/alist std/list/walist "
    "std/misc/shuffle std/misc/func std/values std/lazy std/iter std/amb std/ref",
    "vectors": "std/srfi/43 std/srfi/133 std/srfi/132 std/srfi/95 std/sort std/misc/vector "
    "std/misc/bytes std/misc/evector std/vector/extensible",
    "containers": "std/misc/hash std/hash-table std/misc/queue std/struct/queue std/misc/deque "
    "std/misc/pqueue std/misc/rbtree std/misc/lru std/misc/dag std/generic std/error",
    "numbers": "std/srfi/141 std/srfi/143 std/srfi/151 std/misc/number std/misc/decimal "
    "std/misc/prime",
    "strings": "std/srfi/13 std/srfi/14 std/srfi/19 std/misc/string std/misc/path std/misc/repr "
    "std/misc/symbol std/misc/template std/misc/uuid std/format std/pregexp std/cli/shell "
    "std/text/char-set std/text/basic-printers std/string/utf8 std/string/stringer std/stxutil",
    "formats": "std/text/json std/text/csv std/text/base58 std/text/base64 std/text/hex "
    "std/text/utf8 std/text/utf16 std/text/utf32 std/text/zlib std/markup/sxml std/markup/xml "
    "std/net/uri std/net/s3/sigv4 std/net/address/parser std/net/address/stringer "
    "std/parser/base std/parser/ll1 std/parser/stream",
    "streams": "std/io/bio/api std/io/strio/api std/io/util std/io/delimited std/io/port "
    "std/io/dummy std/misc/ports",
    "threads": "std/coroutine std/event std/misc/atom std/misc/barrier std/misc/channel "
    "std/misc/completion std/misc/rwlock std/misc/sync std/misc/timeout std/misc/wg "
    "std/sync/atomic std/time/time std/time/timeout std/time/precise",
    "crypto": "std/crypto",
}


def any_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns.split()))


# These may trust their caller.
UNCHECKED = any_of(r"^\#\# ^& ^% ^__ unchecked")

# These reach outside the process, end it, or change what the other calls rely on.
LEFT_OUT = any_of(
    r"""process(?!or|-times) shell-command tcp socket-info$ host signal$ kill exit password
    ^(service|protocol|network|user|group)-info$ ^address-infos$ ^setenv$ ^load -module!?$ load-path
    ^current-directory$ temporary fifo ^delete-file-or-directory$ link$ ^repl-.*-port$
    ^thread-group-(suspend|terminate)!$ priority.*-set! ^thread-quantum-set!$ ^make-wg$"""
)

# These take time in proportion to a number, or to the length of an endless stream.
MAY_RUN_ON = any_of(r"^stream- prime ^factor$ sieve ^pi-function$")

TIME_SLICES = 300  # of 10 ms of CPU each, after which a call counts as endless
CPU_SECONDS = 100  # for a process, which ends a loop inside a primitive


class Group:
    def __init__(self, name: str, context: Context) -> None:
        self.context = context
        self.folder = context.scratch / "inside"
        self.folder.mkdir(exist_ok=True)
        self.main = context.scratch / "main.ss"
        lists = []
        for number, module in enumerate(GROUPS[name].split()):
            text = f"(import :{module}) (export (import: :{module}))"
            file = context.scratch / f"exports{number}.ss"
            file.write_text(text)
            lists.append(f'(tagged "{number}:" (exported-values "{file}"))')
        self.main.write_text(
            "(import :std/test/exports :wild-calls) (export main)\n"
            "(def (tagged tag entries) (map (lambda (e) (cons (make-symbol tag (car e)) (cdr e))) "
            "entries))\n"
            f"(def (main . words) (call-wildly (append {' '.join(lists)}) words))\n"
        )

    def run(self, *words: str) -> Outcome:
        """No program can be found, and every folder that has a name is the scratch folder."""
        folder = self.folder
        settings = [f"{name}={folder}" for name in ("PATH", "HOME", "TMPDIR", "GERBIL_PATH")]
        limits = ("--as=8000000000", "--fsize=1000000000", f"--cpu={CPU_SECONDS}", "--core=0")
        command = (self.context.jird, "run", "--interpret", "-I", TESTSUITE / "robustness")
        settings.append("JIRD_HEAP_MAX=32M")
        return run("prlimit", *limits, "env", *settings, *command, self.main, *words, cwd=folder)

    def procedures(self) -> list[str]:
        """Each has the number of its module and a colon in front."""
        return self.run().expect_status().stdout.split()


def bare(name: str) -> str:
    return name.partition(":")[2]


def is_called(name: str) -> bool:
    return not UNCHECKED.search(name) and not LEFT_OUT.search(name)


def check_group(name: str, seed: int, calls: int, context: Context) -> None:
    group = Group(name, context)
    names = [name for name in group.procedures() if is_called(bare(name))]
    expect(bool(names), "there is nothing to call")
    # Those that make something come first, so that the others have it to work on.
    names.sort(key=lambda name: not re.search(r":(make|open|list->|string->)", name))
    slices = TIME_SLICES * (20 if os.environ.get("JIRD_GC_STRESS") else 1)
    faults: list[str] = []
    while names:
        words = [("+" if MAY_RUN_ON.search(bare(name)) else "-") + name for name in names]
        outcome = group.run(str(seed), str(calls), str(slices), *words)
        endless = re.findall(r"^(.*)\nDOES NOT RETURN$", outcome.stdout, re.MULTILINE)
        faults += [f"({bare(call)}) does not return" for call in endless]
        if outcome.status == 0 and outcome.stdout.endswith("DONE\n"):
            break
        last = outcome.stdout.rstrip("\n").rpartition("\n")[2]
        # Another thread may get the error, and then the memory for dealing with it runs out too.
        if not ("(ring " in last and outcome.status == 70 and "out of memory" in outcome.stderr):
            ending = f"ended with status {outcome.status}: {outcome.stderr[-300:]}"
            faults.append(f"({bare(last)}) {ending}")
        culprit = last.partition(" ")[0]
        names = names[names.index(culprit) + 1 :] if culprit in names else []
    expect(not faults, f"with the seed {seed}:\n" + "\n".join(faults))


def check_table(context: Context) -> None:
    """Each primitive that programs can name is among the exports. The rest are reached by those."""
    rows = "".join(file.read_text() for file in (ROOT / "runtime").rglob("*.def"))
    names = re.findall(r'^JIRD_(?:PRIM|PREDICATE)\(\w+,\s*"(.*?)"', rows, re.MULTILINE)
    groups = (Group(name, context).procedures() for name in ("prelude", "r7rs"))
    exported = {bare(name) for group in groups for name in group}
    missed = [name for name in names if is_called(name) and name not in exported]
    expect(len(names) > 500 and not missed, f"no wild call is made of {missed}")


def cases(is_thorough: bool) -> Iterator[Case]:
    yield Case("wild-calls/table", check_table)
    for name in GROUPS:
        calls = 200 if is_thorough else 20
        yield Case(f"wild-calls/{name}", partial(check_group, name, 1, calls))
