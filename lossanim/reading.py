"""Opening whatever an author calls a lesson."""

from collections.abc import Mapping
from pathlib import Path

from lossanim.catalog import SceneSpec
from lossanim.data.source import Table
from lossanim.script import lesson as lessons
from lossanim.script.model import Script


def load(
    lesson: str | Path, table: Table, scenes: Mapping[str, SceneSpec], needs_table: bool = True
) -> Script:
    return lessons.load(lessons.find(lesson), table, scenes)
