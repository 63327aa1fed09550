"""The sizes of the errors laid end to end, and shared out equally: the MAE."""

import numpy as np

from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.chain import bracket, laid, links
from lossanim.stage.columns import Columns, scale_for
from lossanim.stage.formula import formula
from lossanim.stage.marks import LEFT, MIDDLE, RIGHT
from lossanim.stage.pen import BOLD

MOST_CUTS = 150


class Absolute(LessonScene):
    name = "absolute"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen, facts = now.pen, now.facts
        if not now.at("sizes"):
            yield formula(now, "error"), Columns(now).standing()
            return
        yield formula(now, "mae")
        scale = scale_for(RIGHT - LEFT, facts.size_sum.value)
        lane = Box(LEFT, 330, LEFT + facts.size_sum.value * scale, 460)
        yield laid(pen, "gap", links(now), lane, scale, signed=False).values()
        if now.at("size_sum"):
            yield bracket(pen, "total", lane.left, lane.right, lane.top - 30, "absolute", tip=14)
            yield pen.text("size_sum", facts.size_sum, MIDDLE, 240, 64, "absolute", weight=BOLD)
        if not now.at("divide"):
            return

        whole, count = lane.moved(0, 200), int(facts.n.value)
        shared = pen.rect("shared", whole, "absolute").grown_from(pen.rect("", lane, "absolute"))
        yield shared.dimmed(now.at("mae"))
        part = whole._replace(right=whole.left + whole.width / count)
        if now.at("mae"):
            yield pen.rect("part", part, "absolute")
            yield bracket(pen, "part.span", part.left, part.right, part.bottom + 30, "absolute")
            words = f"MAE {facts.mae.equation}"
            yield pen.text(
                "mae", words, LEFT, 780, 80, "absolute", "left", BOLD, origin=facts.mae.origin
            )
            working = f"{facts.size_sum.label} ÷ {facts.n.label}"
            yield pen.text("working", working, LEFT + 4, 862, 38, "muted", "left")
        if 1 < count <= MOST_CUTS:
            cuts = [
                (x, whole.top - 2, x, whole.bottom + 2)
                for x in whole.left + part.width * np.arange(1, count)
            ]
            yield pen.segments("cuts", cuts, "background", 6 if count < 30 else 2, 2).after(0.5)
