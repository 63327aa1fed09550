"""The values of a table that a script may state, and how they stand to one another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lossanim import metrics
from lossanim.data.facts import Facts
from lossanim.metrics import Floats
from lossanim.prose.numbers import Number
from lossanim.prose.words import ROW, Kinds

Mask = NDArray[np.bool_]

_FIRST_ROWS, _MOST_ROWS = 40, 100  # of a long table: those that may be told, and that are weighed
_TITLES = {
    "actual": "the actual value in row",
    "predicted": "the prediction in row",
    "error": "the error in row",
    "square": "the squared error in row",
    "n": "the number of rows",
    "rss": "the sum of the squared errors",
    "error_sum": "the sum of the errors",
    "size_sum": "the sum of the absolute errors",
    "high_sum": "the sum of the errors that are too high",
    "low_sum": "the sum of the errors that are too low",
    "error_mean": "the mean of the errors",
    "mse": "the MSE",
    "rmse": "the RMSE",
    "mae": "the MAE",
    "huber": "the Huber loss",
    "loss": "the MSE of prediction column",
}
KINDS = tuple(_TITLES)
_NEXT_STEP = {"actual": "error", "predicted": "error", "error": "square"}
_NEXT_STEP |= {"square": "rss", "rss": "mse", "mse": "rmse", "size_sum": "mae"}
_NEXT_STEP |= {"error_sum": "error_mean", "high_sum": "low_sum", "low_sum": "high_sum"}


@dataclass(frozen=True)
class Fact:
    kind: str  # a key of _TITLES, or a piece of arithmetic
    value: float
    row: int | None = None  # for a loss, its stage

    def __str__(self) -> str:
        name = _TITLES.get(self.kind, self.kind)
        return name if self.row is None else f"{name} {self.row + 1}"


class Ledger:
    """The facts side by side. A relation has a line for each fact and a column for each other."""

    def __init__(self, facts: Facts, numbers: Sequence[Number], named_rows: list[int]) -> None:
        self.n, self.high_is_positive = len(facts.errors), facts.high_is_positive
        self.has_delta = facts.subject.delta is not None
        columns = {"error": facts.errors, "square": metrics.squares(facts.errors)}
        if facts.has_values:
            columns |= {"predicted": facts.predictions, "actual": facts.actuals}
        self.worst, self.best = int(columns["square"].argmax()), int(columns["square"].argmin())
        rows = [*range(min(self.n, _FIRST_ROWS)), self.n - 1, self.worst, self.best]
        if self.n > _FIRST_ROWS:
            rows += [row.index for row in facts.rows] + named_rows
            rows += _rows_near(numbers, [*columns.values()])
        rows = sorted(list(dict.fromkeys(rows))[:_MOST_ROWS])
        totals = {kind: getattr(facts, kind).value for kind in _TITLES if hasattr(Facts, kind)}
        totals["error_mean"] = totals["error_sum"] / self.n
        later = {at: stage.facts for at, stage in enumerate(facts.stages) if at and stage.facts}
        self.facts = [
            *(Fact(kind, float(each[row]), row) for kind, each in columns.items() for row in rows),
            *(Fact(kind, value) for kind, value in totals.items()),
            *(Fact("loss", each.mse.value, at) for at, each in later.items()),
        ]
        self.values = np.array([fact.value for fact in self.facts])
        self.rows = np.array([fact.row if fact.kind in ROW else np.nan for fact in self.facts])
        self.kinds = np.array([fact.kind for fact in self.facts])
        self._masks: dict[Kinds, Mask] = {}
        errors = facts.errors * (1 if self.high_is_positive else -1)
        self.excess = np.array([errors[f.row] if f.kind in ROW else np.nan for f in self.facts])

        # Values that a script may rightly state, but that are never expected of it.
        self.part_sums = _part_sums(facts.errors[rows])
        self.other_means = _other_means(facts.errors)
        self.of_columns = [
            float(f(each))
            for each in (facts.actuals, facts.predictions)
            for f in (np.mean, np.sum, np.ptp)
        ]
        self.later = [value for each in later.values() for value in _values(each, rows)]
        self.part_counts = [(errors > 0).sum(), (errors < 0).sum(), self.n - 1, self.n - 2]

        self.same_kind = self.kinds[:, None] == self.kinds
        self.same_row = self.rows[:, None] == self.rows
        self.next_row = self.rows[:, None] + 1 == self.rows
        steps = np.array([_NEXT_STEP.get(kind, "") for kind in self.kinds])
        self.next_step = (steps[:, None] == self.kinds) & (self.same_row | ~self.of(*ROW))

    def of(self, *kinds: str) -> Mask:
        if kinds not in self._masks:
            self._masks[kinds] = np.array([fact.kind in kinds for fact in self.facts])
        return self._masks[kinds]


def _part_sums(errors: Floats) -> Floats:
    """Of the sizes and the squares: the first few, the smallest, the largest, and all but one."""
    sums = []
    for column in (metrics.sizes(errors), metrics.squares(errors)):
        rising = np.sort(column)
        orders = column, rising, rising[::-1]
        sums += [*(each.cumsum()[1:-1] for each in orders), column.sum() - column]
    return np.concatenate(sums)


def _other_means(errors: Floats) -> list[float]:
    """The metrics without the worst row, or divided by n - 1 or 2n, and the gap between two."""
    sizes, squares, n = metrics.sizes(errors), metrics.squares(errors), len(errors)
    rss, size_sum, others = squares.sum(), sizes.sum(), max(n - 1, 1)
    means = (rss - squares.max()) / others, (rss - squares.max()) / n, rss / others, rss / n / 2
    return [
        *means,
        *np.sqrt([*means, rss]),
        *((size_sum - sizes.max()) / each for each in (others, n)),
        metrics.rmse(errors) - metrics.mae(errors),
    ]


def _values(facts: Facts, rows: list[int]) -> list[float]:
    errors = facts.errors[rows]
    totals = facts.rss.value, facts.mse.value, facts.rmse.value, facts.mae.value
    return [*facts.predictions[rows], *errors, *metrics.squares(errors), *totals]


def _rows_near(numbers: Sequence[Number], columns: list[Floats]) -> list[int]:
    """The rows with a value that one of the numbers may state, the closest matches first."""
    said, first = np.unique(np.array([number.size for number in numbers], float), return_index=True)
    steps = np.array([numbers[at].step() for at in first], float)
    found = []
    for column in map(np.abs, columns):
        nearest = np.searchsorted((said[1:] + said[:-1]) / 2, column)
        gaps = np.abs(column - said[nearest]) / steps[nearest]
        least = np.full(len(said), 0.5)
        np.minimum.at(least, nearest, gaps)
        best = np.flatnonzero(gaps == least[nearest])
        found += [(gaps[row], int(row)) for row in best[np.unique(nearest[best], True)[1]]]
    return [row for _, row in sorted(found)]
