"""The rows that a lesson walks through, and the rest taken together."""

from dataclasses import dataclass

import numpy as np

from lossanim import metrics
from lossanim.data.figure import Figure
from lossanim.metrics import Floats

MOST_TOLD = 6  # a table of up to this many rows is told row by row
_OVERWHELMING = 5


@dataclass(frozen=True)
class Row:
    index: int  # in the table, from 0
    number: int  # among the rows that are told, from 1
    ordinal: str  # of that number: "first"
    name: str  # its label, or "house 3"
    actual: Figure
    predicted: Figure
    error: Figure
    size: Figure
    square: Figure
    share: Figure  # of the sum of squares
    too_high: bool
    too_low: bool


@dataclass(frozen=True)
class Rest:
    """The rows of a long table that are not told one by one."""

    n: Figure
    rss: Figure
    size_sum: Figure
    high_sum: Figure
    low_sum: Figure
    errors: Floats  # in rising order; of many, an even sample that keeps both extremes


def representatives(errors: Floats) -> list[int]:
    """Every row of a short table; of a long one, a small, a middling, a large and the largest."""
    size = metrics.sizes(errors)
    ranked = np.argsort(size, kind="stable")
    if len(errors) <= MOST_TOLD:
        chosen = list(range(len(errors)))
    else:
        chosen = [int(ranked[round(at * (len(errors) - 1))]) for at in (0.25, 0.5, 0.8, 1)]
        opposite = ranked[errors[ranked] * errors[chosen[-1]] < 0]
        if len(opposite) and not set(opposite.tolist()) & set(chosen):
            chosen[1] = int(opposite[len(opposite) // 2])
    if overwhelmed(errors):
        chosen.sort(key=lambda index: index == ranked[-1])
    return chosen


def overwhelmed(errors: Floats) -> bool:
    """One error dwarfs the next. It is told last, as it changes the scale of the picture."""
    if len(errors) < 3:
        return False
    second, first = np.partition(metrics.sizes(errors), -2)[-2:]
    return bool(first > _OVERWHELMING * second > 0)


def sample(values: Floats, most: int) -> Floats:
    """Up to `most` of the values, in rising order and evenly spread from first to last."""
    places = np.linspace(0, len(values) - 1, min(most, len(values))).round().astype(int)
    return np.take(np.sort(values), places)
