"""The values of a table that a script may state, and how they stand to one another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lossanim import metrics
from lossanim.data.facts import Facts
from lossanim.metrics import Floats
from lossanim.prose.numbers import Number
from lossanim.prose.words import ROW, VALUES, Kinds

Mask = NDArray[np.bool_]

_FIRST_ROWS, _MOST_ROWS = 12, 100  # of a long table: those that may be told, and that are weighed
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
_NEXT_STEP = {"square": "rss", "rss": "mse", "mse": "rmse", "size_sum": "mae"}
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

    def __init__(
        self, facts: Facts, numbers: Sequence[Number], named_rows: list[int], with_losses: bool
    ) -> None:
        self.n, self.high_is_positive = len(facts.errors), facts.high_is_positive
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
            *(Fact("loss", each.mse.value, at) for at, each in later.items() if with_losses),
        ]
        self.values = np.array([fact.value for fact in self.facts])
        self.rows = np.array([fact.row if fact.kind in ROW else np.nan for fact in self.facts])
        self._masks: dict[Kinds, Mask] = {}

        # Values that a script may rightly state, but that are never expected of it.
        self.asides = np.abs(_asides(facts, columns["square"]))
        self.later = np.abs([value for each in later.values() for value in _values(each, rows)])
        self.part_counts = np.array(
            [(facts.errors > 0).sum(), (facts.errors < 0).sum(), self.n - 1]
        )

        kinds, row = np.array([fact.kind for fact in self.facts]), self.rows
        self.same_kind = kinds[:, None] == kinds
        self.same_row = row[:, None] == row
        self.next_row = row[:, None] + 1 == row
        self.next_in_column = self.next_row & self.same_kind
        self.next_step = np.array([_NEXT_STEP.get(kind, "") for kind in kinds])[:, None] == kinds
        self.pair = self.in_row(VALUES, VALUES) & ~self.same_kind

    def of(self, *kinds: str) -> Mask:
        if kinds not in self._masks:
            self._masks[kinds] = np.array([fact.kind in kinds for fact in self.facts])
        return self._masks[kinds]

    def in_row(self, first: Kinds, then: Kinds) -> Mask:
        return np.asarray(self.of(*first)[:, None] & self.of(*then) & self.same_row)


def _asides(facts: Facts, squares: Floats) -> list[float]:
    """Running totals, the metrics without the worst row, and what a column averages or spans."""
    sizes, others = metrics.sizes(facts.errors), max(len(squares) - 1, 1)
    running = [each[:_FIRST_ROWS].cumsum()[1:-1] for each in (squares, sizes)]
    rss, size_sum = squares.sum() - squares.max(), sizes.sum() - sizes.max()
    return [
        *np.concatenate(running),
        *(rss, rss / others, (rss / others) ** 0.5, size_sum, size_sum / others),
        *(
            float(f(each))
            for each in (facts.actuals, facts.predictions)
            for f in (np.mean, np.sum, np.ptp)
        ),
    ]


def _values(facts: Facts, rows: list[int]) -> list[float]:
    errors = facts.errors[rows]
    totals = facts.rss.value, facts.mse.value, facts.rmse.value, facts.mae.value
    return [*facts.predictions[rows], *errors, *metrics.squares(errors), *totals]


def _rows_near(numbers: Sequence[Number], columns: list[Floats]) -> list[int]:
    """The rows with a value that one of the numbers may state, the closest matches first."""
    said = np.array([number.size for number in numbers], float)
    steps = np.array([number.step() for number in numbers], float)
    found = []
    for column in map(np.abs, columns):
        order = np.argsort(column)
        above = np.searchsorted(column[order], said).clip(1, len(order) - 1)
        for rows in (order[above - 1], order[above]):
            gaps = np.abs(column[rows] - said) / steps
            found += [(gap, int(row)) for gap, row in zip(gaps, rows, strict=True) if gap <= 0.5]
    return [row for _, row in sorted(found)]
