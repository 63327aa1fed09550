"""The formula that grows from one error to the MSE. Its terms keep their keys, and so move."""

from typing import Literal

from lossanim.stage.frame import HEADING_Y
from lossanim.stage.marks import RIGHT, Mark
from lossanim.stage.pen import Align
from lossanim.stage.scene import Now

METRIC_NAMES = {"rss": "RSS", "mse": "MSE", "rmse": "RMSE", "mae": "MAE", "huber": "Huber"}
METRIC_COLORS = {"rss": "loss", "mse": "loss", "rmse": "loss", "mae": "absolute", "huber": "huber"}

_SQUARE = "opening(paren.l) {} closing(paren.r)^power(2)"
_STAGES = {
    "error": 'name("error") equals(=) {}',
    "e": "name(e) equals(=) {}",
    "square": _SQUARE,
    "sum": f"total(sum) {_SQUARE}",
    "mean": f"mean(1/n) total(sum) {_SQUARE}",
    "mse": f'score("MSE") equals(=) mean(1/n) total(sum) {_SQUARE}',
    "mae": 'mae("MAE") equals(=) share(1/n) sizes(sum) bars(abs({}))',
}
_COLORS = {
    **dict.fromkeys(("name", "equals", "less", "opening", "closing"), "text"),
    **dict.fromkeys(("power", "total", "mean", "score"), "loss"),
    **dict.fromkeys(("mae", "share", "sizes", "bars"), "absolute"),
    "guess": "predicted",
    "truth": "actual",
}


def formula(
    now: Now,
    stage: Literal["error", "e", "square", "sum", "mean", "mse", "mae"],
    x: float = RIGHT,
    y: float = HEADING_Y,
    size: float = 42,
    align: Align = "right",
) -> list[Mark]:
    terms = ['guess("predicted")', 'truth("actual")']
    difference = " less(-) ".join(terms if now.facts.high_is_positive else terms[::-1])
    return now.pen.formula("formula", _STAGES[stage].format(difference), _COLORS, x, y, size, align)
