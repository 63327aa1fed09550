"""Residuals as vertical gaps between the points and the model's line."""

from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.formula import formula
from lossanim.stage.pen import BOLD
from lossanim.stage.plot import Plot, padded, plotted

CHART = Box(230, 190, 1290, 810)
NOTES = Box(1370, 220, 1824, 480)


class Residuals(LessonScene):
    name = "residuals"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen, facts, shown = now.pen, now.facts, plotted(now.facts)
        # Against the prediction itself, any model's line is the diagonal.
        x = (facts.xs if facts.fitted else facts.predictions)[shown]
        actual, predicted = facts.actuals[shown], facts.predictions[shown]
        plot = Plot(pen, "plot", CHART, padded(x), padded(actual, predicted, margin=0.14))
        yield plot.axes(
            facts.x_name if facts.fitted else f"predicted {facts.quantity}",
            f"actual {facts.y_name}",
        )
        if now.at("points"):
            yield plot.points(x, actual)
        if now.at("line"):
            ends = [x.argmin(), x.argmax()]
            yield pen.line(
                "plot.line", plot.at(x[ends], predicted[ends]), "predicted", 6, 1
            ).traced()
        if now.at("formula"):
            yield formula(now, "error")
        if not now.at("gaps"):
            return

        for place, (color, side, where) in enumerate(
            (("low", actual > predicted, "above"), ("high", actual < predicted, "below"))
        ):
            side &= facts.errors[shown] != 0
            if not side.any():
                continue
            dim = now.latest in ("low", "high") and now.latest != color
            yield plot.gaps(color, x[side], actual[side], predicted[side], color).dimmed(dim)
            if not now.at(color):
                continue
            # The widest gap on this side stands for all of them.
            widest = int(abs(facts.errors[shown] * side).argmax())
            row, box = facts.row_at(int(shown[widest]), 0), NOTES.moved(0, 310 * place)
            ring = pen.dots(f"ring.{color}", plot.at(x[widest], actual[widest]), 24, color)
            yield ring.outlined(4).dimmed(dim)
            yield pen.panel(f"note.{color}", box)
            left, room = box.left + 36, box.width - 72
            yield pen.text(
                f"where.{color}", f"Point {where} the line", left, box.top + 56, 32, "text", "left"
            ).dimmed(dim)
            yield pen.text(
                f"example.{color}", row.error, left, box.y, 72, color, "left", BOLD, room
            ).dimmed(dim)
            yield pen.text(
                f"verdict.{color}",
                f"prediction too {color}",
                left,
                box.bottom - 56,
                32,
                "muted",
                "left",
            )
