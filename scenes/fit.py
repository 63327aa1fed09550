"""A line turns while its squares shrink, and the loss traces its bowl."""

from functools import lru_cache

import numpy as np

from lossanim.data.facts import Facts
from lossanim.data.fit import Line, fit
from lossanim.metrics import Floats
from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.frame import HEADING_Y
from lossanim.stage.marks import RIGHT
from lossanim.stage.pen import BOLD
from lossanim.stage.plot import Plot, padded, plotted

CHART = Box(210, 190, 1200, 810)
BOWL = Box(1320, 470, RIGHT, 810)


class Fit(LessonScene):
    name = "fit"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen, facts, lines = now.pen, now.facts, fit(now.facts)
        slopes, losses, far = _bowl(facts)
        best = lines.squares.slope.value
        turn, past, back = (now.progress(beat) for beat in ("turn", "past", "back"))
        slope = best * turn + (far - best) * (past - back)
        line = (
            lines.squares
            if slope == best and turn == 1
            else lines.turned(slope)
            if turn
            else lines.flat
        )

        shown = plotted(facts)
        x, y = facts.xs[shown], facts.actuals[shown]
        ends = np.array(padded(x, margin=0.04))
        reach = _steepest(facts).at(ends)
        plot = Plot(pen, "plot", CHART, padded(x), padded(y, reach, margin=0.04))
        yield plot.axes(facts.x_name, facts.y_name)
        if now.at("points"):
            yield plot.points(x, y)
        if now.at("gaps"):
            yield _squares(now, plot, x, y, line.at(x))
        if now.at("flat"):
            yield pen.line("plot.line", plot.at(ends, line.at(ends)), "predicted", 6, 1).traced()
        if now.at("equation"):
            yield pen.text(
                "equation",
                line.equation,
                RIGHT,
                HEADING_Y,
                48,
                "predicted",
                "right",
                BOLD,
                820,
                "equation",
            )
        if not now.at("flat.mse"):
            return

        yield pen.text("mse.words", "MSE", BOWL.left, 214, 36, "text", "left", BOLD)
        yield pen.text(
            "mse.value", line.facts.mse, BOWL.left, 296, 88, "loss", "left", BOLD, BOWL.width
        )
        bowl = Plot(pen, "bowl", BOWL, padded(slopes), (0, 1.1 * losses.max() or 1))
        yield bowl.axes("slope", ticks=False)
        here, furthest = bowl.at(slope, line.facts.mse.value), best * turn + (far - best) * past
        visited = np.append(0, np.linspace(0, furthest, 40))
        yield pen.line(
            "bowl.curve", bowl.at(visited, np.interp(visited, slopes, losses)), "loss", 5, 1
        )
        yield pen.line("bowl.stem", [(here[0], BOWL.bottom), (here[0], here[1])], "line", 2)
        yield pen.dots("bowl.dot", here, 14, "predicted")
        if now.at("lowest"):
            yield pen.dashed(
                "bowl.floor", [(BOWL.left, here[1]), (BOWL.right, here[1])], "text"
            ).traced()
        for place, name in enumerate(("slope", "intercept")):
            if now.at(f"squares.{name}"):
                figure = getattr(line, name)
                words, down = f"{name} {figure.equation}", 376 + 46 * place
                yield pen.text(
                    name,
                    words,
                    BOWL.left,
                    down,
                    32,
                    "predicted",
                    "left",
                    room=BOWL.width,
                    origin=figure.origin,
                )


def _squares(now: Now, plot: Plot, x: Floats, y: Floats, line: Floats) -> Picture:
    """Each on its own gap, opening toward the middle of the chart."""
    point, foot = plot.at(x, y), plot.at(x, line)
    across = (
        np.abs(point - foot)[:, ::-1] * np.where(point[:, :1] < CHART.x, 1, -1) * now.at("squares")
    )
    corners = np.stack([foot, foot + across, point + across, point], axis=1)
    if len(x) <= 30:
        for place, square in enumerate(corners):
            yield now.pen.polygons(f"square.{place}", square, "loss", 0.16, 2, 0).after(
                0.012 * place
            )
    else:
        yield now.pen.polygons("squares", corners, "loss", 0.12, 1, 0)
    yield plot.gaps("gaps", x, y, line, "loss")


@lru_cache(4)
def _bowl(facts: Facts) -> tuple[Floats, Floats, float]:
    """Slopes in rising order, the MSE at each, and the slope that the line overshoots to."""
    lines = fit(facts)
    best, telling = lines.squares.slope.value, float(facts.actuals.std() / facts.xs.std()) or 1.0
    far = best + np.copysign(max(0.8 * abs(best), 0.4 * telling), best)
    slopes = np.sort(np.linspace(0, far, 61))
    return slopes, np.array([lines.turned(slope).facts.mse.value for slope in slopes]), float(far)


@lru_cache(4)
def _steepest(facts: Facts) -> Line:
    return fit(facts).turned(_bowl(facts)[2])
