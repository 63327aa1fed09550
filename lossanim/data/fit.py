"""Lines through a table's x and y, and how well each does."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from lossanim.data import lines
from lossanim.data.facts import Facts
from lossanim.data.figure import Figure
from lossanim.metrics import Floats


@dataclass(frozen=True)
class Line:
    intercept: Figure
    slope: Figure
    facts: Facts  # the table with this line's predictions

    @property
    def equation(self) -> str:
        equals = "≈" if self.intercept.rounded or self.slope.rounded else "="
        sign, slope = "−" if self.slope < 0 else "+", self.slope.size.digits
        return f"y {equals} {self.intercept.digits} {sign} {slope}{' ' * (' ' in slope)}x"

    def at(self, x: Floats) -> Floats:
        return self.intercept.value + self.slope.value * x


@dataclass(frozen=True)
class Fit:
    _facts: Facts

    @cached_property
    def flat(self) -> Line:
        """The mean, whatever x is."""
        return self.turned(0, "flat.")

    @cached_property
    def squares(self) -> Line:
        return self._line(lines.least_squares(self._facts.xs, self._facts.actuals), "squares.")

    @cached_property
    def absolute(self) -> Line:
        return self._line(lines.least_absolute(self._facts.xs, self._facts.actuals), "absolute.")

    @cached_property
    def huber(self) -> Line:
        delta = self.squares.facts.delta.value
        return self._line(lines.least_huber(self._facts.xs, self._facts.actuals, delta), "huber.")

    @property
    def tilts(self) -> bool:
        """The best line does visibly better than the flat one."""
        return self.squares.facts.mse.digits != self.flat.facts.mse.digits

    @property
    def disagree(self) -> bool:
        """The least-squares and least-MAE lines part by a fiftieth of the range of y."""
        gap = np.abs(self.squares.at(self._facts.xs) - self.absolute.at(self._facts.xs)).max()
        return bool(gap > np.ptp(self._facts.actuals) / 50)

    def turned(self, slope: float, origin: str = "") -> Line:
        """The line of this slope through the middle of the points."""
        x, y = self._facts.xs.mean(), self._facts.actuals.mean()
        return self._line((float(y - slope * x), slope), origin)

    def _line(self, line: lines.Line, origin: str) -> Line:
        facts, (intercept, slope) = self._facts, line
        noise = 1e-12 * np.abs(facts.actuals).max()
        intercept = intercept if abs(intercept) > noise else 0.0
        slope = slope if abs(slope) * np.ptp(facts.xs) > noise else 0.0
        return Line(
            facts.length(intercept, f"{origin}intercept").bare,
            facts.length(slope, f"{origin}slope").bare,
            facts.varied(intercept + slope * facts.xs, origin),
        )


fit = lru_cache(4)(Fit)
