"""What the commands tell the author, on standard error."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lossanim.build import Progress, Result
    from lossanim.data.facts import Facts
    from lossanim.script.model import Script


def tell(message: object) -> None:
    print(printable(str(message)), file=sys.stderr)


def printable(text: str) -> str:
    """A table's text must not steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", text)


def tell_columns(facts: "Facts") -> None:
    from lossanim.data.totals import may_end_in_total

    table = facts.dataset
    taken = "; ".join(f"{role} = {', '.join(names)}" for role, names in table.taken.items())
    fitted = "; predictions from a least-squares line" * facts.fitted
    sign = f"; errors taken as {facts.convention}" * (not facts.has_values)
    dropped = f"; {table.dropped:,} incomplete left out" * bool(table.dropped)
    tell(
        f"{table.source}: {facts.n.label} row{'s' * (facts.n != 1)}; {taken}{fitted}{sign}{dropped}"
    )
    if may_end_in_total(table):
        doubt = "the last row is the sum of those above, and is taken as data"
        tell(f"warning: {table.source}: {doubt}; if it is a total, delete it")


def tell_reading(script: "Script") -> None:
    """How the tables and the words were taken."""
    from lossanim.script.markup import math_warnings

    for facts in script.tables.values():
        tell_columns(facts)
    for warning in math_warnings(script):
        tell(f"warning: {warning}")


def tell_result(result: "Result") -> None:
    tell_reading(result.script)
    for note in result.script.notes:
        tell(f"note: {note}")
    for warning in result.warnings:
        tell(f"warning: {warning}")
    for file in result.files:
        tell(file)


@contextmanager
def progress_bars() -> Iterator["Progress"]:
    """Bars on a terminal, and a line for each finished task elsewhere."""
    done: dict[str, int] = {}
    lock = Lock()

    def log(task: str, more: int, total: int) -> None:
        with lock:
            done[task] = done.get(task, 0) + more
            if done[task] == total:
                tell(f"{task} 100%")

    if not sys.stderr.isatty():
        yield log
        return

    from rich import progress
    from rich.console import Console

    bars = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
    )

    def advance(task: str, more: int, total: int) -> None:
        with lock:
            bars.start()  # only now, to leave the terminal to a voice download's own bar
            if task not in done:
                done[task] = bars.add_task(task, total=total)
            bars.advance(progress.TaskID(done[task]), more)

    try:
        yield advance
    finally:
        if done:
            bars.stop()
