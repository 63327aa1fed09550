"""One prediction slides, and every metric follows it."""

from dataclasses import replace

from lossanim.data.what_if import WhatIf, what_if
from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.columns import Columns, scale_for
from lossanim.stage.formula import METRIC_COLORS, METRIC_NAMES
from lossanim.stage.marks import LEFT, RIGHT
from lossanim.stage.pen import BOLD

BOARD = Box(1260, 170, RIGHT, 900)
COLUMNS_RIGHT = 1210


class WhatIfScene(LessonScene):
    name = "what-if"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        change, pen = what_if(now.facts), now.pen
        progress = now.progress("slide")
        now = replace(now, facts=change.at(progress))
        # The view pulls back only as far as the moving error needs.
        columns = Columns(now, right=COLUMNS_RIGHT)
        calm = Columns(replace(now, facts=change.calm)).errors()
        columns = columns.fitted([*calm, *columns.errors()], 240, 760, wide=False)
        moving = now.facts.rows[change.row.number - 1]
        picked = now.at("pick") and not now.latest.startswith("factor")
        if now.at("pick"):
            box = columns.square(moving)
            box = box.moved(max(LEFT - box.left, 0) + min(COLUMNS_RIGHT - box.right, 0), 0)
            yield replace(pen.rect("its.square", box, "loss", 0.13, 0), layer=0)
        yield columns.axis(), columns.rest_bars()
        yield columns.names({moving.number} if picked else None)
        for row in now.facts.rows:
            dim = picked and row is not moving
            yield columns.bar(row, 44).dimmed(dim)
            yield columns.error_label(
                row, columns.baseline + (40 if row.error >= 0 else -40), 38
            ).dimmed(dim)
        yield _board(now, change)


def _board(now: Now, change: WhatIf) -> Picture:
    """Each bar is its metric over what that was at the start, so lengths compare."""
    pen, names = now.pen, now.view.metrics
    pitch = (BOARD.height + 18) / max(len(names), 3)
    left, room = BOARD.left + 30, BOARD.width - 60
    unit = scale_for(room, max(change.factors[name].value for name in names) if change.grows else 1)
    for place, name in enumerate(names):
        if not now.at(name, "board"):
            continue
        box = BOARD._replace(
            top=BOARD.top + place * pitch, bottom=BOARD.top + (place + 1) * pitch - 18
        )
        figure, color = getattr(now.facts, name), METRIC_COLORS[name]
        times = now.facts.ratio(figure, getattr(change.start, name)).value
        yield pen.panel(f"card.{place}", box)
        yield pen.text(
            f"{name}.words", METRIC_NAMES[name], left, box.y - 48, 34, "text", "left", BOLD
        )
        yield pen.text(
            f"{name}.value", figure, left + room, box.y - 32, 58, color, "right", BOLD, room - 176
        )
        yield pen.rect(
            f"{name}.bar", Box(left, box.y + 34, left + times * unit, box.y + 56), color, stroke=0
        )
        if now.at(f"factor.{name}"):
            factor = change.factors[name]
            words = f"{'↑' if change.grows else '↓'} {factor.compact}×"
            yield pen.text(
                f"factor.{name}",
                words,
                left,
                box.y - 4,
                32,
                color,
                "left",
                BOLD,
                150,
                factor.origin,
            )
            yield pen.line(
                f"{name}.was", [(left + unit, box.y + 28), (left + unit, box.y + 62)], "text", 4, 2
            )
