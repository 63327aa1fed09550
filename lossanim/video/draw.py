"""Drawing one shot into one segment. Only workers import this, and with it Manim."""

from collections.abc import Callable

import numpy as np
from manim import VMobject
from numpy.typing import NDArray

from lossanim.cache import Cache
from lossanim.stage import LessonScene, finder, layout
from lossanim.stage.actors import Actor, Pose
from lossanim.stage.frame import caption
from lossanim.stage.pen import Pen
from lossanim.video.canvas import Rect
from lossanim.video.encoder import Encoder
from lossanim.video.job import Flaw, Job, Segment
from lossanim.video.renderer import Renderer, manim_set_to


def draw(job: Job, cache: Cache, report: Callable[[int], None]) -> Segment:
    """`report` hears how many more frames are done."""
    encoder, flaws, reported = Encoder(job.format), dict[str, Flaw](), 0

    def write(pixels: NDArray[np.uint8], changed: list[Rect], frames: int) -> None:
        nonlocal reported
        encoder.write(pixels, changed, frames)
        if len(encoder.packets) - reported >= 15 or len(encoder.packets) == job.shot.frames:
            report(len(encoder.packets) - reported)
            reported = len(encoder.packets)

    def inspect(frame: int, scene: LessonScene) -> None:
        for message, _ in layout.flaws(scene.actors.values()):
            flaws.setdefault(message, Flaw(frame, message))

    with manim_set_to(job.format), finder.blaming(*job.own_files):
        captions = [(frames, _caption(job, lines)) for frames, lines in job.captions]
        scene = finder.scene_class(job.shot.opening.view.spec)
        scene(job.shot, job.theme, inspect, renderer=Renderer(write, captions)).render()
    segment = Segment(encoder.packets, encoder.keyframes, list(flaws.values()))
    if not job.own_files:
        cache.put(job.key, segment.pack())
    return segment


def _caption(job: Job, lines: tuple[str, ...]) -> list[VMobject]:
    actors = [Actor(mark) for mark in caption(Pen(job.theme), lines)]
    for actor in actors:
        actor.strike(Pose.of(actor.mark, job.theme.palette))
    return [*actors]
