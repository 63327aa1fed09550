"""The commands. Each imports what it needs, so that those which draw nothing answer at once."""

import gc
import io
import json
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import fields
from functools import partial
from typing import TYPE_CHECKING, Any

from lossanim import arguments
from lossanim.console import printable, progress_bars, tell, tell_columns, tell_reading, tell_result
from lossanim.problems import Problem

if TYPE_CHECKING:
    from lossanim.data.source import Table
    from lossanim.options import Options


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a true minus, in any locale
    gc.set_threshold(50_000)  # by default it runs hundreds of times while we only import
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
    try:
        args = arguments.parse(argv)
        return _status(lambda: _COMMANDS[args.command](args))
    except BaseException as error:
        if not _is_ctrl_c(error):
            raise
        tell("interrupted; no file was left half-written")
        return 130


def _interrupt(*_: object) -> None:
    """A second Ctrl-C must not cut short the tidying up: a voice still speaking would crash."""
    if not _is_ctrl_c(sys.exception()):
        raise KeyboardInterrupt


def _is_ctrl_c(error: BaseException | None) -> bool:
    """A library that is interrupted while it loads may report that as an error of its own."""
    return error is not None and (
        isinstance(error, KeyboardInterrupt) or _is_ctrl_c(error.__cause__ or error.__context__)
    )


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
        status = max([_status(partial(render, lesson)) for lesson in lessons])
    for result in results:
        tell_result(result)
    if results and len(lessons) > 1:
        tell(studio.index(results))
    return status


def _captions(args: Namespace) -> None:
    from lossanim.api import Studio

    with progress_bars() as progress, Studio(_options(args), progress) as studio:
        result = studio.captions(args.lesson)
    tell_result(result)


def _storyboard(args: Namespace) -> None:
    from lossanim.video.pool import Pool

    with closing(Pool(args.jobs)) as pool, progress_bars() as progress:
        pool.warm(1)  # loading Manim is most of this job, so it starts before our own imports
        from lossanim.api import Studio
        from lossanim.review.storyboard import storyboard

        with Studio(_options(args), progress, pool) as studio:
            result = storyboard(studio, args.lesson)
    tell_result(result)


def _preview(args: Namespace) -> None:
    from lossanim.api import preview

    preview(args.lesson, _options(args), args.port, tell)


def _check(args: Namespace) -> int:
    from lossanim.api import check

    report = check(args.lesson, _options(args), args.fix)
    tell_reading(report.script)
    if args.json:
        print(json.dumps(report.as_json()))
    else:
        tell("\n".join(report.lines()))
    return int(not report.ok)


def _metrics(args: Namespace) -> None:
    from lossanim.worked import summary, worked_table

    facts = _table(args).read()
    tell_columns(facts)
    print(json.dumps(summary(facts)) if args.json else printable(worked_table(facts)))


def _new(args: Namespace) -> None:
    from lossanim.api import new

    files = new(args.folder, _table(args), args.start, args.transcript)
    for file in files:
        tell(file)
    tell(f"Edit the lesson, then: lossanim render {files[0]}")


def _list(_: Namespace) -> None:
    from lossanim.script import front_matter
    from lossanim.script.lesson import COURSE, find, read_text

    for name in COURSE:
        front = front_matter.split(read_text(find(name)), find(name))[0].value
        print(f"{name:<16}{front.title}: {front.subtitle}")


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
