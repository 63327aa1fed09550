"""RSS, MSE, RMSE and MAE, each built from the one before it."""

from lossanim.stage import Box, LessonScene, Now, Picture
from lossanim.stage.formula import METRIC_COLORS, formula
from lossanim.stage.marks import LEFT, MIDDLE, RIGHT

CARD = Box(LEFT, 170, MIDDLE - 16, 520)
SQUARES = "total(sum) error(e)^power(2)"
# Each metric: the beat that starts it, its formula, the card it grows from, and what it is for.
CARDS = {
    "rss": ("error", f'name("RSS" =) {SQUARES}', None, "grows with the number of rows"),
    "mse": ("mean", f'name("MSE" =) mean(1/n) {SQUARES}', "rss", "the usual training objective"),
    "rmse": (
        "root",
        f'name("RMSE" =) radical(sqrt(mean(1/n) {SQUARES}))',
        "mse",
        "in the unit of the data",
    ),
    "mae": (
        "absolute",
        'name("MAE" =) mean(1/n) total(sum) bars(abs(error(e)))',
        "mse",
        "the easiest to explain",
    ),
}


class Formulas(LessonScene):
    name = "formulas"

    @classmethod
    def picture(cls, now: Now) -> Picture:
        pen, built = now.pen, {}
        if now.at("error"):
            yield formula(now, "e")
        begun = [name for name, (beat, *_) in CARDS.items() if now.at(beat)]
        for place, (name, (_, source, parent, note)) in enumerate(CARDS.items()):
            box = CARD.moved(place % 2 * (RIGHT - CARD.right), place // 2 * (CARD.height + 30))
            yield pen.panel(f"card.{place}", box).after(0.08 * place)
            if name not in begun:
                continue
            color = METRIC_COLORS[name]
            terms: dict[str, str | None] = dict.fromkeys(
                ("name", "mean", "radical", "total", "power", "bars"), color
            )
            terms["error"] = "text"
            if name == "rss":
                terms["power"] = color if now.at("square", "sum") else None
                terms["name"] = terms["total"] = color if now.at("sum") else None
            for mark in pen.formula(name, source, terms, box.x, box.y - 34, 76):
                built[mark.key] = mark
                seed = built.get(f"{parent}~{mark.key.partition('~')[2]}")
                yield mark.grown_from(seed) if seed and not mark.key.endswith("name") else mark
            if now.at(f"note.{name}"):
                yield pen.text(f"note.{name}", note, box.x, box.bottom - 52, 34, "muted")
