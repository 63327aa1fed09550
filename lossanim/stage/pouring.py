"""The squares poured into one area."""

import math
from dataclasses import replace

from lossanim.data.facts import Facts
from lossanim.data.rows import MOST_TOLD
from lossanim.stage.chain import bracket
from lossanim.stage.columns import Columns, scale_for
from lossanim.stage.formula import formula
from lossanim.stage.marks import LEFT, MIDDLE, RIGHT, Box, Picture
from lossanim.stage.pen import BOLD
from lossanim.stage.scene import Now

_BASELINE, _POOL_TOP = 470, 530


def pool_sides(facts: Facts) -> tuple[float, float]:
    """A rectangle of the total area. For a short table it is a row of n mean squares."""
    aspect = min(facts.n.value, MOST_TOLD)
    height = math.sqrt(facts.rss.value / aspect)
    return aspect * height, height


def pouring(now: Now) -> Picture:
    pen, facts, poured = now.pen, now.facts, now.at("sum")
    width, height = pool_sides(facts)
    columns = Columns(now)
    scale = scale_for(min(220 if facts.rest else 250, columns.pitch - 40), facts.largest.size.value)
    if poured:
        scale = min(scale, scale_for(RIGHT - LEFT, width), scale_for(250, height))
    columns = replace(columns, scale=scale, baseline=_BASELINE)
    pool = Box(
        MIDDLE - width * scale / 2,
        _POOL_TOP,
        MIDDLE + width * scale / 2,
        _POOL_TOP + height * scale,
    )
    yield columns.axis()
    yield formula(now, "sum" if poured else "square")

    x = pool.left
    for row in facts.rows:
        square, key = columns.square(row, upright=True), f"gap.{row.number}"
        strip = pool._replace(left=x, right=(x := x + row.share.value / 100 * pool.width))
        dim = now.at("dominant") and row is not facts.largest
        shape = pen.rect(key, strip if poured else square, "loss")
        yield (shape.parted() if poured else shape).dimmed(dim).after(0.09 * row.number * poured)
        yield pen.text(
            f"square.{row.number}",
            row.square,
            square.x,
            square.top - 34,
            36,
            "loss",
            weight=BOLD,
            room=columns.pitch - 16,
        ).dimmed(dim)
        if poured:
            ghost = pen.rect(f"ghost.{row.number}", square, "line", 0, 2)
            yield replace(ghost, layer=0).grown_from(ghost)
        if now.at("dominant") and not dim:
            fits = strip.width > 200 and strip.height > 70
            y = strip.y if fits else pool.top - 30
            yield pen.text(
                "share",
                row.share,
                strip.x,
                y,
                56 if fits else 32,
                "background" if fits else "text",
                weight=BOLD,
            )

    if facts.rest is not None:
        outlines = columns.rest_squares(upright=True)
        top = columns.y(float(abs(facts.rest.errors).max()))
        yield columns.rest_total(facts.rest.rss, top, 36)
        yield (mark.dimmed(poured) for mark in outlines)
        if poured:
            source = pen.rect(
                "", Box(columns.rest.x - 9, top, columns.rest.x + 9, _BASELINE), "loss"
            )
            others = pen.rect("gap.rest", pool._replace(left=x), "loss").parted().grown_from(source)
            yield others.dimmed(now.at("dominant")).after(0.45)
    if not poured:
        yield columns.names(y=_BASELINE + 56)
    if now.at("rss"):
        yield bracket(pen, "total", pool.left, pool.right, pool.bottom + 30, "loss")
        yield pen.text("rss", facts.rss, MIDDLE, pool.bottom + 84, 64, "loss", weight=BOLD)
