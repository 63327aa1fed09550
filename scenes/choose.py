"""Choosing a metric: a card for each, with its shape, its value and its use."""

from dataclasses import replace

import numpy as np

from lossanim import metrics
from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.formula import METRIC_COLORS, METRIC_NAMES
from lossanim.stage.marks import cards
from lossanim.stage.pen import BOLD
from lossanim.stage.plot import Plot

USES = {
    "rss": "To compare fits to the same rows",
    "mse": "When one big miss is expensive",
    "rmse": "To stress big misses, in a plain unit",
    "mae": "When outliers are only noise",
    "huber": "Smooth near zero, yet hard to drag",
}
ERRORS = np.linspace(-1, 1, 41)
SHAPES = {"mae": metrics.sizes(ERRORS), "huber": metrics.huber_terms(ERRORS, 0.3)}


class Choose(LessonScene):
    name = "choose"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen, facts, names = now.pen, now.facts, now.view.metrics
        for place, (name, card) in enumerate(zip(names, cards(len(names)), strict=True)):
            left, room, color = card.left + 40, card.width - 80, METRIC_COLORS[name]
            figure, told = getattr(facts, name), now.at(f"card.{name}")
            dim = not told or (now.latest == "units" and figure.squared)
            yield pen.panel(f"card.{place}", card)
            yield pen.text(
                f"{name}.words", METRIC_NAMES[name], left, card.top + 66, 60, color, "left", BOLD
            ).dimmed(dim)
            if not told:
                continue
            shape = SHAPES.get(name, metrics.squares(ERRORS))
            plot = Plot(pen, name, Box(left, 320, left + room, 520), (-1, 1), (0, shape.max()))
            yield pen.line(f"{name}.axis", plot.at([-1, 1], 0), width=2)
            yield (
                pen.line(f"{name}.curve", plot.at(ERRORS, shape), color, 6, 1).traced().dimmed(dim)
            )
            yield pen.text(
                f"{name}.value", figure.bare, left, 610, 68, color, "left", BOLD, room
            ).dimmed(dim)
            unit = f"{facts.unit or 'units'}{' squared' * figure.squared}"
            words = pen.text(f"{name}.unit", unit, left, 676, 34, "muted", "left", room=room)
            yield replace(words, color="text") if now.latest == "units" and not dim else words
            yield pen.paragraph(
                f"{name}.use", USES[name], Box(left, 752, left + room, 880), 38
            ).dimmed(dim)
