"""Making marks: text, formulas and plain shapes."""

from collections.abc import Mapping
from functools import cache
from typing import Literal

import numpy as np
import svgelements
from manim import Mobject, config
from numpy.typing import ArrayLike

from lossanim.data.figure import Figure
from lossanim.metrics import Floats
from lossanim.stage.marks import HEIGHT, SMALLEST_TEXT, WIDTH, Box, Mark
from lossanim.stage.typeset import curves, typesetter
from lossanim.theme import Theme

Align = Literal["left", "center", "right"]
BOLD = 650
_SHARE = {"left": 0.0, "center": 0.5, "right": 1.0}
_HALF_CAP = 0.364  # ems from the baseline to the middle of a capital
_THIRDS = np.linspace(0, 1, 4)[:, None]
_LONGEST_LABEL = 120


class Pen:
    """Text is placed by the middle of its capitals, so that labels on one line share a baseline."""

    def __init__(self, theme: Theme) -> None:
        self._type = typesetter(theme.font)

    def text(
        self,
        key: str,
        content: str | Figure,
        x: float,
        y: float,
        size: float = 32,
        color: str = "text",
        align: Align = "center",
        weight: int = 500,
        room: float = WIDTH,
        origin: str = "",
    ) -> Mark:
        """One line. To fit `room` it shrinks, and then words (never figures) are cut short."""
        if isinstance(content, Figure):
            fits = self.width(content, SMALLEST_TEXT, weight) <= room
            origin = content.origin or "figure"
            content = content.label if fits else content.compact
        text = " ".join(content.split())
        if not origin and self.width(text[: _LONGEST_LABEL + 1], SMALLEST_TEXT, weight) > room:
            text = text[:_LONGEST_LABEL]
            while len(text) > 1 and self.width(text + "…", SMALLEST_TEXT, weight) > room:
                text = text[: len(text) * 15 // 16].rstrip()
            text += "…"
        setting = self._type.text(text, weight)
        size = max(min(size, room / (setting.width or 1)), min(size, SMALLEST_TEXT))
        corner = np.array([x - _SHARE[align] * setting.width * size, y + _HALF_CAP * size])
        points = setting.terms.get(0, np.zeros((4, 2))) * size + corner
        return Mark(key, points, color, layer=3, text=text, size=size, origin=origin)

    def width(self, content: str | Figure, size: float, weight: int = 500) -> float:
        text = content.label if isinstance(content, Figure) else content
        return self._type.text(text, weight).width * size

    def paragraph(
        self, key: str, text: str, box: Box, size: float, color: str = "text", weight: int = 500
    ) -> Mark:
        """Wrapped text from the top left of `box`, in the largest size up to `size` that fits."""
        while True:
            setting = self._type.text(text, weight, round(box.width / size, 2))
            points = setting.terms.get(0, np.zeros((4, 2))) * size
            points = points + np.array([box.left, box.top + 2 * _HALF_CAP * size])
            if size <= SMALLEST_TEXT or points[:, 1].max() <= box.bottom:
                return Mark(key, points, color, layer=3, text=text, size=size)
            size = max(size * 0.92, SMALLEST_TEXT)

    def formula(
        self,
        key: str,
        source: str,
        terms: Mapping[str, str | None],
        x: float,
        y: float,
        size: float = 48,
        align: Align = "center",
    ) -> list[Mark]:
        """Typst math. Each `term(...)` in it is a mark in its own colour, or hidden for None."""
        setting = self._type.formula(source, tuple(terms))
        corner = np.array([x - _SHARE[align] * setting.width * size, y + _HALF_CAP * size])
        named = [("rest", "text"), *terms.items()]
        return [
            Mark(f"{key}~{name}", points * size + corner, color, layer=3, text="", size=size)
            for term, points in setting.terms.items()
            for name, color in [named[term]]
            if color is not None
        ]

    @staticmethod
    def rect(key: str, box: Box, color: str, fill: float = 1, stroke: float = 2) -> Mark:
        left, right = sorted((box.left, box.right))
        top, bottom = sorted((box.top, box.bottom))
        corners = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]
        return Mark(key, _through(corners), color, fill, stroke)

    @staticmethod
    def panel(key: str, box: Box, color: str = "panel", radius: float = 20) -> Mark:
        outline = svgelements.Rect(box.left, box.top, box.width, box.height, radius, radius)
        return Mark(key, _outline(outline.d()), color, layer=-1)

    @staticmethod
    def line(
        key: str, points: ArrayLike, color: str = "line", width: float = 3, layer: int = 0
    ) -> Mark:
        return Mark(key, _through(points), color, fill=0, stroke=width, layer=layer)

    @staticmethod
    def segments(
        key: str, pairs: ArrayLike, color: str = "line", width: float = 2, layer: int = 0
    ) -> Mark:
        """Separate straight strokes, each from one point to another, as one mark."""
        ends = np.asarray(pairs, dtype=float).reshape(-1, 2, 1, 2)
        points = (ends[:, 0] + (ends[:, 1] - ends[:, 0]) * _THIRDS).reshape(-1, 2)
        return Mark(key, points, color, fill=0, stroke=width, layer=layer)

    @classmethod
    def dashed(
        cls, key: str, points: ArrayLike, color: str = "line", width: float = 2, layer: int = 0
    ) -> Mark:
        path = np.asarray(points, dtype=float)
        along = np.concatenate([[0], np.hypot(*np.diff(path, axis=0).T).cumsum()])
        cuts = np.linspace(0, along[-1], 2 * max(round(along[-1] / 20), 1))
        ends = np.column_stack([np.interp(cuts, along, axis) for axis in path.T])
        return cls.segments(key, ends, color, width, layer)

    @staticmethod
    def polygons(
        key: str, corners: ArrayLike, color: str, fill: float = 1, stroke: float = 0, layer: int = 1
    ) -> Mark:
        """Closed shapes with equally many corners, as one mark."""
        each = np.asarray(corners, dtype=float)
        start, end = each[..., None, :], np.roll(each, -1, axis=-2)[..., None, :]
        points = (start + (end - start) * _THIRDS).reshape(-1, 2)
        return Mark(key, points, color, fill, stroke, layer=layer)

    @staticmethod
    def dots(key: str, centers: ArrayLike, radius: float, color: str) -> Mark:
        points = np.asarray(centers, dtype=float).reshape(-1, 1, 2) + _CIRCLE * radius
        return Mark(key, points.reshape(-1, 2), color, layer=2)

    @staticmethod
    def svg(key: str, path: str, x: float, y: float, size: float, color: str) -> Mark:
        """SVG path data drawn in a square from -50 to 50, placed `size` wide around (x, y)."""
        return Mark(key, _outline(path) * size / 100 + np.array([x, y]), color, layer=2)

    @staticmethod
    def manim(key: str, mobject: Mobject, color: str, fill: float = 0.3, stroke: float = 3) -> Mark:
        """The outlines of any vector mobject, where Manim would put them."""
        points = np.concatenate([part.points for part in mobject.family_members_with_points()])
        scale = WIDTH / config.frame_width
        return Mark(
            key, points[:, :2] * (scale, -scale) + (WIDTH / 2, HEIGHT / 2), color, fill, stroke
        )


def _through(points: ArrayLike) -> Floats:
    path = np.asarray(points, dtype=float)[:, None]
    return np.reshape(path[:-1] + (path[1:] - path[:-1]) * _THIRDS, (-1, 2))


@cache
def _outline(path: str) -> Floats:
    return curves(svgelements.Path(path))


_K = 0.5523
_CIRCLE = _outline(
    f"M 1 0 C 1 {_K} {_K} 1 0 1 C {-_K} 1 -1 {_K} -1 0 "
    f"C -1 {-_K} {-_K} -1 0 -1 C {_K} -1 1 {-_K} 1 0"
)
