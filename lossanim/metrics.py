"""Errors and the losses made of them. Every figure in a lesson starts here."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Convention = Literal["predicted - actual", "actual - predicted"]

# Scales the median size of normally distributed errors to their standard deviation.
_MEDIAN_TO_SIGMA = 1.4826


def errors(
    actual: ArrayLike, predicted: ArrayLike, convention: Convention = "predicted - actual"
) -> Floats:
    """Each row's signed miss."""
    truth, guess = _column(actual), _column(predicted)
    if len(truth) != len(guess):
        raise ValueError(f"{len(truth)} actual values but {len(guess)} predictions")
    return {"predicted - actual": guess - truth, "actual - predicted": truth - guess}[convention]


def squares(errors: ArrayLike) -> Floats:
    return np.square(_column(errors))


def sizes(errors: ArrayLike) -> Floats:
    return np.abs(_column(errors))


def huber_terms(errors: ArrayLike, delta: float) -> Floats:
    """Half the square up to `delta`, and a straight line beyond it."""
    if not 0 < delta < np.inf:
        raise ValueError("delta must be a positive number")
    size = sizes(errors)
    capped = np.minimum(size, delta)
    return capped * (size - capped / 2)


def rss(errors: ArrayLike) -> float:
    """Residual sum of squares."""
    return float(squares(errors).sum())


def mse(errors: ArrayLike) -> float:
    """Mean squared error."""
    return float(squares(errors).mean())


def rmse(errors: ArrayLike) -> float:
    """Root mean squared error."""
    return float(np.sqrt(mse(errors)))


def mae(errors: ArrayLike) -> float:
    """Mean absolute error."""
    return float(sizes(errors).mean())


def huber(errors: ArrayLike, delta: float) -> float:
    """Mean Huber loss."""
    return float(huber_terms(errors, delta).mean())


def spread(errors: ArrayLike) -> float:
    """A standard deviation that outliers cannot drag: from the median of the non-zero sizes."""
    size = sizes(errors)
    return _MEDIAN_TO_SIGMA * float(np.median(size[size > 0])) if size.any() else 0.0


def outliers(errors: ArrayLike) -> NDArray[np.bool_]:
    """Which errors lie more than three spreads from zero."""
    return sizes(errors) > 3 * spread(errors)


def default_delta(errors: ArrayLike) -> float:
    """Huber's usual 1.345 spreads, to two digits so that it can be said; 1 if nothing missed."""
    return float(f"{1.345 * spread(errors):.2g}") or 1.0


def _column(values: ArrayLike) -> Floats:
    column = np.asarray(values, dtype=np.float64)
    if column.ndim != 1 or not len(column):
        raise ValueError("expected one column with at least one value")
    if not np.isfinite(column).all():
        raise ValueError("every value must be a finite number")
    return column
