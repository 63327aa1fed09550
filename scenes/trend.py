"""The loss of each prediction column in turn, while the mean square follows it."""

import math

from lossanim.stage import Box, LessonScene, Mark, Now, Picture
from lossanim.stage.chain import arrow
from lossanim.stage.columns import scale_for, stage_name
from lossanim.stage.formula import formula
from lossanim.stage.pen import BOLD

CHART = Box(800, 200, 1824, 810)
SQUARE_LEFT, SIDE = 130, 520


class Trend(LessonScene):
    name = "trend"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen, stages = now.pen, now.facts.stages
        shown = [number for number in range(1, len(stages) + 1) if now.at(f"loss.{number}")]
        worst = max(stage.mse.value for stage in stages)
        yield formula(now, "mse")

        current = shown[-1] if shown else 1
        for number in {*shown, current}:
            side = math.sqrt(stages[number - 1].mse.value * scale_for(SIDE**2, worst))
            box = Box(SQUARE_LEFT, CHART.bottom - side, SQUARE_LEFT + side, CHART.bottom)
            if number == current:
                yield pen.rect("mean", box, "loss")
            else:
                ghost = pen.rect(f"was.{number}", box, "line", 0, 2)
                yield ghost.grown_from(ghost)
        yield pen.text(
            "square.words", "Mean square", SQUARE_LEFT, CHART.bottom + 48, 30, "muted", "left"
        )
        if not now.at("chart"):
            return

        corners = [(CHART.left, CHART.top), (CHART.left, CHART.bottom), (CHART.right, CHART.bottom)]
        yield pen.line("axes", corners).traced()
        yield pen.text("y.words", "MSE", CHART.left - 18, CHART.top + 14, 30, "muted", "right")
        yield pen.text("y.zero", "0", CHART.left - 18, CHART.bottom, 30, "muted", "right")
        pitch, scale = CHART.width / (len(stages) + 0.4), scale_for(CHART.height - 110, worst)
        points = [
            (CHART.left + (place + 0.5) * pitch, CHART.bottom - stage.mse.value * scale)
            for place, stage in enumerate(stages)
        ]
        for number, (stage, (x, y)) in enumerate(zip(stages, points, strict=True), 1):
            name = stage_name(stage, number, now.facts.training)
            yield pen.text(
                f"stage.{number}", name, x, CHART.bottom + 48, 30, "muted", room=pitch - 14
            )
            if number not in shown:
                continue
            if number - 1 in shown and now.facts.training:
                yield pen.line(f"path.{number}", points[number - 2 : number], "loss", 5, 1).traced()
            yield pen.dots(f"dot.{number}", [(x, y)], 13, "loss")
            label = pen.text(
                f"loss.{number}", stage.mse, x, y - 52, 48, "loss", weight=BOLD, room=pitch - 14
            )
            label = _clear_of_path(label, points, number - 1) if now.facts.training else label
            yield label
            yield pen.dashed(
                f"stem.{number}", [(x, CHART.bottom), (x, max(y, label.box.bottom + 14))]
            )
        if now.at("lower"):
            x = CHART.left + 36
            yield arrow(pen, "lower", (x, CHART.bottom - 190), (x, CHART.bottom - 30), "text")
            yield pen.text("lower.words", "better", x + 18, CHART.bottom - 110, 30, "text", "left")


def _clear_of_path(label: Mark, points: list[tuple[float, float]], place: int) -> Mark:
    """Move a point's label away from a line that comes down to it."""
    y = points[place][1]
    left, right = (
        0 <= at < len(points) and points[at][1] < y - 40 for at in (place - 1, place + 1)
    )
    if left and right and y < CHART.bottom - 100:
        return label.moved(0, 104)
    return label.moved((left - right) * (label.box.width / 2 - 14), 0)
