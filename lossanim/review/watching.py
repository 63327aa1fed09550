"""Noticing when a lesson, or a file that it reads, is saved."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from threading import Event

from watchdog import events
from watchdog.observers import Observer

from lossanim.options import Options
from lossanim.problems import Problem
from lossanim.script import front_matter
from lossanim.script.lesson import read_text
from lossanim.theme import load_theme

_SETTLE_SECONDS = 0.04  # an editor may save in several writes
_CHANGES = {
    events.EVENT_TYPE_CREATED,
    events.EVENT_TYPE_DELETED,
    events.EVENT_TYPE_MODIFIED,
    events.EVENT_TYPE_MOVED,
}


class Watcher(events.FileSystemEventHandler):
    """Watches each file's folder, as many editors save by renaming a new file over the old."""

    def __init__(self) -> None:
        self._files: set[Path] = set()
        self._saved, self._observer = Event(), Observer()
        self._observer.start()

    def watch(self, files: Iterable[Path]) -> None:
        self._files = {file.resolve() for file in files}
        for folder in {file.parent for file in self._files if file.parent.is_dir()}:
            self._observer.schedule(self, str(folder))

    def wait(self, seconds: float) -> bool:
        """Has a file been saved since the last call, or within `seconds`?"""
        saved = self._saved.wait(seconds)
        while self._saved.is_set():
            self._saved.clear()
            time.sleep(_SETTLE_SECONDS)
            saved = True
        return saved

    def close(self) -> None:
        self._observer.stop()
        self._observer.join()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        paths = {Path(os.fsdecode(path)) for path in (event.src_path, event.dest_path)}
        if event.event_type in _CHANGES and paths & self._files:
            self._saved.set()


def sources(lesson: Path, options: Options) -> Iterator[Path]:
    """The files that a build reads, as far as a lesson with mistakes in it tells."""
    yield lesson
    given = (options.table.file, options.audio, options.scenes)
    yield from (Path(file) for file in given if isinstance(file, str | Path))
    theme = options.theme
    with suppress(Problem):
        front = front_matter.split(read_text(lesson), lesson)[0].value
        named = (table.file for table in (front.data, *front.tables.values()))
        yield from (lesson.parent / file for file in named if isinstance(file, str))
        theme = theme or (front.theme and lesson.parent / front.theme)
    if theme and Path(theme).suffix:
        yield Path(theme)
        with suppress(Problem):
            loaded = load_theme(theme)
            yield from filter(None, (loaded.font, loaded.logo))
