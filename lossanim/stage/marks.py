"""The pieces of a picture. Positions are pixels of a 1920 x 1080 frame, from the top left."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from lossanim.metrics import Floats

WIDTH, HEIGHT = 1920, 1080
LEFT, RIGHT = 96, 1824
MIDDLE = WIDTH / 2
TOP, BOTTOM = 170, 900  # below the heading, above the captions
CAPTION_BAND = 0.85 * HEIGHT
SMALLEST_TEXT = 28


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def moved(self, right: float, down: float) -> "Box":
        return Box(self.left + right, self.top + down, self.right + right, self.bottom + down)

    def meets(self, other: "Box", margin: float = 0) -> bool:
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return min(across, down) > -margin


def cards(count: int, top: float = TOP) -> list[Box]:
    """Equal boxes side by side, from margin to margin."""
    pitch = (RIGHT - LEFT + 30) / count
    return [Box(LEFT + n * pitch, top, LEFT + (n + 1) * pitch - 30, BOTTOM) for n in range(count)]


@dataclass(frozen=True, eq=False)
class Mark:
    """One outline. From picture to picture, a mark turns into the mark with the same key."""

    key: str
    points: Floats  # cubic Bézier curves, four (x, y) points each
    color: str  # a role in the theme
    fill: float = 1.0  # opacity
    stroke: float = 0.0  # width
    edge: str | None = None  # the colour of the stroke, if it is another
    layer: int = 1  # guides 0, shapes 1, markers 2, text 3
    text: str | None = None
    size: float = 0.0  # of text
    origin: str = ""  # of the figure that it shows
    entrance: "Mark | Literal['fade', 'trace']" = "fade"
    delay: float = 0.0  # the part of a step that passes before it moves

    @cached_property
    def box(self) -> Box:
        anchors = np.concatenate([self.points[::4], self.points[3::4]])
        return Box(*anchors.min(axis=0).tolist(), *anchors.max(axis=0).tolist())

    def grown_from(self, start: "Mark") -> "Mark":
        """Enter by growing out of `start`."""
        return replace(self, entrance=start)

    def traced(self) -> "Mark":
        """Enter by being drawn from end to end."""
        return replace(self, entrance="trace")

    def after(self, delay: float) -> "Mark":
        return replace(self, delay=delay)

    def moved(self, right: float, down: float) -> "Mark":
        return replace(self, points=self.points + np.array([right, down]))

    def outlined(self, stroke: float) -> "Mark":
        return replace(self, fill=0, stroke=stroke)

    def parted(self) -> "Mark":
        """With a seam around it, to tell it from neighbours that it touches."""
        narrowest = min(self.box.width, self.box.height)
        return replace(self, edge="background", stroke=min(4, narrowest / 4))

    def dimmed(self, dim: bool = True) -> "Mark":
        """Step back from what is being discussed, and keep enough contrast."""
        if not dim:
            return self
        if self.text is not None or not self.stroke:
            return replace(self, color="muted")
        return replace(self, color="line", fill=self.fill * (1 if self.edge else 0.25))


Picture: TypeAlias = Iterable["Mark | Picture"]


def flatten(picture: Picture) -> Iterator[Mark]:
    for part in picture:
        if isinstance(part, Mark):
            yield part
        else:
            yield from flatten(part)
