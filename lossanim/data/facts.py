"""Everything that can be said of a table. The narration and the scenes both read it from here."""

import hashlib
import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lossanim import metrics
from lossanim.data import lines
from lossanim.data.dataset import Dataset
from lossanim.data.figure import Figure
from lossanim.data.numerals import Precision, denoised, spell
from lossanim.data.rows import Rest, Row, overwhelmed, representatives, sample
from lossanim.data.subject import Subject
from lossanim.data.units import NO_UNIT, Unit, parse_unit, plural
from lossanim.metrics import Floats
from lossanim.problems import Problem

_PERCENT = parse_unit("%")
_CHECKPOINT = re.compile(r"later|epoch|step|iter|round|checkpoint|ckpt|after", re.IGNORECASE)
MOST_STAGES = 6


@dataclass(frozen=True)
class Stage:
    """One prediction column, or a loss that only the script gives."""

    name: str
    mse: Figure
    facts: "Facts | None"


@dataclass(frozen=True, eq=False)
class Facts:
    dataset: Dataset
    subject: Subject
    _origin: str = ""  # put before each figure's origin, to tell tables and variations apart
    _told: tuple[int, ...] | None = None  # a variation keeps the rows of its original

    # Words

    @property
    def item(self) -> str:
        return self.subject.item or "example"

    @property
    def items(self) -> str:
        return self.subject.items or plural(self.item)

    @property
    def quantity(self) -> str:
        return self.subject.quantity or "value"

    @property
    def unit(self) -> str:
        """The unit of an error, in the plural; empty if there is none."""
        return self._unit.of_differences.many

    @property
    def convention(self) -> str:
        """ "predicted minus actual", or the other way round."""
        return self.subject.convention.replace("-", "minus")

    @property
    def x_name(self) -> str:
        return self.dataset.taken.get("x", ("x",))[0]

    @property
    def y_name(self) -> str:
        return self.subject.quantity or self.dataset.taken.get("y", (self.quantity,))[0]

    # Totals

    @cached_property
    def n(self) -> Figure:
        return self._count(len(self.errors), "n")

    @cached_property
    def error_sum(self) -> Figure:
        total = _without_noise(self.errors.sum(), 10 * self._magnitudes.sum())
        return self.length(float(total), "error_sum", signed=True)

    @cached_property
    def size_sum(self) -> Figure:
        return self.length(float(metrics.sizes(self.errors).sum()), "size_sum")

    @cached_property
    def high_sum(self) -> Figure:
        return self.length(float(self.errors[self._overshoot > 0].sum()), "high_sum", signed=True)

    @cached_property
    def low_sum(self) -> Figure:
        return self.length(float(self.errors[self._overshoot < 0].sum()), "low_sum", signed=True)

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
        others = np.delete(self.errors, [row.index for row in self.rows])
        if not len(others):
            return None
        rss = self.area(metrics.rss(others), "rest.rss")
        size_sum = self.length(float(metrics.sizes(others).sum()), "rest.size_sum")
        return Rest(self._count(len(others), "rest.n"), rss, size_sum, sample(others, 60))

    @property
    def size_ratio(self) -> Figure:
        """The largest told miss over the smallest."""
        return self.ratio(self.largest.size, self.smallest.size, "size_ratio")

    @property
    def square_ratio(self) -> Figure:
        return self.ratio(self.largest.square, self.smallest.square, "square_ratio")

    def costs(self, row: Row) -> dict[str, Figure]:
        """What each loss charges for one row."""
        huber = self.area(metrics.huber([row.error.value], self.delta.value), f"huber.{row.number}")
        return {"mae": row.size, "mse": row.square, "huber": huber}

    def shares(self, row: Row) -> dict[str, Figure]:
        """The part that one row has in each metric's total."""
        terms = {
            "mae": metrics.sizes(self.errors),
            "mse": metrics.squares(self.errors),
            "huber": metrics.huber_terms(self.errors, self.delta.value),
        }
        return {
            name: self._percent(each[row.index], each.sum(), f"share.{name}")
            for name, each in terms.items()
        }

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
    def high_is_positive(self) -> bool:
        return self.subject.convention == "predicted - actual"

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

    @property
    def has_values(self) -> bool:
        """The table gives actual values, and not errors alone."""
        return self.dataset.actual is not None

    @property
    def has_x(self) -> bool:
        return self.dataset.x is not None and self.has_values

    @property
    def has_labels(self) -> bool:
        return self.dataset.labels is not None

    @property
    def fitted(self) -> bool:
        """The predictions are those of a least-squares line, as the table has none."""
        return self.has_values and not self.dataset.predicted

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

    # Whole columns, for geometry

    @cached_property
    def errors(self) -> Floats:
        if not self.has_values:
            return next(iter(self.dataset.errors.values()))
        exact = metrics.errors(self.actuals, self.predictions, self.subject.convention)
        return _without_noise(exact, self._magnitudes)

    @cached_property
    def actuals(self) -> Floats:
        """The actual values; zeros if the table gives errors alone."""
        return np.zeros_like(self.errors) if self.dataset.actual is None else self.dataset.actual

    @cached_property
    def predictions(self) -> Floats:
        if self.fitted:
            intercept, slope = lines.least_squares(self.xs, self.actuals)
            return intercept + slope * self.xs
        return next(iter(self.dataset.predicted.values())) if self.has_values else self._overshoot

    @property
    def xs(self) -> Floats:
        if self.dataset.x is None or not np.ptp(self.dataset.x):
            raise Problem(
                "a line needs an x column with at least two different values", self.source
            )
        return self.dataset.x

    # Making figures and variations

    @property
    def source(self) -> str:
        return self.dataset.source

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
            share=self._percent(square.value, self.rss.value, f"share.{number}"),
            too_high=bool(self._overshoot[index] > 0),
            too_low=bool(self._overshoot[index] < 0),
        )

    def level(self, value: float, origin: str = "") -> Figure:
        """A value of the quantity. It keeps more digits, so that differences can be followed."""
        precision = Precision(exact=7, digits=5, decimals=self.subject.decimals)
        return Figure(value, self._unit, self._origin + origin, precision=precision)

    def length(self, value: float, origin: str = "", signed: bool = False) -> Figure:
        """A figure in the unit of an error."""
        precision = Precision(decimals=self.subject.decimals)
        unit = self._unit.of_differences
        return Figure(value, unit, self._origin + origin, signed=signed, precision=precision)

    def area(self, value: float, origin: str = "") -> Figure:
        """A figure in the unit of a squared error."""
        return replace(self.length(value, origin), squared=True)

    def ratio(self, top: Figure, bottom: Figure, origin: str = "") -> Figure:
        value = top.value / bottom.value if bottom else 1.0
        precision = Precision(4, 4) if value < 1.05 else Precision(3, 2)  # a change must not read 1
        return Figure(value, NO_UNIT, self._origin + origin, counts=True, precision=precision)

    def _count(self, count: int, origin: str) -> Figure:
        return Figure(
            count, NO_UNIT, self._origin + origin, counts=True, precision=Precision(exact=9)
        )

    def _percent(self, part: float, whole: float, origin: str) -> Figure:
        value = float(100 * part / whole) if whole else 0.0
        # A share short of the whole must not round up to it.
        left = denoised(100 - value).adjusted()
        precision = Precision(3, 2, decimals=-left if 99.5 <= value < 100 else None)
        return Figure(value, _PERCENT, self._origin + origin, precision=precision)

    @cached_property
    def _unit(self) -> Unit:
        return parse_unit(self.subject.unit or self.dataset.unit)

    @property
    def _magnitudes(self) -> Floats:
        """The size of the numbers behind each error. A fit mixes all rows, and loses digits."""
        each = np.maximum(np.abs(self.actuals), np.abs(self.predictions))
        return np.full_like(each, 100 * each.max()) if self.fitted else each

    @cached_property
    def _overshoot(self) -> Floats:
        return self.errors if self.high_is_positive else -self.errors


def _without_noise(values: Floats | np.float64, magnitude: Floats | np.float64) -> Floats:
    """Drop the digits of a difference that lie past the 14th of the numbers it came from."""
    scale = 10.0 ** (13 - np.floor(np.log10(np.where(magnitude > 0, magnitude, 1))))
    return np.asarray(np.round(values * scale) / scale + 0.0)
