"""One column for each told row, with its error standing on a baseline."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from lossanim.data.facts import Stage
from lossanim.data.figure import Figure
from lossanim.data.rows import Row, sample
from lossanim.metrics import Floats
from lossanim.stage.icons import icon
from lossanim.stage.marks import LEFT, RIGHT, SMALLEST_TEXT, Box, Mark, Picture
from lossanim.stage.pen import BOLD
from lossanim.stage.scene import Now

_NAMES_Y = 868
_REST_SLOTS = 1.4


def scale_for(room: float, extent: float) -> float:
    """Pixels per unit, for `extent` units to fill `room` pixels."""
    return room / extent if extent else 1.0


def tone(row: Row) -> str:
    return "high" if row.too_high else "low" if row.too_low else "muted"


def tones(now: Now) -> tuple[str, str]:
    """The colours of positive and of negative errors."""
    return ("high", "low") if now.facts.high_is_positive else ("low", "high")


def title(name: str, now: Now) -> str:
    """A row's name for a label. The author's own labels keep their case."""
    return name if now.facts.has_labels else name[:1].upper() + name[1:]


def stage_name(stage: Stage, number: int, training: bool) -> str:
    """A prediction column's heading, without the word that every one of them has."""
    name = re.sub(r"(?i)^(y[ _]?)?(pred(ict(ed|ions?))?|errors?)(\b|_)[ _:-]*", "", stage.name)
    fallback = ("Start" if number == 1 else "Later") if training else stage.name
    name = name.replace("_", " ") or fallback
    return name[:1].upper() + name[1:]


@dataclass(frozen=True)
class Columns:
    now: Now
    baseline: float = 0
    scale: float = 1  # pixels per unit of error
    left: float = LEFT
    right: float = RIGHT

    def fitted(
        self, errors: list[float], top: float, bottom: float, wide: bool = True
    ) -> "Columns":
        """With room for these errors between `top` and `bottom`; if `wide`, for their squares."""
        up, down = max(0, *errors), -min(0, *errors)
        scale = scale_for(bottom - top, up + down)
        if wide:
            scale = min(scale, scale_for(self.pitch - 40, max(up, down)))
        return replace(self, scale=scale, baseline=(top + bottom + (up - down) * scale) / 2)

    def errors(self, told: str | None = None) -> list[float]:
        """The errors to make room for. One that would dwarf the others waits for its beat."""
        facts = self.now.facts
        *others, last = facts.rows
        waits = facts.overwhelmed and told and not self.now.at(f"{told}.{last.number}")
        values = [row.error.value for row in (others if waits else facts.rows)]
        return values + (facts.rest.errors.tolist() if facts.rest else [])

    @property
    def pitch(self) -> float:
        return min((self.right - self.left) / self._slots, 560)

    def x(self, row: Row) -> float:
        return self._start + (row.number - 0.5) * self.pitch

    def y(self, error: float) -> float:
        return self.baseline - error * self.scale

    @property
    def rest(self) -> Box:
        """The slot of the rows that are not told, along the baseline."""
        left = self._start + len(self.now.facts.rows) * self.pitch
        return Box(left + 56, self.baseline, left + _REST_SLOTS * self.pitch, self.baseline)

    def axis(self) -> Mark:
        return self.now.pen.line("axis", [(self.left, self.baseline), (self.right, self.baseline)])

    def bar(self, row: Row, width: float = 36) -> Mark:
        x, pen = self.x(row), self.now.pen
        box = Box(x - width / 2, self.baseline, x + width / 2, self.y(row.error.value))
        flat = pen.rect("", box._replace(bottom=self.baseline), tone(row))
        return pen.rect(f"gap.{row.number}", box, tone(row)).grown_from(flat)

    def square(self, row: Row, upright: bool = False) -> Box:
        x, half = self.x(row), row.size.value * self.scale / 2
        ends = self.baseline, self.y(row.size.value if upright else row.error.value)
        return Box(x - half, min(ends), x + half, max(ends))

    def error_label(self, row: Row, y: float, size: float = 36) -> Mark:
        key, room = f"error.{row.number}", self.pitch - 16
        return self.now.pen.text(
            key, row.error, self.x(row), y, size, tone(row), weight=BOLD, room=room
        )

    def standing(self) -> Picture:
        """Every error as a labelled bar on the baseline."""
        columns = self.fitted(self.errors(), 230, 770)
        yield columns.axis(), columns.names(), columns.rest_bars()
        for row in self.now.facts.rows:
            yield columns.bar(row)
            yield columns.error_label(row, columns.baseline + (40 if row.error >= 0 else -40))

    def rest_bars(self, upright: bool = False) -> Picture:
        """The other errors side by side, from the highest to the lowest."""
        if (rest := self.now.facts.rest) is not None:
            errors = rest.errors[::-1]
            pitch = self.rest.width / max(len(errors), 8)
            xs = self.rest.x + (np.arange(len(errors)) - (len(errors) - 1) / 2) * pitch
            halves, heights = np.full(len(xs), 0.33 * pitch), np.abs(errors) if upright else errors
            yield from self._rest_shapes(errors, xs, halves, heights, 1, 0)

    def rest_squares(self, upright: bool) -> Iterator[Mark]:
        """The other squares, one inside the next."""
        if (rest := self.now.facts.rest) is not None:
            errors = sample(rest.errors, 14)
            halves, heights = np.abs(errors) * self.scale / 2, np.abs(errors) if upright else errors
            xs = np.full(len(errors), self.rest.x)
            for mark in self._rest_shapes(errors, xs, halves, heights, 0.1, 2):
                yield replace(mark, color="loss") if upright else mark

    def rest_total(self, total: Figure, top: float, size: float) -> Iterator[Mark]:
        """Above the other squares: it is their sum, and not the area of any one."""
        pen, slot = self.now.pen, self.rest
        yield pen.text(
            "rest.rss", total, slot.x, top - 68, size, "loss", weight=BOLD, room=slot.width
        )
        yield pen.text("rest.words", "added up", slot.x, top - 26, 28, "muted")

    def names(
        self, focus: set[int] | None = None, stagger: float = 0, y: float = _NAMES_Y
    ) -> Picture:
        pen, facts = self.now.pen, self.now.facts
        longest = title(max((row.name for row in facts.rows), key=len), self.now)
        for row in facts.rows:
            color = "muted" if focus is not None and row.number not in focus else "text"
            x, delay = self.x(row), stagger * (row.number - 1)
            words = title(row.name, self.now)
            if not facts.has_labels and pen.width(longest, SMALLEST_TEXT) > self.pitch - 84:
                words = f"#{row.index + 1:,}"
            name = pen.text(
                f"name.{row.number}", words, x + 33, y + 2, 30, color, room=self.pitch - 84
            )
            yield name.after(delay)
            yield icon(
                pen, f"icon.{row.number}", facts.item, name.box.left - 41, y, 50, color
            ).after(delay)
        if facts.rest is not None:
            yield pen.text(
                "name.rest", f"{facts.rest.n.label} others", self.rest.x, y + 2, 30, "muted"
            )

    def _rest_shapes(
        self,
        errors: Floats,
        xs: Floats,
        halves: Floats,
        heights: Floats,
        fill: float,
        stroke: float,
    ) -> list[Mark]:
        tops, base = self.baseline - heights * self.scale, np.full(len(xs), self.baseline)
        corners = [
            (xs - halves, base),
            (xs + halves, base),
            (xs + halves, tops),
            (xs - halves, tops),
        ]
        boxes = np.transpose(corners, (2, 0, 1))
        return [
            self.now.pen.polygons(f"rest.{color}", boxes[side], color, fill, stroke)
            for color, side in zip(tones(self.now), (errors >= 0, errors < 0), strict=True)
            if side.any()
        ]

    @property
    def _slots(self) -> float:
        return len(self.now.facts.rows) + _REST_SLOTS * (self.now.facts.rest is not None)

    @property
    def _start(self) -> float:
        return (self.left + self.right - self._slots * self.pitch) / 2
