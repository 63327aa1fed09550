"""Two models side by side, at one scale: their raw errors, their sizes, their squares."""

from dataclasses import replace

from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.columns import Columns, stage_name, tone
from lossanim.stage.marks import LEFT, MIDDLE, RIGHT, flatten
from lossanim.stage.pen import BOLD

HALVES = Box(LEFT, 170, MIDDLE - 20, 900), Box(MIDDLE + 20, 170, RIGHT, 900)
SCORES_Y = 800


class TwoModels(LessonScene):
    name = "two-models"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        stages = now.facts.stages[:2]
        nows = [replace(now, facts=stage.facts) for stage in stages if stage.facts]
        errors = [error for each in nows for error in Columns(each).errors()]
        errors = [abs(error) for error in errors] if now.at("sizes") else errors
        for number, (beat, half, its) in enumerate(
            zip(("first", "second"), HALVES, nows, strict=True)
        ):
            name = stage_name(stages[number], number + 1, training=False)
            yield now.pen.panel(f"half.{number}", half)
            name = f"Model {name}" if len(name) < 3 else name
            yield now.pen.text(
                f"model.{number}",
                name,
                half.left + 36,
                half.top + 52,
                40,
                "text",
                "left",
                BOLD,
                760,
            )
            if now.at(beat):
                columns = Columns(its, left=half.left + 36, right=half.right - 36).fitted(
                    errors, 300, 660
                )
                marks = flatten(_model(its, columns, "stage.2." * number))
                yield (replace(mark, key=f"{number}.{mark.key}") for mark in marks)


def _model(now: Now, columns: Columns, prefix: str) -> Picture:
    pen, facts, upright = now.pen, now.facts, now.at("sizes")
    yield columns.axis()
    yield columns.rest_squares(True) if now.at("squares") else columns.rest_bars(upright)
    for row in facts.rows:
        figure, color = row.error, tone(row)
        if now.at("squares"):
            figure, color = row.square, "loss"
            yield pen.rect(f"gap.{row.number}", columns.square(row, upright), color)
        elif upright:
            figure, color = row.size, "absolute"
            yield replace(columns.bar(replace(row, error=row.size), 44), color=color)
        else:
            yield columns.bar(row, 44)
        if pen.width(figure, 28, BOLD) < columns.pitch - 10:
            y, room = columns.baseline + (40 if figure >= 0 else -40), columns.pitch - 10
            yield pen.text(
                f"value.{row.number}", figure, columns.x(row), y, 42, color, weight=BOLD, room=room
            )
    scores = (
        ("sums", "Sum of errors", facts.error_sum, "text"),
        (f"{prefix}mae", "MAE", facts.mae, "absolute"),
        (f"{prefix}mse", "MSE", facts.mse, "loss"),
    )
    pitch = (columns.right - columns.left) / 3
    for place, (beat, words, figure, color) in enumerate(scores):
        if now.at(beat):
            x = columns.left + (place + 0.5) * pitch
            yield pen.text(f"{words}.words", words, x, SCORES_Y - 24, 30, "muted")
            yield pen.text(words, figure, x, SCORES_Y + 38, 64, color, weight=BOLD, room=pitch - 14)
