"""Tables for tests: awkward ones by name, and seeded random ones."""

import numpy as np

from lossanim.api import Table


def _table(actual, errors, labels=None, later=(), **words):
    actual = np.array(actual, dtype=float)
    columns = {"actual": actual, "predicted": actual + errors}
    columns |= {
        f"predicted epoch {n}": actual + np.multiply(errors, f) for n, f in enumerate(later, 2)
    }
    return Table(columns | ({"name": labels} if labels else {}), **words)


def random_table(seed, with_x=False):
    rng = np.random.default_rng(seed)
    rows = int(rng.choice([3, 4, 5, 6, 7, 12, 24, 300]))
    scale = 10.0 ** int(rng.integers(-6, 12))
    digits = int(rng.integers(0, 4))
    actual = np.round(rng.uniform(20, 90, rows), digits) * scale
    errors = (np.round(rng.standard_t(2, rows) * 5, digits) + 0.5) * scale
    unit = rng.choice(["dollars", "minutes", "none", "percent", "CHF", "kWh", "widgets"])
    if with_x:
        x = rng.uniform(0, 50, rows).round(1)
        return Table({"x": x, "y": rng.normal() * x * scale + errors}, unit=str(unit))
    return _table(actual, errors, later=rng.uniform(0.2, 1.5, rng.integers(0, 6)), unit=str(unit))


_RNG = np.random.default_rng(0)
_LONG = [
    "Rua do Comércio, edifício norte, 4.º andar",
    "Москва",
    "Ελλάδα",
    '#read("x") <b>',
    "*",
    "R&D",
]
AWKWARD = {
    "one row": _table([12], [3.5], item="trip", unit="km"),
    "two rows": _table([12, 20], [1, -1]),
    "perfect": _table([1, 2, 3], [0, 0, 0]),
    "some exact": _table([5, 6, 7, 8, 9], [0, 2, 0, -1, 4], later=[2], item="day", unit="°C"),
    "all too low": _table([50, 60, 70, 80], [-1, -2, -2, -5], item="student", unit="percent"),
    "ties": _table([10, 20, 30, 40], [2, -2, 2, -2], later=[1]),
    "outlier": _table([30, 40, 35, 28, 45], [2, 600, -3, 4, -2.5], item="delivery", unit="minutes"),
    "long labels": _table(range(100, 700, 100), [12.5, -30, 8, 21, -5, 17], _LONG, unit="euros"),
    "tiny": _table([3e-6, 5e-6, 4e-6], [1.2e-6, -3.4e-7, 8e-7], unit="V"),
    "huge": _table(_RNG.uniform(1, 9, 6) * 1e12, _RNG.normal(size=6) * 1e11, unit="dollars"),
    "two dozen": _table(_RNG.integers(200, 900, 24), _RNG.integers(-60, 90, 24), item="store"),
    "thousands": _table(
        _RNG.normal(70, 9, 5000), _RNG.normal(1, 4, 5000), later=[0.7, 0.5], unit="kg"
    ),
    "errors alone": Table({"residual": [1.5, -2, 0.25, 4]}, unit="seconds"),
}
