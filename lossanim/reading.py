"""Opening whatever an author calls a lesson, and checking its numbers."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from lossanim.catalog import SCENES, SceneSpec
from lossanim.data.source import Table
from lossanim.problems import Problem
from lossanim.prose import fix as fixing
from lossanim.prose import importing, plain
from lossanim.prose.report import Report, findings, hear
from lossanim.script import lesson as lessons
from lossanim.script.model import Script

Scenes = Mapping[str, SceneSpec]
_MOST_FIXES = 3  # one correction can bring another to light


def load(
    lesson: str | Path, table: Table, scenes: Scenes = SCENES, needs_table: bool = True
) -> Script:
    """A lesson file or a plain script, ready to be told. A contradicted number is a Problem."""
    path = lessons.find(lesson)
    if is_prose(path) and table.file is None and not needs_table:
        note = f"{path}: there is no table, so its figures are unchecked"
        return replace(plain.parse(lessons.read_text(path), path), notes=(note,))
    return check(path, table, scenes).sound_script()


def check(lesson: str | Path, table: Table, scenes: Scenes = SCENES, fix: bool = False) -> Report:
    """Every typed number against the table. With `fix`, as it is once the file is corrected."""
    path = lessons.find(lesson)
    report, diffs = _check(path, table, scenes), []
    if fix and not report.ok and lesson in lessons.COURSE:
        raise Problem("a bundled lesson is not changed; copy it with `lossanim new`", path)
    for _ in range(_MOST_FIXES * fix):
        if report.ok or not (diff := fixing.fix(path, report.findings, not is_prose(path))):
            break
        report = _check(path, table, scenes)
        diffs.append(diff)
    return replace(report, diff="\n".join(diffs))


def is_prose(path: Path) -> bool:
    return path.suffix.lower() == ".txt"


def check_prose(path: Path, table: Table, scenes: Scenes) -> tuple[Report, Table]:
    """The report on a plain script, and `table` with what the script adds to it."""
    script = plain.parse(lessons.read_text(path), path)
    if table.file is None:
        raise Problem("a plain script needs a table: pass --data FILE", path)
    script, table = importing.with_table(script, table)
    heard = hear(script)
    script, table = importing.imported(script, heard, table, scenes)
    return Report(script, findings(script, heard)), table


def _check(path: Path, table: Table, scenes: Scenes) -> Report:
    if is_prose(path):
        return check_prose(path, table, scenes)[0]
    script = lessons.load(path, table, scenes)
    return Report(script, findings(script, hear(script)))
