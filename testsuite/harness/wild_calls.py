"""Calls what the library exports with wrong and extreme arguments. See docs/testing.md."""

import os
import re
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness.case import ROOT, TESTSUITE, Case, Context, expect
from harness.library import library_sources
from harness.process import Outcome, run

# The modules of a group are searched in one process, so one's results are another's arguments.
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
    "std/io/dummy std/io/interface std/io/bio/port std/misc/ports",
    "threads": "std/coroutine std/event std/misc/atom std/misc/barrier std/misc/channel "
    "std/misc/completion std/misc/rwlock std/misc/sync std/misc/timeout std/misc/wg "
    "std/sync/atomic std/time/time std/time/timeout std/time/precise std/misc/threads",
    "actors": "std/actor std/actor/api",
    "crypto": "std/crypto std/crypto/etc std/crypto/libcrypto",
    "tools": "std/cli/getopt std/cli/multicall std/cli/print-exit std/logger std/debug/DBG "
    "std/assert std/test std/types std/srfi/41-iter std/srfi/158-iter",
}

# These modules reach outside the process, so only what is PASSIVE in them is searched.
OUTSIDE_GROUPS = {
    "passive-devices": "std/os/device std/os/epoll std/os/error std/os/fd std/os/file "
    "std/os/inotify std/os/pid std/os/signal std/os/signalfd std/os/sockaddr std/os/socket "
    "std/io/file std/misc/process std/make std/db/dbi std/db/conpool",
    "passive-network": "std/net/address std/net/address/types std/net/ssl std/net/httpd "
    "std/net/request std/net/json-rpc std/net/websocket",
}

# The files of robustness/outside/, whose rows say which operands may be wild.
ROW_FILES = ("devices", "sockets", "web", "databases", "system")


def any_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns.split()))


# Neither these nor their results open, start or signal anything.
PASSIVE = any_of(
    r"""\?$ ^(make-|try-)?(?!X509)[A-Z] ^(make-)?(connection|statement|message|http-condition)\b
    ^(make-)?sock(et-)?addr ^ip-address inet-address ^address->plain$ ^plain->address$
    ^direction-bits$ ^device-deadline$ ^make-epoll-events$ ^epoll-event- ^strerror$ ^getp?pid$
    ^fail-with-errno$ ^raise-connect-error$ ^make_sigset$ siginfo ^make-conpool$ ^append-options$
    ^env-.*flags$ ^include-gambit-sharp$ ^current-http-server$ mux$ ^set-httpd- ^http-request-
    ^(condition|json-rpc|websocket-request)-handler$ ^http-(connect|max-response-size)$ ^request-
    -error(-code|-message|-data)?$ ^invalid- ^method-not-found$ ^(serve|decode)-json-rpc"""
)

# In the other groups, these reach outside the process or change what the other calls rely on.
ONLY_IN_ROWS = any_of(
    r"""[-]process$ ^shell-command$ ^open-tcp- ^(host|network)-info$ ^address-infos$ ^setenv$
    ^load(-module)?$ -module!?$ -load-path! ^current-directory$ ^create-(fifo|.*link)$ ^make-wg$
    ^primordial-thread-group$ ^call-with-getopt$"""
)

NEVER_CALLED = {
    "they may trust their caller, and the library's exports reach them": any_of(
        r"^\#\# ^& ^% ^__ unchecked"
    ),
    "they end the process, which harness/endings.py tests": any_of(
        r"^(emergency-|(call-)?print-)?exit$ ^exit-with-error$ ^call-with-exit- ^call-entry-point$"
    ),
}

INNER_MODULE = ";; For the library's own use."  # The public ones reach it.
MODULES_LEFT_OUT = {
    "they are parts of the prelude": any_of(r"^jird/ ^gerbil/core/"),
    "these tests need Linux": any_of(r"^std/os/kqueue$"),
}

# These take time in proportion to a number, or to the length of an endless stream.
MAY_RUN_ON = any_of(r"^stream- prime ^factor$ sieve ^pi-function$ ^witness- ^ticker")

TIME_SLICES = 300  # of 10 ms of CPU each, after which a call counts as endless
CPU_SECONDS = 100  # for a process, which ends a loop inside a primitive


class Program:
    """One whose `main` takes the words of `obey`, in robustness/attempts.ss."""

    def __init__(self, context: Context, imports: str, call: str) -> None:
        self.context = context
        self.folder = context.scratch / "inside"
        self.folder.mkdir(exist_ok=True)
        self.main = context.scratch / "main.ss"
        self.main.write_text(f"(import {imports}) (export main) (def (main . words) {call})")

    def run(self, *words: str) -> Outcome:
        """No program can be found, and every folder that has a name is the scratch folder."""
        folder = self.folder
        settings = [f"{name}={folder}" for name in ("PATH", "HOME", "TMPDIR", "GERBIL_PATH")]
        settings += ["JIRD_HEAP_MAX=32M", f"JIRD_OPENSSL={shutil.which('openssl')}"]
        limits = (*self.context.limited(CPU_SECONDS), "--fsize=1000000000")
        command = (self.context.jird, "run", "--interpret", "-I", TESTSUITE / "robustness")
        return run(*limits, "env", *settings, *command, self.main, *words, cwd=folder)

    def procedures(self) -> dict[str, str]:
        """For each name, a number that another name of the same procedure has too."""
        lines = self.run().expect_status().stdout.splitlines()
        return {name: number for name, number in map(str.split, lines)}

    def call(self, names: list[str], calls: int) -> None:
        expect(bool(names), "there is nothing to call")
        slices = TIME_SLICES * (20 if os.environ.get("JIRD_GC_STRESS") else 1)
        seed = os.environ.get("JIRD_WILD_SEED", "1")
        faults: list[str] = []
        while names:
            words = [("+" if MAY_RUN_ON.search(bare(name)) else "-") + name for name in names]
            outcome = self.run(seed, str(calls), str(slices), *words)
            endless = re.findall(r"^(.*)\nDOES NOT RETURN$", outcome.stdout, re.MULTILINE)
            faults += [f"({call}) does not return" for call in endless]
            if outcome.status == 0 and outcome.stdout.endswith("DONE\n"):
                break
            last = outcome.stdout.rstrip("\n").rpartition("\n")[2]
            culprit = last.partition(" ")[0]
            # Another thread may get the error, and then the memory for dealing with it runs out.
            may_run_out = "(ring " in last or MAY_RUN_ON.search(bare(culprit))
            if not (may_run_out and outcome.status == 70 and "out of memory" in outcome.stderr):
                ending = f"ended with status {outcome.status}: {outcome.stderr[-600:]}"
                faults.append(f"({last}) {ending}")
            names = names[names.index(culprit) + 1 :] if culprit in names else []
        expect(not faults, f"with the seed {seed}:\n" + "\n".join(faults))


def exports_of(modules: list[str], context: Context) -> str:
    """An expression for the entries of the modules, each named MODULE|NAME."""
    lists = []
    for number, module in enumerate(modules):
        file = context.scratch / f"exports{number}.ss"
        file.write_text(f"(import :{module}) (export (import: :{module}))")
        lists.append(f'(qualified "{module}" (exported-values "{file}"))')
    return f"(append {' '.join(lists)})"


def bare(name: str) -> str:
    return name.split("|", 1)[-1]


def modules_in(groups: dict[str, str]) -> list[str]:
    return " ".join(groups.values()).split()


def is_excused(name: str, reasons: dict[str, re.Pattern[str]]) -> bool:
    return any(pattern.search(name) for pattern in reasons.values())


def is_searched(qualified: str) -> bool:
    module, _, name = qualified.partition("|")
    if is_excused(name, NEVER_CALLED):
        return False
    if module in modules_in(OUTSIDE_GROUPS):
        return bool(PASSIVE.search(name))
    return module in modules_in(GROUPS) and not ONLY_IN_ROWS.search(name)


def check_group(modules: list[str], calls: int, context: Context) -> None:
    call = f"(call-wildly {exports_of(modules, context)} words)"
    program = Program(context, ":std/test/exports :wild-calls", call)
    names = [name for name in program.procedures() if is_searched(name)]
    # Those that make something come first, so that the others have it to work on.
    names.sort(key=lambda name: not re.match(r"make|open|list->|string->", bare(name)))
    program.call(names, calls)


def check_rows(file: str, calls: int, context: Context) -> None:
    program = Program(context, f":guarded-calls :outside/{file}", "(call-guardedly rows words)")
    program.call(list(program.procedures()), calls)


def public_modules() -> list[str]:
    files = (file for file in library_sources() if INNER_MODULE not in file.read_text("utf-8"))
    modules = (file.relative_to(ROOT / "stdlib").with_suffix("").as_posix() for file in files)
    return [module for module in modules if not is_excused(module, MODULES_LEFT_OUT)]


def check_table(context: Context) -> None:
    """Each primitive and each procedure of a public module is called, or has a reason."""
    imports = " ".join(f"(prefix-in :outside/{file} {file}-)" for file in ROW_FILES)
    entries = " ".join(f"(row-entries {file}-rows)" for file in ROW_FILES)
    call = f"(call-wildly (append {entries} {exports_of(public_modules(), context)}) words)"
    program = Program(context, f":std/test/exports :wild-calls :guarded-calls {imports}", call)
    procedures = program.procedures()
    called = {number for name, number in procedures.items() if "|" not in name or is_searched(name)}
    missed = [name for name, number in procedures.items() if number not in called]

    rows = "".join(file.read_text() for file in (ROOT / "runtime").rglob("*.def"))
    primitives = re.findall(r'^JIRD_(?:PRIM|PREDICATE)\(\w+,\s*"(.*?)"', rows, re.MULTILINE)
    expect(len(primitives) > 500, "the table of primitives was not found")
    missed += sorted(set(primitives) - set(map(bare, procedures)))
    missed = [name for name in missed if not is_excused(bare(name), NEVER_CALLED)]
    expect(not missed, f"no wild call is made of {missed}")


def cases(is_thorough: bool) -> Iterator[Case]:
    calls, row_calls = (200, 600) if is_thorough else (20, 20)
    yield Case("wild-calls/table", check_table)
    for name, modules in (GROUPS | OUTSIDE_GROUPS).items():
        yield Case(f"wild-calls/{name}", partial(check_group, modules.split(), calls))
    for file in ROW_FILES:
        yield Case(f"wild-calls/outside/{file}", partial(check_rows, file, row_calls))
