"""Each gap grows into a square on its own side. Then the signs vanish."""

import numpy as np

from lossanim.data.rows import Row
from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.columns import Columns, tone
from lossanim.stage.formula import formula
from lossanim.stage.marks import MIDDLE
from lossanim.stage.pen import BOLD


class Squares(LessonScene):
    name = "squares"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen, facts, upright = now.pen, now.facts, now.at("signs")
        weighing = now.at("weigh", "size_ratio", "square_ratio") and facts.uneven
        columns = Columns(now)
        errors = columns.errors(told="square")
        columns = (
            columns.fitted(np.abs(errors).tolist(), 390, 740)
            if upright
            else columns.fitted(errors, 250, 770)
        )
        compared = {facts.smallest.number, facts.largest.number} if weighing else None
        yield formula(now, "square" if now.told else "error")
        yield columns.axis()
        yield columns.names(compared)

        for row in facts.rows:
            squared = now.at(f"square.{row.number}")
            if facts.overwhelmed and row is facts.largest and not squared:
                continue
            dim = compared is not None and row.number not in compared
            up = upright or row.error >= 0
            yield columns.error_label(row, columns.baseline + (40 if up else -40)).dimmed(dim)
            if not squared:
                yield columns.bar(row)
                continue
            box, color = columns.square(row, upright), "loss" if upright else tone(row)
            y, room = box.top - 36 if up else box.bottom + 36, columns.pitch - 16
            yield pen.rect(f"gap.{row.number}", box, color).dimmed(dim)
            yield pen.text(
                f"square.{row.number}", row.square, box.x, y, 40, "loss", weight=BOLD, room=room
            ).dimmed(dim)

        if facts.rest is not None and now.at("rest"):
            top = columns.y(max(np.abs(facts.rest.errors) if upright else [0, *facts.rest.errors]))
            yield (mark.dimmed(weighing) for mark in columns.rest_squares(upright))
            yield (mark.dimmed(weighing) for mark in columns.rest_total(facts.rest.rss, top, 40))
        else:
            yield columns.rest_bars()
        if weighing and upright:
            yield _weighing(now, columns, facts.smallest, facts.largest)


def _weighing(now: Now, columns: Columns, small: Row, large: Row) -> Picture:
    """The large square, tiled with the small one."""
    pen, facts = now.pen, now.facts
    box, side = columns.square(large, upright=True), small.size.value * columns.scale
    cuts = np.arange(side, box.width - 1, side) if side > 8 else np.zeros(0)
    if len(cuts):
        lines = [Box(box.left + cut, box.top, box.left + cut, box.bottom) for cut in cuts]
        lines += [Box(box.left, box.bottom - cut, box.right, box.bottom - cut) for cut in cuts]
        yield pen.segments("tiles", lines, "background", 4 if side > 30 else 1, 2).traced()
    for name, words, color, side_of_middle in (
        ("size_ratio", "the miss", "text", -1),
        ("square_ratio", "the square", "loss", 1),
    ):
        if now.at(name, "square_ratio"):
            ratio = getattr(facts, name)
            label = pen.text(
                name,
                f"{ratio.label}× {words}",
                MIDDLE,
                236,
                56,
                color,
                weight=BOLD,
                room=800,
                origin=ratio.origin,
            )
            yield label.moved(side_of_middle * (label.box.width / 2 + 40), 0)
