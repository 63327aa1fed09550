"""Playing real scenes without pixels, and reading back what is on screen."""

from dataclasses import dataclass, replace

import numpy as np
from manim import config

from lossanim import narration
from lossanim.cache import Cache
from lossanim.catalog import SCENES
from lossanim.script import lesson
from lossanim.shots import plan
from lossanim.speech.voice import Voice
from lossanim.stage import layout
from lossanim.stage.finder import scene_class
from lossanim.video.job import Format
from lossanim.video.renderer import Renderer, manim_set_to

FPS = 10


@dataclass(frozen=True)
class Screen:
    """The scene's mobjects at one moment. Lengths are in pixels of the 1080p frame."""

    scene: str
    told: tuple
    texts: dict
    points: dict
    flaws: list

    def size(self, key):
        return np.ptp(self.points[key], axis=0)

    def area(self, key):
        return float(np.prod(self.size(key)))


class Blind(Renderer):
    def _emit(self, scene, frames):
        pass


def shots_of(name, table, fps=FPS):
    script = lesson.load(lesson.find(name), table, SCENES)
    spoken = narration.speak(script, Voice("none", Cache.default()), fps)
    return script, plan(script, spoken.timing)


def screen_of(scene, told=()):
    actors = {key: actor for key, actor in scene.actors.items() if actor in scene.mobjects}
    return Screen(
        scene.name,
        told,
        {key: actor.mark.text for key, actor in actors.items() if actor.mark.text},
        {key: actor.points[:, :2] * 1920 / config.frame_width for key, actor in actors.items()},
        [message for message, _ in layout.flaws(actors.values())],
    )


def play(shot, scene=None):
    """The screen at each of a shot's resting moments. Every step is played in one frame."""
    steps = tuple(replace(step, frame=n, frames=1) for n, step in enumerate(shot.steps))
    screens = []

    def rest(frame, playing):
        told = tuple(beat for step in steps[: frame + 1] for beat in step.beats)
        screens.append(screen_of(playing, shot.opening.told + told))

    with manim_set_to(Format(160, 90, FPS)):
        scene = scene or scene_class(shot.opening.view.spec)
        scene(replace(shot, steps=steps, previous=None), None, rest, renderer=Blind(None)).render()
    return screens
