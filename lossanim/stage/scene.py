"""The base of every scene."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, ClassVar

from manim import Camera, ManimColor, Mobject, Scene, config, rate_functions, tempconfig

from lossanim.catalog import SCENES, Beat, SceneSpec
from lossanim.data.facts import Facts
from lossanim.script.model import View
from lossanim.shots import Shot, Step, Still
from lossanim.stage.actors import Actor, Drive, Motion, Pose, motions
from lossanim.stage.finder import scene_class
from lossanim.stage.frame import heading, logo
from lossanim.stage.marks import Mark, Picture, flatten
from lossanim.stage.pen import Pen
from lossanim.theme import Theme


@dataclass(frozen=True)
class Now:
    """A moment in a scene: all that its picture may depend on."""

    facts: Facts
    view: View
    pen: Pen
    told: tuple[str, ...]
    running: tuple[str, ...] = ()  # live beats that are under way
    part: float = 1.0

    def at(self, *beats: str) -> bool:
        """Has any of these beats been reached?"""
        return any(beat in self.told for beat in beats)

    def progress(self, beat: str, eased: bool = True) -> float:
        """0 before a beat and 1 after it; in between while a live one runs."""
        if beat not in self.running:
            return float(beat in self.told)
        return float(rate_functions.smoothstep(self.part)) if eased else self.part

    @property
    def latest(self) -> str:
        return self.told[-1] if self.told else ""


class LessonScene(Scene):
    """A scene says what is on screen at each moment, in `picture`. This class animates it.

    On every beat, marks move to the marks of the same key in the new picture, and the others
    fade out or come in. A scene opens on the last picture of the one before it, so the same
    happens between scenes.
    """

    name: ClassVar[str]
    beats: ClassVar[tuple[str | Beat, ...]] = ()  # an author's own; the catalog has the others'
    has_heading: ClassVar[bool] = True

    @classmethod
    def picture(cls, now: Now) -> Picture:
        raise NotImplementedError

    @classmethod
    def spec(cls, file: str | None = None) -> SceneSpec:
        if file is None and cls.name in SCENES:
            return SCENES[cls.name]
        groups = tuple((Beat(beat) if isinstance(beat, str) else beat,) for beat in cls.beats)
        return SceneSpec(cls.name, groups, file=file)

    def __init__(
        self,
        shot: Shot | None = None,
        theme: Theme | None = None,
        on_rest: Callable[[int, "LessonScene"], None] | None = None,
        **kwargs: Any,
    ) -> None:
        """Plain `manim` gives no shot, and gets the scene as the bundled course has it."""
        super().__init__(**kwargs)
        if shot is None:
            from lossanim.stage.rehearsal import rehearsal

            shot = rehearsal(self.spec(), round(config.frame_rate))
        self.shot, self.theme, self.on_rest = shot, theme or Theme(), on_rest
        self.actors: dict[str, Actor] = {}
        self._pen, self._palette = Pen(self.theme), self.theme.palette

    def render(self, preview: bool = False) -> bool:
        # Manim's cache knows nothing of facts and themes, and would serve stale clips.
        with nullcontext() if config.disable_caching else tempconfig({"disable_caching": True}):
            return bool(super().render(preview))

    def construct(self) -> None:
        assert isinstance(self.camera, Camera), "lessons are drawn with Cairo"
        self.camera.background_color = ManimColor(self._palette["background"])
        shot, frame = self.shot, 0
        if shot.previous is not None:
            self.show(self.marks(shot.previous))
        still = shot.opening
        for step in shot.steps:
            self._hold(step.frame - frame)
            still = Still(still.view, still.facts, still.told + step.beats)
            frame = step.frame + self._change(still, step)
            if self.on_rest is not None:
                self.on_rest(step.frame + step.frames - 1, self)
        self._hold(shot.frames - frame)

    def marks(
        self, still: Still, running: tuple[str, ...] = (), part: float = 1
    ) -> dict[str, Mark]:
        own = still.view.spec == self.shot.opening.view.spec
        scene = type(self) if own else scene_class(still.view.spec)
        now = Now(still.facts, still.view, self._pen, still.told, running, part)
        frame = [
            heading(self._pen, still.view.heading) if scene.has_heading else (),
            logo(self.theme),
        ]
        return {mark.key: mark for mark in flatten([frame, scene.picture(now)])}

    def show(self, marks: Mapping[str, Mark]) -> None:
        """Put exactly these marks on screen."""
        for key in self.actors.keys() - marks.keys():
            self._dismiss(self.actors.pop(key))
        for key, actor in self._cast(marks).items():
            actor.strike(Pose.of(marks[key], self._palette))

    def _change(self, still: Still, step: Step) -> int:
        """Animate to the picture at `still`; the number of frames that took."""
        if step.live:
            driver = Mobject(z_index=-9)  # lowest, so that stock Manim redraws all above it
            self.play(
                Drive(driver, lambda p: self.show(self.marks(still, step.beats, p)), step.frames)
            )
            self.remove(driver)
            return step.frames
        before, after = {key: actor.mark for key, actor in self.actors.items()}, self.marks(still)
        changes = list(motions(before, after, self._palette, step.stress))
        leaving = {key: self.actors.pop(key) for key, leaves, _ in changes if leaves}
        self._cast(after)

        def drive(actor: Actor, motion: Motion) -> Drive:
            actor.strike(motion(0))
            return Drive(actor, lambda progress: actor.strike(motion(progress)), step.frames)

        if changes:
            self.play(*(drive((leaving if out else self.actors)[k], m) for k, out, m in changes))
        for actor in leaving.values():
            self._dismiss(actor)
        self.show(after)
        return step.frames if changes else 0

    def _cast(self, marks: Mapping[str, Mark]) -> dict[str, Actor]:
        """Give each mark its actor, stacked by layer and then in the order drawn."""
        new = {key: Actor(mark) for key, mark in marks.items() if key not in self.actors}
        self.actors |= new
        for place, (key, mark) in enumerate(marks.items()):
            self.actors[key].mark, self.actors[key].z_index = mark, mark.layer + place / 10_000
        if new:
            self.add(*new.values())
        return self.actors

    def _dismiss(self, actor: Actor) -> None:
        actor.clear_points()  # stock Manim goes on drawing it until the animation ends
        self.mobjects.remove(actor)

    def _hold(self, frames: int) -> None:
        if frames > 0:  # half a frame long, so that Manim's rounding down gives exactly `frames`
            self.wait((frames + 0.5) / config.frame_rate, frozen_frame=True)
