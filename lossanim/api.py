"""lossanim's jobs, for Python. Bad input raises `Problem`."""

from pathlib import Path

from lossanim.build import Result, Studio
from lossanim.data.facts import Facts
from lossanim.data.source import Table
from lossanim.metrics import Convention
from lossanim.options import Options
from lossanim.problems import Problem
from lossanim.script.lesson import COURSE
from lossanim.script.model import Script
from lossanim.starter import new

__all__ = [
    "COURSE",
    "Options",
    "Problem",
    "Result",
    "Studio",
    "Table",
    "captions",
    "check",
    "metrics",
    "new",
    "render",
]

_DEFAULTS = Options()


def render(lesson: str | Path = "mse", options: Options = _DEFAULTS) -> Result:
    """Write a lesson's video and captions. For several lessons, keep one `Studio` open."""
    with Studio(options) as studio:
        return studio.render(lesson)


def captions(lesson: str | Path, options: Options = _DEFAULTS) -> Result:
    """Write the captions again, and leave the video alone."""
    with Studio(options) as studio:
        return studio.captions(lesson)


def check(lesson: str | Path, options: Options = _DEFAULTS) -> Script:
    """Read a lesson with its tables, and work out every figure."""
    with Studio(options) as studio:
        return studio.load(lesson)


def metrics(table: Table, convention: Convention = "predicted - actual") -> Facts:
    """A table's rows and metrics as figures: `metrics(table).mse.value`."""
    return table.read(convention)
