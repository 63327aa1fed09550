"""The total area is cut into n equal parts, and one part becomes the mean square."""

from dataclasses import replace

import numpy as np

from lossanim.data.rows import MOST_TOLD
from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.chain import bracket
from lossanim.stage.columns import scale_for
from lossanim.stage.formula import formula
from lossanim.stage.marks import LEFT, MIDDLE, RIGHT
from lossanim.stage.pen import BOLD
from lossanim.stage.pouring import pool_sides, pouring

SIDE = 290
MOST_CUTS = 150
SUMS_X = 760


class Mean(LessonScene):
    name = "mean"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        if not now.at("divide"):
            yield pouring(now)
            return
        pen, facts, taken = now.pen, now.facts, now.at("part")
        width, height = pool_sides(facts)
        scale = min(scale_for(RIGHT - LEFT, width), scale_for(SIDE, height))
        top = 256
        pool = Box(
            MIDDLE - width * scale / 2, top, MIDDLE + width * scale / 2, top + height * scale
        )
        yield bracket(pen, "whole", pool.left, pool.right, top - 26, "loss", tip=14).dimmed(taken)
        yield pen.text("whole.rss", facts.rss, MIDDLE, top - 66, 48, "loss", weight=BOLD).dimmed(
            taken
        )

        # The strips become the parts, so the same area is seen to be shared out again.
        count = int(facts.n.value)
        part = pool._replace(right=pool.left + pool.width / count)
        if count <= MOST_TOLD:
            for place in range(count):
                each = (
                    pen.rect(f"gap.{place + 1}", part, "loss").parted().moved(place * part.width, 0)
                )
                yield replace(each, edge=None, stroke=2).dimmed() if taken else each
        else:
            yield pen.rect("gap.rest", pool, "loss").dimmed(taken)
            if count <= MOST_CUTS:
                cuts = pool.left + part.width * np.arange(1, count)
                lines = pen.segments(
                    "cuts", [(x, pool.top, x, pool.bottom) for x in cuts], "background", 3, 2
                )
                yield (replace(lines, color="line") if taken else lines).traced()
        if not taken:
            words = f"{facts.n.label} equal part{'s' * (count > 1)}"
            yield pen.text(
                "parts", words, MIDDLE, pool.bottom + 90, 64, weight=BOLD, origin=facts.n.origin
            )
            yield formula(now, "mean")
            return

        side = height * scale  # the size of a part, unless there are many
        square = Box(235, 600, 235 + side, 600 + side)
        first = pen.rect("first", part, "loss")
        yield first.parted() if count <= MOST_TOLD else first
        yield pen.rect("mean", square, "loss").grown_from(first)
        if count > MOST_TOLD and side:
            corners = [
                (part.left, part.bottom, square.left, square.top),
                (part.right, part.bottom, square.right, square.top),
            ]
            yield pen.segments("zoom", corners)
            yield pen.text("zoom.words", "one part, enlarged", square.x, square.y, 28, "background")
        elif side:
            yield pen.text(
                "mean.words", "average square", square.x, square.y, 32, "background", weight=BOLD
            )
        yield formula(now, "mse" if now.at("mse") else "mean", SUMS_X, 650, 52, "left")
        working = f"{facts.rss.label} ÷ {facts.n.label}"
        line = pen.text(
            "working", working, SUMS_X, 812, 44, "muted", "left", room=480, origin="working"
        )
        yield line
        if now.at("mse"):
            x = line.box.right + 24
            yield pen.text(
                "mse",
                facts.mse.equation,
                x,
                812,
                80,
                "loss",
                "left",
                BOLD,
                RIGHT - x,
                facts.mse.origin,
            )
