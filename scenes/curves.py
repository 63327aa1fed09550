"""What each loss charges for an error, with the rows riding on the three curves."""

from collections.abc import Callable

import numpy as np

from lossanim import metrics
from lossanim.data.what_if import what_if
from lossanim.metrics import Floats
from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.formula import METRIC_COLORS, METRIC_NAMES
from lossanim.stage.marks import cards
from lossanim.stage.pen import BOLD
from lossanim.stage.plot import Plot

CARDS = cards(3)


class Curves(LessonScene):
    name = "curves"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen, change, progress = now.pen, what_if(now.facts), now.progress("slide")
        facts = change.at(progress if change.grows else 1 - progress)  # always outward
        delta, moving = facts.delta.value, facts.rows[change.row.number - 1]
        errors = np.array([row.error.value for row in facts.rows])
        reach = 1.12 * max(np.abs(errors).max(), change.calm.largest.size.value)
        losses: dict[str, tuple[str, Callable[[Floats], Floats]]] = {
            "absolute": ("mae", metrics.sizes),
            "squared": ("mse", metrics.squares),
            "huber": ("huber", lambda e: metrics.huber_terms(e, delta)),
        }
        for place, (beat, (name, loss)) in enumerate(losses.items()):
            card, color = CARDS[place], METRIC_COLORS[name]
            chart = Box(card.left + 40, card.top + 120, card.right - 40, card.bottom - 210)
            yield pen.panel(f"card.{place}", card)
            yield pen.text(
                f"{name}.words",
                METRIC_NAMES[name],
                chart.left,
                card.top + 58,
                44,
                color,
                "left",
                BOLD,
            )
            yield pen.segments(
                f"{name}.axes",
                [
                    (chart.left, chart.bottom, *chart[2:]),
                    (chart.x, chart.top, chart.x, chart.bottom),
                ],
            )
            if not now.at(beat):
                continue
            e = np.linspace(-reach, reach, 49)
            plot = Plot(pen, name, chart, (-reach, reach), (0, float(loss(e).max())))
            yield pen.line(f"{name}.curve", plot.at(e, loss(e)), color, 6, 1).traced()
            if name == "huber" and delta < reach:
                left, right = plot.at([-delta, delta], 0)[:, 0]
                yield pen.rect("band", Box(left, chart.top, right, chart.bottom), color, 0.12, 0)
                words = f"δ {facts.delta.equation}"
                yield pen.text(
                    "delta",
                    words,
                    chart.right,
                    card.top + 58,
                    32,
                    color,
                    "right",
                    room=320,
                    origin=facts.delta.origin,
                )
            if not now.at("riders"):
                continue
            riders = plot.at(errors, loss(errors))
            x, y = riders[moving.number - 1]
            yield pen.dots(f"{name}.riders", riders, 10, "text").grown_from(
                pen.dots("", plot.at(errors, 0), 10, "text")
            )
            yield pen.line(f"{name}.stem", [(x, chart.bottom), (x, y)], "text", 3, 1)
            yield pen.dots(f"{name}.ring", [(x, y)], 21, "text").outlined(4)
            words = f"an error of {moving.error.label} costs"
            yield pen.text(
                f"{name}.error",
                words,
                card.x,
                card.bottom - 142,
                32,
                "muted",
                room=card.width - 30,
                origin="error",
            )
            yield pen.text(
                f"{name}.cost",
                facts.costs(moving)[name],
                card.x,
                card.bottom - 70,
                68,
                color,
                weight=BOLD,
                room=chart.width,
            )
