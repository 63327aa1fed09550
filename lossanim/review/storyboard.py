"""A contact sheet of every moment at which the picture rests."""

import json
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from lossanim.build import Result, Studio
from lossanim.cache import key_of
from lossanim.filming import jobs_of, layout_warning
from lossanim.fingerprint import fingerprint
from lossanim.publish import templates
from lossanim.review.rest import Rest
from lossanim.script.model import Script, Sentence
from lossanim.timeline import Timing
from lossanim.video.job import Format, Job


@dataclass(frozen=True)
class Panel:
    scene: str
    seconds: float
    sentence: Sentence
    rest: Rest


def storyboard(studio: Studio, lesson: str | Path) -> Result:
    """Write `NAME.storyboard.html`. The result's warnings are the faults of layout."""
    studio.pool.warm(2)  # Manim loads while the lesson is read
    script = studio.load(lesson)
    theme, name = studio.theme(script), f"{script.name}.storyboard.html"
    with studio.outputs(script) as out:
        out.claim(name)
        timing = studio.narrate(script).timing
        small = Format.of("draft", timing.fps)
        jobs = jobs_of(script, timing, theme, small)
        scenes = list(_panels(script, timing, jobs, _rests(studio, jobs)))
        look = templates.Look.of(theme)
        out.write_text(
            name, templates.render("storyboard.html", script=script, scenes=scenes, look=look)
        )
        files = out.publish()
    flaws: dict[tuple[str, str], str] = {}
    for panel in (panel for panels in scenes for panel in panels):
        for flaw in panel.rest.flaws:
            warning = layout_warning(panel.scene, panel.seconds, flaw)
            flaws.setdefault((panel.scene, flaw), warning)
    return Result(script, timing, [], files, list(flaws.values()))


def _rests(studio: Studio, jobs: list[Job]) -> Iterator[list[Rest]]:
    """Each job's rests, from the cache or from a worker."""
    keys = [key_of("rests", job.key, fingerprint("lossanim.review")) for job in jobs]
    found = [
        (None if job.own_files else studio.cache.get(key))
        or studio.pool.submit("lossanim.review.stills:draw", job)
        for job, key in zip(jobs, keys, strict=True)
    ]
    for job, key, each in zip(jobs, keys, found, strict=True):
        if isinstance(each, bytes):
            yield [Rest(**fields) for fields in json.loads(each)]
            continue
        if not job.own_files:
            studio.cache.put(key, json.dumps(list(map(asdict, each.result()))).encode())
        yield each.result()


def _panels(
    script: Script, timing: Timing, jobs: list[Job], rests: Iterator[list[Rest]]
) -> Iterator[list[Panel]]:
    """By shot. A panel's sentence is the one under way when its step starts, or else the next."""
    spans, origin = iter(timing.words), 0
    for (view, chapters), job, found in zip(script.shots, jobs, rests, strict=True):
        sentences = [sentence for chapter in chapters for sentence in chapter.sentences]
        ends = [next(spans)[-1][1] * timing.fps - origin for _ in sentences]
        yield [
            Panel(
                view.spec.name,
                (origin + rest.start + rest.frames - 1) / timing.fps,
                sentences[bisect_left(ends, rest.start, hi=len(ends) - 1)],
                rest,
            )
            for rest in found
        ]
        origin += job.shot.frames
