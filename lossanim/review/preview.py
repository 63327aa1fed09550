"""A lesson's page at draft quality, built again whenever the lesson is saved."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import asdict, dataclass, field, replace
from itertools import takewhile, zip_longest
from pathlib import Path
from typing import Self
from uuid import uuid4

from lossanim.build import Result, Studio
from lossanim.files import stem_as_text
from lossanim.options import Options
from lossanim.problems import Problem
from lossanim.publish import templates
from lossanim.publish.page import PAGE
from lossanim.review.server import serving
from lossanim.review.watching import Watcher, sources
from lossanim.script.lesson import find, read_text
from lossanim.script.model import Chapter, Sentence
from lossanim.theme import Theme

FOLDER = ".preview"  # within the output folder, so that a draft never replaces a finished video
Tell = Callable[[str], None]


@dataclass(frozen=True)
class Status:
    """What an open page keeps asking for."""

    build: str = ""  # names the last good one
    edited: float | None = None  # the second at which it first differs from the one before
    warnings: list[str] = field(default_factory=list)
    busy: bool = True
    problem: str = ""
    line: str = ""  # of the lesson, where the problem is


def preview(lesson: str | Path, options: Options, port: int, tell: Tell) -> None:
    """Serve until interrupted."""
    with Preview(lesson, options, port, tell) as live, suppress(KeyboardInterrupt):
        tell(f"previewing at {live.address}; press Ctrl-C to stop")
        live.build()
        while True:
            live.follow(1)  # in short waits, as Windows cannot interrupt one


class Preview:
    """The server, the watcher and a studio that stays loaded. Use it in `with`."""

    def __init__(self, lesson: str | Path, options: Options, port: int, tell: Tell) -> None:
        self._lesson, self._tell = find(lesson), tell
        self._options = replace(options, out=Path(options.out) / FOLDER, quality="draft")
        self._last: Result | None = None
        self.status = Status()
        self._folder = Path(self._options.out) / self._lesson.stem
        if not self._lesson.is_file():
            raise Problem("there is no such lesson", self._lesson)
        self._folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            self._studio = stack.enter_context(Studio(self._options))
            self._watcher = stack.enter_context(closing(Watcher()))
            server = serving(self._folder, port, self._page, lambda: asdict(self.status))
            self.address = stack.enter_context(server)
            self._open = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def follow(self, seconds: float) -> bool:
        """Build again if a file has been saved, or is within `seconds`."""
        if saved := self._watcher.wait(seconds):
            self.build()
        return saved

    def build(self) -> None:
        """A mistake is shown on the page, and the last good build stays."""
        started, self.status = time.perf_counter(), replace(self.status, busy=True)
        try:
            self._watcher.watch(sources(self._lesson, self._options))
            self._studio.warm()
            result = self._studio.render(self._lesson)
        except OSError as error:
            self._fail(Problem(error.strerror or str(error), error.filename))
        except Problem as problem:
            self._fail(problem)
        else:
            edited = _first_edit(self._last, result) if self._last else None
            self._last, self.status = result, Status(uuid4().hex, edited, result.warnings, False)
            for warning in result.warnings:
                self._tell(f"warning: {warning}")
            self._tell(f"built in {time.perf_counter() - started:.1f} s")

    def _fail(self, problem: Problem) -> None:
        line = ""
        if problem.line and problem.file and Path(problem.file) == self._lesson:
            with suppress(Problem, IndexError):
                line = read_text(self._lesson).split("\n")[problem.line - 1]
        self.status = replace(self.status, busy=False, problem=str(problem), line=line)
        self._tell(f"error: {problem}")

    def _page(self) -> str:
        build = self.status.build  # read first, so that a page is never older than its name
        if (self._folder / PAGE).is_file():
            page = (self._folder / PAGE).read_text(encoding="utf-8")
        else:
            look = templates.Look.of(Theme())
            page = templates.render("waiting.html", name=stem_as_text(self._lesson), look=look)
        return page.replace("</body>", templates.render("preview.html", build=build) + "</body>")


def _first_edit(before: Result, after: Result) -> float | None:
    """The start of the first sentence that differs, in the first chapter that does."""
    told = 0
    for old, new in zip_longest(before.script.chapters, after.script.chapters):
        if new is None:
            break
        if old is None or _gist(old) != _gist(new):
            pairs = zip(old.sentences if old else (), new.sentences[:-1], strict=False)
            same = takewhile(lambda pair: _words(pair[0]) == _words(pair[1]), pairs)
            return after.timing.words[told + len(list(same))][0][0]
        told += len(new.sentences)
    return None


def _gist(chapter: Chapter) -> object:
    return chapter.title, chapter.view, list(map(_words, chapter.sentences))


def _words(sentence: Sentence) -> object:
    """Without their lines, which an edit further up moves."""
    return [(word.text, word.links) for word in sentence.words], sentence.pause
