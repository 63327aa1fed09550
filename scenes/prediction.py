"""One row: a prediction, the actual value, and the gap between them."""

from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.columns import title, tone
from lossanim.stage.formula import formula
from lossanim.stage.icons import actual_mark, icon, predicted_mark
from lossanim.stage.pen import BOLD

AXIS_X, MIDDLE_Y, HALF_GAP = 1270, 520, 190


class Prediction(LessonScene):
    name = "prediction"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen, facts, row = now.pen, now.facts, now.facts.first
        number, started = row.number, bool(now.told)
        x, size = (360, 380) if started else (960, 480)
        yield icon(pen, f"icon.{number}", facts.item, x, MIDDLE_Y - 40, size, "text")
        yield pen.text(
            f"name.{number}", title(row.name, now), x, MIDDLE_Y + size / 2 + 20, 44, room=520
        )
        if not started:
            return

        yield pen.line("scale", [(AXIS_X, 850), (AXIS_X, 190)]).traced()
        side = -1 if row.too_low else 1
        places = {}
        for kind, mark, direction in (
            ("predicted", predicted_mark, side),
            ("actual", actual_mark, -side),
        ):
            places[kind] = y = MIDDLE_Y - direction * HALF_GAP * bool(row.error)
            if now.at(f"{kind}.{number}"):
                label_y = y if row.error else y - direction * 90
                yield mark(pen, f"{kind}.mark.{number}", AXIS_X, y, 40)
                words_y = label_y - 62 * facts.has_values
                words = f"{kind.capitalize()} {facts.quantity}"
                yield pen.text(
                    f"{kind}.words", words, AXIS_X - 60, words_y, 36, kind, "right", room=560
                )
                if facts.has_values:
                    value = getattr(row, kind)
                    yield pen.text(
                        f"{kind}.{number}",
                        value,
                        AXIS_X - 60,
                        label_y,
                        72,
                        kind,
                        "right",
                        BOLD,
                        560,
                    )

        if now.at("gap"):
            box = Box(AXIS_X - 12, places["actual"], AXIS_X + 12, places["predicted"])
            flat = pen.rect("", box._replace(bottom=box.top), tone(row))
            yield pen.rect(f"gap.{number}", box, tone(row)).grown_from(flat)
            yield pen.text(
                "error.words", "Error", AXIS_X + 64, MIDDLE_Y - 70, 36, tone(row), "left"
            )
        if now.at("formula"):
            yield formula(now, "error")
        if now.at(f"error.{number}"):
            verdict = {"high": "too high", "low": "too low", "muted": "exactly right"}[tone(row)]
            yield pen.text(
                f"error.{number}",
                row.error,
                AXIS_X + 60,
                MIDDLE_Y,
                88,
                tone(row),
                "left",
                BOLD,
                490,
            )
            yield pen.text("verdict", verdict, AXIS_X + 64, MIDDLE_Y + 72, 36, "muted", "left")
