"""The mean square has a squared unit. Its side, the RMSE, is a length like the errors."""

from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.columns import Columns, scale_for, tone
from lossanim.stage.frame import HEADING_Y
from lossanim.stage.marks import MIDDLE, RIGHT
from lossanim.stage.pen import BOLD

BASELINE, SQUARE_LEFT, TALLEST = 810, 130, 570


class Root(LessonScene):
    name = "root"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen, facts, beside = now.pen, now.facts, now.at("side")
        # The misses stand beside it at the same scale, unless that would dwarf the square.
        rows = facts.rows if 0 < facts.largest.size <= 1.7 * facts.rmse.value else ()
        tallest = max([facts.rmse.value, *(row.size.value for row in rows if beside)])
        scale = scale_for(TALLEST, tallest)
        side = facts.rmse.value * scale
        left = (SQUARE_LEFT if rows else 440) if beside else MIDDLE - side / 2
        square = Box(left, BASELINE - side, left + side, BASELINE)
        x, y, room = (
            square.x if side else square.x - 150,
            min(square.y, BASELINE - 120),
            max(side - 60, 270),
        )
        ink = "background" if side else "text"
        yield pen.rect("mean", square, "loss")
        yield pen.text("mse.words", "MSE", x, y - 76, 38, ink)
        yield pen.text("mse.value", facts.mse, x, y, 76, ink, weight=BOLD, room=room)
        if now.at("unit") and facts.unit:
            yield pen.text("unit", f"{facts.unit} squared", x, y + 72, 38, ink, room=room)
        if not beside:
            return

        edge = [(square.right, BASELINE), (square.right, square.top)]
        yield pen.line("side", edge, "text", 10, layer=2).traced()
        terms = {"name": "loss", "rooted": "text", "inner": "loss"}
        yield pen.formula(
            "root",
            'name("RMSE") = rooted(sqrt(inner("MSE")))',
            terms,
            RIGHT,
            HEADING_Y,
            42,
            "right",
        )
        columns = Columns(now, BASELINE, scale, left=square.right + 400)
        for row in rows:
            at = columns.x(row)
            bar = Box(at - 18, BASELINE, at + 18, columns.y(row.size.value))
            yield pen.rect(f"gap.{row.number}", bar, tone(row)).after(0.06 * row.number)
            if pen.width(row.size.compact, 28) < (room := columns.pitch - 10):
                yield pen.text(
                    f"size.{row.number}", row.size, at, BASELINE + 40, 28, tone(row), room=room
                )
        if rows:
            yield pen.line("axis", [(square.right, BASELINE), (RIGHT, BASELINE)])
        if now.at("rmse") and rows:
            yield pen.dashed(
                "level", [(square.right, square.top), (RIGHT, square.top)], "text", 2, 2
            ).traced()
        if now.at("rmse"):
            yield pen.text("rmse.words", "RMSE", square.right + 32, y - 76, 36, "text", "left")
            yield pen.text(
                "rmse",
                facts.rmse,
                square.right + 30,
                y,
                76,
                "loss",
                "left",
                BOLD,
                370 if rows else 760,
            )
