"""What the kernel says of a process."""

import contextlib
from pathlib import Path


def states_of(process: int) -> set[str]:
    """A letter for each thread, as `ps` shows it."""
    states = set()
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        for file in Path(f"/proc/{process}/task").glob("*/stat"):
            states.add(file.read_text().rpartition(")")[2].split()[0])
    return states


def is_running(process: int) -> bool:
    return bool(states_of(process) - {"Z"})


def is_asleep(process: int) -> bool:
    """One that has ended counts too, so that nothing waits for it in vain."""
    return states_of(process) <= {"S", "Z"}
