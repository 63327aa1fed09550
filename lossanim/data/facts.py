"""Everything that can be said of a table. The narration and the scenes both read it from here."""

import hashlib
import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lossanim import metrics
from lossanim.data.figure import Figure
from lossanim.data.numerals import spell
from lossanim.data.rows import Rest, Row, overwhelmed, representatives, sample
from lossanim.data.series import Series, without_noise
from lossanim.data.wording import Wording
from lossanim.metrics import Floats

_CHECKPOINT = re.compile(r"later|epoch|step|iter|round|checkpoint|ckpt|after", re.IGNORECASE)
MOST_STAGES = 6


@dataclass(frozen=True)
class Stage:
    """One prediction column, or a loss that only the script gives."""

    name: str
    mse: Figure
    facts: "Facts | None"


@dataclass(frozen=True, eq=False)
class Facts(Wording, Series):
    """The series put into words: as figures, and as things that are true or false of them."""

    _told: tuple[int, ...] | None = None  # a variation keeps the rows of its original

    # Totals

    @cached_property
    def n(self) -> Figure:
        return self.count(len(self.errors), "n")

    @cached_property
    def error_sum(self) -> Figure:
        total = without_noise(self.errors.sum(), 10 * self._magnitudes.sum())
        return self.length(float(total), "error_sum", signed=True)

    @cached_property
    def size_sum(self) -> Figure:
        return self.length(float(metrics.sizes(self.errors).sum()), "size_sum")

    @cached_property
    def high_sum(self) -> Figure:
        return self._sum(self._overshoot > 0, "high_sum")

    @cached_property
    def low_sum(self) -> Figure:
        return self._sum(self._overshoot < 0, "low_sum")

    @cached_property
    def rss(self) -> Figure:
        return self.area(metrics.rss(self.errors), "rss")

    @cached_property
    def mse(self) -> Figure:
        return self.area(metrics.mse(self.errors), "mse")

    @cached_property
    def rmse(self) -> Figure:
        return self.length(metrics.rmse(self.errors), "rmse")

    @cached_property
    def mae(self) -> Figure:
        return self.length(metrics.mae(self.errors), "mae")

    @cached_property
    def delta(self) -> Figure:
        return self.length(self.subject.delta or metrics.default_delta(self.errors), "delta")

    @cached_property
    def huber(self) -> Figure:
        return self.area(metrics.huber(self.errors, self.delta.value), "huber")

    def _sum(self, rows: NDArray[np.bool_], origin: str) -> Figure:
        return self.length(float(self.errors[rows].sum()), origin, signed=True)

    # Rows

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        """The rows that are told: all of a short table, four of a long one."""
        told = self._told or representatives(self.errors)
        return tuple(self.row_at(index, number) for number, index in enumerate(told, 1))

    @property
    def first(self) -> Row:
        """The opening example: the first told row that misses, if any does."""
        return next((row for row in self.rows if row.error), self.rows[0])

    @property
    def largest(self) -> Row:
        return max(self.rows, key=lambda row: row.size)

    @property
    def smallest(self) -> Row:
        """The smallest miss among the told rows; exact hits do not count."""
        return min(self.rows, key=lambda row: (not row.size, row.size))

    @cached_property
    def rest(self) -> Rest | None:
        untold = ~np.isin(np.arange(len(self.errors)), [row.index for row in self.rows])
        others = self.errors[untold]
        if not len(others):
            return None
        return Rest(
            n=self.count(len(others), "rest.n"),
            rss=self.area(metrics.rss(others), "rest.rss"),
            size_sum=self.length(float(metrics.sizes(others).sum()), "rest.size_sum"),
            high_sum=self._sum(untold & (self._overshoot > 0), "rest.high_sum"),
            low_sum=self._sum(untold & (self._overshoot < 0), "rest.low_sum"),
            errors=sample(others, 60),
        )

    @property
    def size_ratio(self) -> Figure:
        """The largest told miss over the smallest."""
        return self.ratio(self.largest.size, self.smallest.size, "size_ratio")

    @property
    def square_ratio(self) -> Figure:
        return self.ratio(self.largest.square, self.smallest.square, "square_ratio")

    def row_at(self, index: int, number: int) -> Row:
        error, labels = float(self.errors[index]), self.dataset.labels
        square = self.area(metrics.rss([error]), f"square.{number}")
        return Row(
            index=index,
            number=number,
            ordinal=spell(number, "ordinal"),
            name=labels[index] if labels and labels[index] else f"{self.item} {index + 1:,}",
            actual=self.level(float(self.actuals[index]), f"actual.{number}"),
            predicted=self.level(float(self.predictions[index]), f"predicted.{number}"),
            error=self.length(error, f"error.{number}", signed=True),
            size=self.length(abs(error), f"size.{number}"),
            square=square,
            share=self.percent(square.value, self.rss.value, f"share.{number}"),
            too_high=bool(self._overshoot[index] > 0),
            too_low=bool(self._overshoot[index] < 0),
        )

    def costs(self, row: Row) -> dict[str, Figure]:
        """What each loss charges for one row."""
        huber = self.area(metrics.huber([row.error.value], self.delta.value), f"huber.{row.number}")
        return {"mae": row.size, "mse": row.square, "huber": huber}

    # What holds of this table

    @property
    def perfect(self) -> bool:
        return not self.errors.any()

    @property
    def has_misses(self) -> bool:
        """At least three predictions are not exact."""
        return int(np.count_nonzero(self.errors)) >= 3

    @property
    def any_high(self) -> bool:
        return bool(self.high_sum)

    @property
    def any_low(self) -> bool:
        return bool(self.low_sum)

    @property
    def mixed_signs(self) -> bool:
        return self.any_high and self.any_low

    @property
    def nearly_cancel(self) -> bool:
        return self.mixed_signs and abs(self.error_sum.value) <= self.size_sum.value / 4

    @property
    def uneven(self) -> bool:
        """The largest told miss is plainly larger than the smallest."""
        return self.size_ratio > 1.2

    @property
    def has_outlier(self) -> bool:
        return bool(metrics.outliers(self.errors).any())

    @cached_property
    def overwhelmed(self) -> bool:
        """The largest error is over five times the next."""
        return overwhelmed(self.errors)

    @property
    def dominated(self) -> bool:
        """One row out of three or more makes up over half of the squared loss."""
        return self.n > 2 and self.largest.share > 50

    # Further prediction columns

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        """Each prediction column (of many, an even choice), then any losses from the script."""
        columns = list((self.dataset.predicted or self.dataset.errors).items())
        chosen = sample(np.arange(float(len(columns))), MOST_STAGES).astype(int)
        later = [columns[index] for index in chosen[1:]]
        tables = [(columns[0][0] if columns else "", self)]
        tables += [
            (name, self.varied(values, f"stage.{number}."))
            for number, (name, values) in enumerate(later, 2)
        ]
        losses: list[tuple[str, float, Facts | None]]
        losses = [(name, facts.mse.value, facts) for name, facts in tables]
        losses += [("", loss, None) for loss in self.subject.losses]
        return tuple(
            Stage(name, self.area(loss, f"loss.{number}"), facts)
            for number, (name, loss, facts) in enumerate(losses, 1)
        )

    @property
    def has_trend(self) -> bool:
        return len(self.stages) > 1

    @property
    def has_rival(self) -> bool:
        """There is a second prediction column."""
        return self.has_trend and self.stages[1].facts is not None

    @property
    def training(self) -> bool:
        """The later stages are one model over time, to judge by their names, and not rivals."""
        return self.has_trend and all(
            stage.facts is None or _CHECKPOINT.search(stage.name) for stage in self.stages[1:]
        )

    @property
    def loss_falls(self) -> bool:
        """Every stage has a lower loss than the one before."""
        pairs = zip(self.stages, self.stages[1:], strict=False)
        return self.has_trend and all(after.mse < before.mse for before, after in pairs)

    # Variations

    @cached_property
    def digest(self) -> str:
        """Changes whenever anything that can be said or drawn of this table does."""
        table = self.dataset
        words = (self.subject, self._origin, self._told, table.unit, table.taken, table.labels)
        found = hashlib.sha256(repr((words, [*table.predicted], [*table.errors])).encode())
        for column in (table.actual, table.x, *table.predicted.values(), *table.errors.values()):
            found.update(b"-" if column is None else column.tobytes())
        return found.hexdigest()

    def varied(self, column: Floats, origin: str) -> "Facts":
        """This table with other predictions (other errors, if it has errors alone)."""
        if self.has_values:
            table = replace(self.dataset, predicted={"": column})
        else:
            table = replace(self.dataset, errors={"": column})
        subject = replace(self.subject, delta=self.delta.value, losses=())
        return Facts(table, subject, self._origin + origin, tuple(row.index for row in self.rows))
