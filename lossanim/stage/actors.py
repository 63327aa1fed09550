"""Marks as Manim mobjects, and the animations that turn one picture into the next."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from manim import Animation, CapStyleType, LineJointType, Mobject, VMobject, config, rate_functions

from lossanim.metrics import Floats
from lossanim.stage.marks import HEIGHT, WIDTH, Mark
from lossanim.theme import rgb

_RISE = 14  # pixels that text travels as it fades in
_CLEARED = 0.4  # the part of a step by which what leaves has gone
_SETTLED = 0.58  # and by which what moves is nearly there


@dataclass(frozen=True, eq=False)
class Pose:
    """A mark as numbers that can be blended."""

    points: Floats
    style: Floats  # the fill's RGBA, the stroke's RGBA, the stroke's width

    @classmethod
    def of(cls, mark: Mark, palette: Mapping[str, str]) -> "Pose":
        fill, edge = (
            rgb(palette.get(role, role)) for role in (mark.color, mark.edge or mark.color)
        )
        return cls(mark.points, np.array([*fill, mark.fill, *edge, 1, mark.stroke]))

    @property
    def faded(self) -> "Pose":
        return Pose(self.points, self.style * (1, 1, 1, 0, 1, 1, 1, 0, 1))

    def toward(self, other: "Pose", part: float) -> "Pose":
        if part in (0, 1):
            return other if part else self
        points = self.points
        if other.points is not points:  # a fade or a change of colour keeps its outline
            points = points + (other.points - points) * part
        return Pose(points, self.style + (other.style - self.style) * part)

    def traced(self, part: float) -> "Pose":
        """The first `part` of an outline of straight pieces."""
        whole, fraction = divmod(part * len(self.points) / 4, 1)
        points = self.points[: 4 * int(whole) + 4].copy()
        if part < 1:
            points[-4:] = points[-4] + (points[-4:] - points[-4]) * fraction
        return Pose(points, self.style) if part else self.faded


class Actor(VMobject):
    """The mobject that shows one mark."""

    def __init__(self, mark: Mark) -> None:
        super().__init__(joint_type=LineJointType.ROUND, cap_style=CapStyleType.BUTT)
        self.mark = mark
        self.pose = Pose(np.zeros((0, 2)), np.zeros(9))

    def strike(self, pose: Pose) -> None:
        if pose is self.pose:
            return
        unit = config.frame_width / WIDTH
        if pose.points is not self.pose.points:
            self.points = np.zeros((len(pose.points), 3))
            self.points[:, 0] = (pose.points[:, 0] - WIDTH / 2) * unit
            self.points[:, 1] = (HEIGHT / 2 - pose.points[:, 1]) * unit
        self.pose = pose
        self.fill_rgbas, self.stroke_rgbas = pose.style[None, :4], pose.style[None, 4:8]
        self.stroke_width = float(pose.style[8]) * unit * 100


class Drive(Animation):
    """Calls `show` with the progress of every frame, from its first movement to exactly 1.

    Unlike Manim's own animations it copies no mobject, which is most of what they cost.
    """

    def __init__(self, mobject: Mobject, show: Callable[[float], Any], frames: int) -> None:
        # Half a frame short, so that Manim's rounding up gives exactly `frames`.
        super().__init__(mobject, run_time=max(frames - 0.5, 1) / config.frame_rate)
        self._show, self._frames = show, frames
        self._per_alpha = self.run_time * config.frame_rate

    def begin(self) -> None:
        pass

    def update_mobjects(self, dt: float) -> None:
        pass

    def interpolate(self, alpha: float) -> None:
        self._show(min((round(alpha * self._per_alpha) + 1) / self._frames, 1))


Motion = Callable[[float], Pose]


def motions(
    before: Mapping[str, Mark],
    after: Mapping[str, Mark],
    palette: Mapping[str, str],
    stress: tuple[str, ...] = (),
) -> Iterator[tuple[str, bool, Motion]]:
    """For each mark that changes: its key, whether it is leaving, and its pose over the step.

    What leaves goes first, and what fades in waits for it, and for what moves.
    """
    kept = {key for key in after if key in before and _can_become(before[key], after[key])}
    moving = {key for key in kept if not np.allclose(before[key].points, after[key].points)}
    wait = _SETTLED if moving else _CLEARED if before.keys() - kept else 0.0
    delays = (mark.delay for key, mark in after.items() if key in moving or key not in kept)
    length = 1 - max(delays, default=0)

    for key, mark in before.items():
        if key not in kept:
            start = Pose.of(mark, palette)
            yield key, True, _blend(start, start.faded, 0, _CLEARED, rate_functions.linear)
    for key, mark in after.items():
        end, begins = Pose.of(mark, palette), mark.delay
        late = wait + begins * (1 - wait)
        if key in kept:
            start = Pose.of(before[key], palette)
            if key in moving:
                yield key, False, _blend(start, end, begins, begins + length)
            elif mark.origin in stress:
                yield key, False, _pulse(start, end)
            elif not np.array_equal(start.style, end.style):
                yield key, False, _blend(replace(start, points=end.points), end, 0, 0.7)
        elif isinstance(mark.entrance, Mark) and mark.entrance.points.shape == mark.points.shape:
            yield key, False, _grow(Pose.of(mark.entrance, palette), end, begins, begins + length)
        elif mark.entrance == "trace":
            yield key, False, _trace(end, min(late, _CLEARED + begins), 1)
        else:
            start = (end if mark.text is None else Pose.of(mark.moved(0, _RISE), palette)).faded
            ease = rate_functions.ease_out_cubic
            yield key, False, _blend(start, end, late, min(late + length, 1), ease)


def _can_become(old: Mark, new: Mark) -> bool:
    return old.text == new.text and old.points.shape == new.points.shape


def _part(progress: float, begins: float, ends: float) -> float:
    if progress >= min(ends, 1):
        return 1.0
    return max(progress - begins, 0.0) / (ends - begins)


def _blend(
    start: Pose,
    end: Pose,
    begins: float,
    ends: float,
    ease: Callable[[float], float] = rate_functions.ease_in_out_cubic,
) -> Motion:
    return lambda progress: start.toward(end, ease(_part(progress, begins, ends)))


def _grow(start: Pose, end: Pose, begins: float, ends: float) -> Motion:
    appear = _blend(start.faded, start, begins, begins + 0.05, rate_functions.linear)
    move = _blend(start, end, begins, ends)
    return lambda progress: (appear if progress < min(begins + 0.05, 1) else move)(progress)


def _trace(end: Pose, begins: float, ends: float) -> Motion:
    return lambda progress: end.traced(rate_functions.smoothstep(_part(progress, begins, ends)))


def _pulse(start: Pose, end: Pose) -> Motion:
    center = (end.points.min(axis=0) + end.points.max(axis=0)) / 2

    def pose(progress: float) -> Pose:
        swell = 0.14 * np.sin(np.pi * progress) ** 2
        points = end.points + (end.points - center) * swell
        return Pose(points, start.toward(end, progress).style)

    return pose
