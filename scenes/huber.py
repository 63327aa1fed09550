"""Huber's loss, piece by piece: half the square within delta, a straight line beyond."""

import numpy as np

from lossanim import metrics
from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.pen import BOLD
from lossanim.stage.plot import Plot

CHART = Box(110, 190, 1090, 810)
CASE = Box(1160, 200, 1824, 490)
REACH = 3  # deltas to each side


class Huber(LessonScene):
    name = "huber"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen, delta = now.pen, now.facts.delta
        # Drawn in deltas: the curve has the same shape for any of them.
        plot = Plot(pen, "plot", CHART, (-REACH, REACH), (0, REACH**2 / 2))
        yield pen.line("axis", [(CHART.left, CHART.bottom), CHART[2:]])
        yield pen.text("zero", "0", CHART.x, CHART.bottom + 38, 30, "muted")
        yield pen.text("x.words", "error", CHART.right, CHART.bottom + 38, 30, "muted", "right")
        if now.at("square"):
            e = np.linspace(-REACH, REACH, 73)
            half_square = plot.at(e, metrics.squares(e) / 2)
            yield pen.line(
                "half_square", half_square, "loss", 4 if now.at("line") else 7, 1
            ).traced()
            yield _case(now, 0, "1/2 e^2", "abs(e) <= delta", "Small errors", "loss")
        if now.at("delta"):
            left, right = plot.at([-1, 1], 0)[:, 0]
            seed = pen.rect("", Box(CHART.x, CHART.top, CHART.x, CHART.bottom), "huber", 0.12, 0)
            yield pen.rect(
                "band", Box(left, CHART.top, right, CHART.bottom), "huber", 0.12, 0
            ).grown_from(seed)
            yield pen.dashed("edge.left", [(left, CHART.bottom), (left, CHART.top)], "huber")
            yield pen.dashed("edge.right", [(right, CHART.bottom), (right, CHART.top)], "huber")
            yield pen.text("edge.left.words", "−δ", left, CHART.bottom + 38, 36, "huber")
            yield pen.text("edge.right.words", "δ", right, CHART.bottom + 38, 36, "huber")
            yield pen.text(
                "delta",
                f"δ {delta.equation}",
                CHART.x,
                250,
                52,
                "huber",
                weight=BOLD,
                room=310,
                origin=delta.origin,
            )
        if now.at("line"):
            curve = plot.at(e, metrics.huber_terms(e, 1))
            yield pen.line("huber", curve, "huber", 9, 2).grown_from(
                pen.line("", half_square, "huber", 7)
            )
            yield _case(
                now, 1, "delta (abs(e) - delta/2)", "abs(e) > delta", "Large errors", "huber"
            )
        if now.at("saving"):
            yield pen.polygons(
                "saving", np.concatenate([half_square, curve[::-1]]), "loss", 0.22, layer=0
            )
            yield pen.text(
                "half_square.words",
                "half the square",
                CHART.left + 50,
                CHART.top + 10,
                30,
                "loss",
                "left",
            )
            yield pen.text("huber.words", "Huber", CHART.left, 660, 36, "huber", "left", BOLD)
        if now.at("unit"):
            words = f"in {now.facts.unit or 'units'} squared, like the MSE"
            yield pen.text("unit", words, CASE.x, 868, 34, room=CASE.width)


def _case(now: Now, place: int, loss: str, condition: str, words: str, color: str) -> Picture:
    pen, box = now.pen, CASE.moved(0, place * (CASE.height + 30))
    yield pen.panel(f"card.{place}", box)
    yield pen.formula(f"case.{place}", f"tinted({loss})", {"tinted": color}, box.x, box.y + 38, 62)
    if now.at("delta"):
        yield pen.text(
            f"case.{place}.words", words, box.left + 36, box.top + 50, 32, "muted", "left"
        )
        yield pen.formula(f"when.{place}", condition, {}, box.right - 36, box.top + 50, 40, "right")
