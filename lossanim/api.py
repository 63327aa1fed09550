"""lossanim's jobs, for Python. Bad input raises `Problem`."""

from collections.abc import Callable
from pathlib import Path

from lossanim.build import Result, Studio
from lossanim.data.facts import Facts
from lossanim.data.source import Table
from lossanim.options import Options
from lossanim.problems import Problem, writing
from lossanim.prose.report import Report
from lossanim.script.lesson import COURSE
from lossanim.starter import new

__all__ = [
    "COURSE",
    "Options",
    "Problem",
    "Report",
    "Result",
    "Studio",
    "Table",
    "captions",
    "check",
    "metrics",
    "new",
    "preview",
    "render",
    "storyboard",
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


def storyboard(lesson: str | Path, options: Options = _DEFAULTS) -> Result:
    """Write a contact sheet of every moment at which the picture rests."""
    from lossanim.review.storyboard import storyboard

    with Studio(options) as studio:
        return storyboard(studio, lesson)


def preview(
    lesson: str | Path,
    options: Options = _DEFAULTS,
    port: int = 8000,
    tell: Callable[[str], None] = print,
) -> None:
    """Serve a draft of the lesson's page, and rebuild it on every save, until interrupted."""
    from lossanim.review.preview import preview

    preview(lesson, options, port, tell)


def check(lesson: str | Path, options: Options = _DEFAULTS, fix: bool = False) -> Report:
    """Work out every figure, and test each typed number. `fix` corrects the file in place."""
    with Studio(options) as studio, writing(lesson):
        return studio.check(lesson, fix)


def metrics(table: Table) -> Facts:
    """A table's rows and metrics as figures: `metrics(table).mse.value`."""
    return table.read()
