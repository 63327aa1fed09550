"""The least-squares, least-MAE and Huber lines through the same points."""

import numpy as np

from lossanim.data.fit import Line, fit
from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.marks import cards
from lossanim.stage.pen import BOLD
from lossanim.stage.plot import Plot, padded, plotted

CARDS = cards(3)
KINDS = {
    "squares": ("Least squares", "loss"),
    "absolute": ("Least MAE", "absolute"),
    "huber": ("Huber", "huber"),
}


class Lines(LessonScene):
    name = "lines"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen, facts, lines = now.pen, now.facts, fit(now.facts)
        shown = plotted(facts)
        x, y = facts.xs[shown], facts.actuals[shown]
        ends = np.array(padded(x, margin=0.04))
        up = padded(y, *(getattr(lines, kind).at(ends) for kind in KINDS))
        for place, (kind, (words, color)) in enumerate(KINDS.items()):
            card, line = CARDS[place], getattr(lines, kind)
            chart = Box(card.left + 40, card.top + 110, card.right - 40, card.bottom - 230)
            plot = Plot(pen, kind if place else "plot", chart, padded(x), up)
            told = not place or now.at(kind)
            yield pen.panel(f"card.{place}", card)
            yield pen.text(
                f"{kind}.words", words, chart.left, card.top + 58, 44, color, "left", BOLD
            ).dimmed(not told)
            yield plot.axes(ticks=False), plot.points(x, y, 8)
            if now.at("largest"):
                worst = np.abs(y - lines.squares.at(x)).argmax()
                yield pen.dots(f"{kind}.ring", plot.at(x[worst], y[worst]), 20, "high").outlined(4)
            if not told:
                continue
            usual = plot.at(ends, lines.squares.at(ends))
            if place and now.at("compare", "huber"):
                yield pen.dashed(f"{kind}.usual", usual, "loss", 3).traced()
            yield plot.gaps("gaps", x, y, line.at(x), "line").after(0.4)
            drawn = pen.line(f"{plot.key}.line", plot.at(ends, line.at(ends)), color, 5, 1)
            yield drawn.grown_from(pen.line("", usual, "loss", 5))
            if not place or now.at(f"{kind}.slope"):
                yield pen.text(
                    f"{kind}.equation",
                    line.equation,
                    card.x,
                    card.bottom - 172,
                    36,
                    color,
                    weight=BOLD,
                    room=card.width - 24,
                    origin="equation",
                )
            yield _scores(now, kind, line, chart._replace(top=card.bottom - 100))


def _scores(now: Now, kind: str, line: Line, box: Box) -> Picture:
    for step, (name, best) in enumerate((("mse", "squares"), ("mae", "absolute"))):
        if now.at(name):
            y, figure = box.top + 54 * step, getattr(line.facts, name)
            color, weight = ("text", BOLD) if kind == best else ("muted", 500)
            words = name.upper() + ", lowest" * (kind == best)
            yield now.pen.text(
                f"{kind}.{name}.words", words, box.left, y, 32, color, "left", weight
            )
            yield now.pen.text(
                f"{kind}.{name}", figure, box.right, y, 36, color, "right", weight, 270
            )
