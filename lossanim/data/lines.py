"""Straight lines through x and y, each the best by one loss. SciPy does the searching."""

import numpy as np

from lossanim import metrics
from lossanim.metrics import Floats

Line = tuple[float, float]  # intercept, slope


def least_squares(x: Floats, y: Floats) -> Line:
    slope = float(np.polyfit(x - x.mean(), y - y.mean(), 1)[0])  # centred, for far-off x
    return float(y.mean() - slope * x.mean()), slope


def least_absolute(x: Floats, y: Floats) -> Line:
    """For any slope the best intercept is a median, which leaves a convex search in one number."""
    from scipy.optimize import minimize_scalar

    def loss(slope: float) -> float:
        rest = y - slope * x
        return metrics.mae(rest - np.median(rest))

    start, step = least_squares(x, y)[1], float(np.ptp(y) / np.ptp(x)) or 1.0
    slope = minimize_scalar(loss, (start, start + step), method="golden", tol=1e-15).x
    slope = float(f"{slope:.10g}")
    return float(np.median(y - slope * x)), slope


def least_huber(x: Floats, y: Floats, delta: float) -> Line:
    from scipy.optimize import least_squares as minimize

    # In standard units, so that the tolerances mean the same for any table.
    u, v = (x - x.mean()) / x.std(), (y - y.mean()) / delta
    found = minimize(
        lambda line: line[0] + line[1] * u - v,
        least_squares(u, v),
        loss="huber",
        ftol=1e-14,
        gtol=1e-12,
    )
    slope = float(found.x[1] * delta / x.std())
    return float(found.x[0] * delta + y.mean() - slope * x.mean()), slope
