"""One prediction moved, and what that does to every metric."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from lossanim import metrics
from lossanim.data.facts import Facts
from lossanim.data.figure import Figure
from lossanim.data.rows import Row
from lossanim.problems import Problem


@dataclass(frozen=True)
class WhatIf:
    """The lesson's own change; failing that, an outlier moved back or a typical row moved out."""

    before: Facts

    @property
    def row(self) -> Row:
        """The row that moves, as it was."""
        return self.start.rows[self._move[0]]

    @property
    def moved(self) -> Row:
        return self.after.rows[self._move[0]]

    @cached_property
    def start(self) -> Facts:
        """The table as it is, with the row that moves among those told."""
        change, facts = self.before.subject.what_if, self.before
        told = [row.index for row in facts.rows]
        if change is None or change.row - 1 in told:
            return facts
        if not 1 <= change.row <= facts.n.value:
            raise Problem(f"what_if names row {change.row} of {facts.n.label}", facts.source)
        told[told.index(facts.smallest.index)] = change.row - 1
        return replace(facts, _told=tuple(told))

    @cached_property
    def after(self) -> Facts:
        return self.with_error(self._move[1], "after.")

    @property
    def grows(self) -> bool:
        return self.moved.size > self.row.size

    @property
    def calm(self) -> Facts:
        """Of the two tables, the one where the row misses by less."""
        return self.start if self.grows else self.after

    @property
    def wild(self) -> Facts:
        return self.after if self.grows else self.start

    @property
    def shares(self) -> dict[str, Figure]:
        """The row's part in each total, where it misses by more."""
        facts = self.wild
        terms = {
            "mae": metrics.sizes(facts.errors),
            "mse": metrics.squares(facts.errors),
            "huber": metrics.huber_terms(facts.errors, facts.delta.value),
        }
        return {
            name: facts.percent(each[self.row.index], each.sum(), f"share.{name}")
            for name, each in terms.items()
        }

    @cached_property
    def factors(self) -> dict[str, Figure]:
        """How many times as large each metric is where the row misses by more."""
        return {
            name: self.before.ratio(
                getattr(self.wild, name), getattr(self.calm, name), f"factor.{name}"
            )
            for name in ("rss", "mse", "rmse", "mae", "huber")
        }

    @property
    def moved_more(self) -> str | None:
        """ "RMSE" or "MAE", whichever changed by the larger factor; None if they look alike."""
        rmse, mae = self.factors["rmse"], self.factors["mae"]
        return None if rmse.digits == mae.digits else "RMSE" if rmse > mae else "MAE"

    def at(self, progress: float) -> Facts:
        """The table part of the way from before (0) to after (1)."""
        if progress in (0, 1):
            return self.after if progress else self.start
        start, end = self.row.error.value, self._move[1]
        # A short number, so that the error on screen is the one behind the metrics.
        places = 2 - int(np.floor(np.log10(max(abs(start), abs(end)))))
        return self.with_error(round(start + (end - start) * progress, places), "between.")

    def with_error(self, error: float, origin: str = "") -> Facts:
        """The table with the moving row's error set to `error`."""
        facts, index = self.start, self.row.index
        column = (facts.predictions if facts.has_values else facts.errors).copy()
        flipped = facts.has_values and not facts.high_is_positive
        column[index] = facts.actuals[index] + (-error if flipped else error)
        return facts.varied(column, origin)

    @cached_property
    def _move(self) -> tuple[int, float]:
        """The place of the row among those told, and its new error."""
        facts, change = self.start, self.before.subject.what_if
        if change is not None:
            row = next(row for row in facts.rows if row.index == change.row - 1)
            error = change.error or 0.0
            if change.predicted is not None:
                convention = facts.subject.convention
                error = metrics.errors([row.actual.value], [change.predicted], convention)[0]
            return row.number - 1, float(error)
        misses = np.sort(metrics.sizes(facts.errors)[facts.errors != 0])
        if len(misses) < 3:
            raise Problem("a what-if needs at least three rows with an error", facts.source)
        if facts.has_outlier:
            row, size = facts.largest, np.median(misses[:-1])
        else:
            rows = [row for row in facts.rows if row.error]
            row = min(rows, key=lambda row: abs(row.size.value - np.median(misses)))
            size = 6 * misses[len(misses) // 2 + 1]  # an outlier even once the median has moved
        return row.number - 1, float(np.copysign(float(f"{size:.2g}"), row.error.value))


what_if = lru_cache(4)(WhatIf)
