"""A table's actual values, predictions and errors, whichever of them its columns give."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lossanim import metrics
from lossanim.data import lines
from lossanim.data.dataset import Dataset
from lossanim.data.subject import Subject
from lossanim.metrics import Floats
from lossanim.problems import Problem

_NOTHING = 1e-280  # a descent towards zero goes below this, where no scale fits in a float


@dataclass(frozen=True, eq=False)
class Series:
    dataset: Dataset
    subject: Subject

    @property
    def source(self) -> str:
        return self.dataset.source

    @property
    def high_is_positive(self) -> bool:
        return self.subject.convention == "predicted - actual"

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

    @cached_property
    def errors(self) -> Floats:
        if not self.has_values:
            return next(iter(self.dataset.errors.values()))
        exact = metrics.errors(self.actuals, self.predictions, self.subject.convention)
        return without_noise(exact, self._magnitudes)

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

    @cached_property
    def _overshoot(self) -> Floats:
        """Positive where the prediction is too high, whatever the sign convention."""
        return self.errors if self.high_is_positive else -self.errors

    @property
    def _magnitudes(self) -> Floats:
        """The size of the numbers behind each error. A fit mixes all rows, and loses digits."""
        each = np.maximum(np.abs(self.actuals), np.abs(self.predictions))
        return np.full_like(each, 100 * each.max()) if self.fitted else each


def without_noise(values: Floats | np.float64, magnitude: Floats | np.float64) -> Floats:
    """Drop the digits of a difference that lie past the 14th of the numbers it came from."""
    scale = 10.0 ** (13 - np.floor(np.log10(np.where(magnitude > _NOTHING, magnitude, 1))))
    return np.asarray(np.round(values * scale) / scale + 0.0)
