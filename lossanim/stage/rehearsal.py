"""A shot for a scene that is run by itself, under plain `manim`."""

from dataclasses import replace

from lossanim.catalog import SceneSpec
from lossanim.data.source import Table
from lossanim.script import lesson
from lossanim.script.model import MAIN_TABLE, View
from lossanim.shots import Shot, shot_of


def rehearsal(spec: SceneSpec, fps: int) -> Shot:
    """Every beat in turn, on the table of the first bundled lesson that has the scene."""
    scripts = [lesson.load(lesson.find(name), Table()) for name in lesson.COURSE]
    views = ((view, s) for s in scripts for view, _ in s.shots if view.spec.name == spec.name)
    view, script = next(views, (View(spec, spec.name, MAIN_TABLE), scripts[0]))
    view, facts = replace(view, spec=spec), script.tables[view.table]
    seconds = sum(beat.seconds + 0.7 for _, beat in view.beats(facts).values() if not beat.optional)
    return shot_of(view, facts, [], round((seconds + 2) * fps), fps)
