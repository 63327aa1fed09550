"""Axes, and a table's points with their gaps to a line."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lossanim.data.facts import Facts
from lossanim.data.figure import Figure
from lossanim.data.numerals import Precision
from lossanim.metrics import Floats
from lossanim.stage.marks import Box, Mark, Picture
from lossanim.stage.pen import Pen

MOST_POINTS = 150
Range = tuple[float, float]


def padded(*columns: ArrayLike, margin: float = 0.08) -> Range:
    """A range that holds all the values, with some air."""
    low, high = min(np.min(c) for c in columns), max(np.max(c) for c in columns)
    air = (high - low) * margin or abs(high) * margin or 1
    return float(low - air), float(high + air)


@lru_cache(8)
def plotted(facts: Facts) -> NDArray[np.intp]:
    """The rows that are drawn: all, or the told ones and an even choice of the others."""
    count = len(facts.errors)
    even = np.linspace(0, count - 1, min(count, MOST_POINTS)).round().astype(np.intp)
    return np.union1d(even, [row.index for row in facts.rows])


@dataclass(frozen=True)
class Plot:
    pen: Pen
    key: str
    box: Box
    across: Range
    up: Range

    def at(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Values as places in the frame, with (x, y) on the last axis."""
        box, (x0, x1), (y0, y1) = self.box, self.across, self.up
        right = box.left + (np.asarray(x) - x0) / (x1 - x0) * box.width
        down = box.bottom - (np.asarray(y) - y0) / (y1 - y0) * box.height
        return np.stack(np.broadcast_arrays(right, down), axis=-1)

    def axes(self, x_words: str = "", y_words: str = "", ticks: bool = True) -> Picture:
        pen, key, box = self.pen, self.key, self.box
        yield pen.line(f"{key}.axes", [box[:2], (box.left, box.bottom), box[2:]])
        if x_words:
            y = box.bottom + (76 if ticks else 36)
            yield pen.text(f"{key}.x", x_words, box.x, y, 30, "muted", room=box.width)
        if y_words:
            x, room = box.left + 18, box.width / 2
            yield pen.text(f"{key}.y", y_words, x, box.top + 6, 30, "muted", "left", room=room)
        if not ticks:
            return
        across = _ticks(self.across)
        stride = 1 + any(pen.width(text, 28) > box.width / len(across) - 20 for _, text in across)
        for value, text in across[::stride]:
            x = self.at(value, 0)[0]
            yield pen.text(f"{key}.x.{text}", text, x, box.bottom + 32, 28, "muted")
        for value, text in _ticks(self.up):
            y = self.at(0, value)[1]
            if pen.width(text, 28) < box.left - 40:
                yield pen.text(f"{key}.y.{text}", text, box.left - 16, y, 28, "muted", "right")
            yield pen.line(f"{key}.grid.{text}", [(box.left, y), (box.right, y)], "panel", 2, -1)

    def points(self, x: Floats, y: Floats, largest: float = 11) -> Mark:
        radius = largest if len(x) <= 30 else largest / 2
        return self.pen.dots(f"{self.key}.points", self.at(x, y), radius, "actual")

    def gaps(self, name: str, x: Floats, y: Floats, line: Floats, color: str) -> Mark:
        """Straight up or down from each point to the line."""
        width, key = 6 if len(x) <= 30 else 2.5, f"{self.key}.{name}"
        ends = np.stack([self.at(x, y), self.at(x, line)], axis=1)
        seeds = self.pen.segments(key, ends[:, [0, 0]], color, width, 1)
        return self.pen.segments(key, ends, color, width, 1).grown_from(seeds)


@lru_cache(16)
def _ticks(span: Range) -> list[tuple[float, str]]:
    """Three to six round values."""
    low, high = span
    power = 10 ** math.floor(math.log10((high - low) / 5))
    step = next(power * each for each in (1, 2, 5, 10) if (high - low) / (power * each) < 6)
    values = [count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1)]
    labels = [Figure(value, precision=Precision(exact=13)).label for value in values]
    years = low > 1800 and high < 2200
    return [
        (v, text.replace(",", "") if years else text)
        for v, text in zip(values, labels, strict=True)
    ]
