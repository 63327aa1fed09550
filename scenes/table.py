"""The worked table, filled in as it is spoken, and the metrics that follow from its sums."""

from lossanim.data.figure import Figure
from lossanim.stage import LessonScene, Mark, Now, Picture
from lossanim.stage.columns import title, tone
from lossanim.stage.formula import METRIC_COLORS, METRIC_NAMES, formula
from lossanim.stage.marks import LEFT, RIGHT, cards
from lossanim.stage.pen import BOLD

HEAD_Y, SUMS_Y, NAMES_WIDTH = 204, 650, 250
RESULTS = cards(3, top=716)
# Each column: its heading, the beat that fills all of it, and its colour.
COLUMNS = {
    "actual": ("Actual", "actuals", "actual"),
    "predicted": ("Predicted", "predictions", "predicted"),
    "error": ("Error", "errors", None),
    "square": ("Squared", "squares", "loss"),
    "size": ("Absolute", "sizes", "absolute"),
}


class Table(LessonScene):
    name = "table"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen, facts, rest = now.pen, now.facts, now.facts.rest
        columns = list(COLUMNS)[0 if facts.has_values else 2 :]
        width = (RIGHT - 24 - LEFT - NAMES_WIDTH) / len(columns)
        rights = {
            name: LEFT + NAMES_WIDTH + (place + 1) * width for place, name in enumerate(columns)
        }
        lines = len(facts.rows) + (rest is not None)
        pitch = (SUMS_Y - HEAD_Y - 88) / lines
        ys, size = (
            [HEAD_Y + 42 + (line + 0.5) * pitch for line in range(lines)],
            min(pitch * 0.6, 50),
        )

        def cell(
            key: str, figure: Figure, column: str, y: float, color: str, weight: int = 500
        ) -> Mark:
            return pen.text(
                key, figure, rights[column], y, size, color, "right", weight, width - 16
            )

        yield formula(now, "error")
        yield pen.segments(
            "rules", [(LEFT, y, RIGHT, y) for y in (HEAD_Y + 40, SUMS_Y - 44)], width=3
        )
        yield pen.text("sums", "Sum", LEFT + 24, SUMS_Y, 34, "muted", "left")
        for row, y in zip(facts.rows, ys, strict=False):
            yield pen.text(
                f"name.{row.number}",
                title(row.name, now),
                LEFT + 24,
                y,
                34,
                "text",
                "left",
                room=NAMES_WIDTH - 30,
            )
        for column in columns:
            words, whole, color = COLUMNS[column]
            yield pen.text(
                f"head.{column}", words, rights[column], HEAD_Y, 34, color or "text", "right", BOLD
            )
            for row, y in zip(facts.rows, ys, strict=False):
                if now.at(whole, key := f"{column}.{row.number}"):
                    mark = cell(key, getattr(row, column), column, y, color or tone(row))
                    yield mark.after(0.1 * row.number * now.at(whole))
        if rest is not None:
            yield pen.text(
                "name.rest",
                f"{rest.n.label} others",
                LEFT + 24,
                ys[-1],
                34,
                "muted",
                "left",
                room=NAMES_WIDTH + 60,
            )
        for total, column in (("rss", "square"), ("size_sum", "size")):
            if now.at(total):
                yield cell(
                    total, getattr(facts, total), column, SUMS_Y, COLUMNS[column][2] or "", BOLD
                )
                if rest is not None:
                    yield cell(f"rest.{total}", getattr(rest, total), column, ys[-1], "muted")

        workings = {
            "mse": f"{facts.rss.equation} ÷ {facts.n.label}",
            "rmse": facts.mse.equation.replace(" ", " √", 1),
            "mae": f"{facts.size_sum.equation} ÷ {facts.n.label}",
        }
        for place, (name, working) in enumerate(workings.items()):
            if now.at(name):
                box, figure = RESULTS[place], getattr(facts, name)
                x, room = box.left + 32, box.width - 64
                yield pen.panel(f"card.{place}", box)
                yield pen.text(
                    f"{name}.working",
                    f"{METRIC_NAMES[name]} {working}",
                    x,
                    box.top + 48,
                    34,
                    "text",
                    "left",
                    room=room,
                )
                yield pen.text(
                    name,
                    figure.equation,
                    x,
                    box.bottom - 62,
                    64,
                    METRIC_COLORS[name],
                    "left",
                    BOLD,
                    room,
                    figure.origin,
                )
