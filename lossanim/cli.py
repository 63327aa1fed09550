"""The commands. Each imports what it needs, so that those which draw nothing answer at once."""

import io
import json
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from lossanim import arguments
from lossanim.console import printable, progress_bars, tell, tell_columns, tell_result
from lossanim.problems import Problem

if TYPE_CHECKING:
    from lossanim.data.source import Table
    from lossanim.options import Options


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a true minus, in any locale
    args = arguments.parse(argv)
    try:
        return _status(lambda: _COMMANDS[args.command](args))
    except KeyboardInterrupt:
        tell("interrupted; earlier output is as it was")
        return 130


def _status(job: Callable[[], int | None]) -> int:
    try:
        return job() or 0
    except Problem as problem:
        tell(f"error: {problem}")
    except OSError as error:
        tell(f"error: {Problem(error.strerror or str(error), error.filename)}")
    return 1


def _render(args: Namespace) -> int:
    from lossanim.api import COURSE, Result, Studio

    lessons = list(dict.fromkeys([*args.lessons, *COURSE * args.all])) or ["mse"]
    results: list[Result] = []

    def render(lesson: str) -> None:
        results.append(studio.render(lesson))

    with progress_bars() as progress, Studio(_options(args), progress) as studio:
        studio.refuse_namesakes(lessons)
        statuses = [_status(lambda: render(lesson)) for lesson in lessons]  # noqa: B023
        index = [studio.index(results)] if results and len(lessons) > 1 else []
    for result in results:
        tell_result(result)
    for file in index:
        tell(file)
    return max(statuses)


def _captions(args: Namespace) -> None:
    from lossanim.api import Studio

    with progress_bars() as progress, Studio(_options(args), progress) as studio:
        result = studio.captions(args.lesson)
    tell_result(result)


def _storyboard(args: Namespace) -> None:
    from lossanim.api import storyboard

    tell_result(storyboard(args.lesson, _options(args)))


def _preview(args: Namespace) -> None:
    from lossanim.api import preview

    preview(args.lesson, _options(args), args.port, tell)


def _check(args: Namespace) -> None:
    from lossanim.api import check

    script = check(args.lesson, _options(args))
    words = [word for sentence in script.sentences for word in sentence.words]
    figures = [word for word in words if word.figure is not None]
    for facts in script.tables.values():
        tell_columns(facts)
    tell(f"{script.path}: {len(script.chapters)} chapters, {len(figures)} computed figures")


def _metrics(args: Namespace) -> None:
    from lossanim.worked import summary, worked_table

    facts = _table(args).read(args.error.replace("-", " - "))
    tell_columns(facts)
    print(json.dumps(summary(facts)) if args.json else printable(worked_table(facts)))


def _new(args: Namespace) -> None:
    from lossanim.api import new

    files = new(args.folder, _table(args), args.start)
    for file in files:
        tell(file)
    tell(f"Edit the lesson, then: lossanim render {files[0]}")


def _list(_: Namespace) -> None:
    from lossanim.api import COURSE, check

    for name in COURSE:
        script = check(name)
        print(f"{name:<16}{script.title}: {script.subtitle}")


def _cache(args: Namespace) -> None:
    from lossanim.cache import LIMIT_BYTES, Cache

    cache = Cache.default()
    if args.clear:
        cache.trim(-1)
    print(f"{cache.folder}: {cache.size() / 1e6:,.1f} MB of at most {LIMIT_BYTES / 1e6:,.0f} MB")


def _table(args: Namespace) -> "Table":
    from lossanim.data.source import Table

    return Table(**_given(args, Table))


def _options(args: Namespace) -> "Options":
    from lossanim.options import Options

    return Options(table=_table(args), **_given(args, Options))


def _given(args: Namespace, kind: Any) -> dict[str, Any]:
    values = {field.name: getattr(args, field.name, None) for field in fields(kind)}
    return {k: tuple(v) if isinstance(v, list) else v for k, v in values.items() if v is not None}


_COMMANDS: dict[str, Callable[[Namespace], int | None]] = {
    "render": _render,
    "captions": _captions,
    "storyboard": _storyboard,
    "preview": _preview,
    "check": _check,
    "metrics": _metrics,
    "new": _new,
    "list": _list,
    "cache": _cache,
}
