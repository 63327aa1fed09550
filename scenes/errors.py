"""Every told row's gap, first at its own level and then on one baseline."""

from dataclasses import replace

from lossanim.data.rows import Row
from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.columns import Columns, scale_for, tone
from lossanim.stage.formula import formula
from lossanim.stage.icons import actual_mark, predicted_mark
from lossanim.stage.marks import LEFT, RIGHT, flatten
from lossanim.stage.pen import BOLD

TOP, BOTTOM = 240, 760


class Errors(LessonScene):
    name = "errors"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        facts, columns = now.facts, Columns(now, right=RIGHT - 60)
        errors = columns.errors(told="error")
        columns = columns.fitted(errors, TOP, BOTTOM, wide=False)
        if not TOP + 60 <= columns.baseline <= BOTTOM - 40:  # two labels may stack beside it
            columns = columns.fitted(errors, TOP + 60, BOTTOM - 40, wide=False)
        measured = any(now.at(f"error.{row.number}") for row in facts.rows)
        aligned = now.at("align", "rest") or measured or not facts.has_values
        focus = _focus(now)
        yield formula(now, "error")
        yield columns.names(focus, stagger=0.07)
        if aligned:
            yield replace(columns, right=RIGHT).axis().traced()
        if now.at("rest"):
            yield columns.rest_bars()
        for row in facts.rows:
            if now.at("rows") or row is facts.first:
                dim = focus is not None and row.number not in focus
                marks = flatten(_row(now, columns, row, aligned))
                yield (mark.dimmed(dim).after(0.06 * row.number * (not measured)) for mark in marks)
        if facts.has_values:
            for place, (kind, mark) in enumerate(
                (("predicted", predicted_mark), ("actual", actual_mark))
            ):
                yield mark(now.pen, f"legend.{kind}", LEFT + 42 + 210 * place, 156, 18)
                yield now.pen.text(
                    f"legend.{kind}.words", kind, LEFT + 66 + 210 * place, 154, 28, kind, "left"
                )


def _row(now: Now, columns: Columns, row: Row, aligned: bool) -> Picture:
    pen, facts, number, x = now.pen, now.facts, row.number, columns.x(row)
    measured = now.at(f"error.{number}")
    if (
        aligned
        and not measured
        and (not facts.has_values or (facts.overwhelmed and row is facts.largest))
    ):
        return
    if aligned:
        actual, predicted = columns.baseline, columns.y(row.error.value)
        actual, predicted = (actual, predicted) if facts.high_is_positive else (predicted, actual)
    else:
        values = [value.value for each in facts.rows for value in (each.actual, each.predicted)]
        scale, middle = (
            scale_for(BOTTOM - TOP, max(values) - min(values)),
            (max(values) + min(values)) / 2,
        )
        actual, predicted = (
            (TOP + BOTTOM) / 2 - (v.value - middle) * scale for v in (row.actual, row.predicted)
        )

    width = 16 if measured else 4
    gap = Box(x - width / 2, actual, x + width / 2, predicted)
    yield pen.rect(f"gap.{number}", gap, tone(row))
    outward = -1 if row.too_low else 1  # the prediction's label goes on its far side
    for kind, mark, y, side in (
        ("actual", actual_mark, actual, outward),
        ("predicted", predicted_mark, predicted, -outward),
    ):
        yield mark(pen, f"{kind}.mark.{number}", x, y, 28)
        if facts.has_values and (now.at("values", f"{kind}.{number}") or measured):
            value, room = getattr(row, kind), columns.pitch - 16
            yield pen.text(
                f"{kind}.{number}", value, x, y + side * 44, 30 if measured else 36, kind, room=room
            )
    if measured:
        # Beside a bar that has room for it; otherwise past the label at the baseline.
        widest = max(pen.width(v, 36) for each in facts.rows for v in (each.actual, each.predicted))
        beside = (
            abs(gap.height) > 70
            and pen.width(row.error, 36, BOLD) + widest / 2 < columns.pitch - 50
        )
        if beside:
            yield pen.text(f"error.{number}", row.error, x + 24, gap.y, 36, tone(row), "left", BOLD)
        else:
            away = 1 if row.error >= 0 else -1
            yield columns.error_label(
                row, columns.baseline + away * (44 + 44 * facts.has_values), 34
            )


def _focus(now: Now) -> set[int] | None:
    """The rows being discussed, if it is not all of them."""
    if now.latest.startswith("row."):
        return {int(now.latest.removeprefix("row."))}
    if now.latest in ("high", "low"):
        return {row.number for row in now.facts.rows if tone(row) == now.latest}
    return None
