import numpy as np
import pytest
from scipy import special, stats
from sklearn import linear_model
from sklearn import metrics as sk

from lossanim import api, metrics
from lossanim.api import Table
from lossanim.data import lines
from lossanim.data.fit import Fit
from lossanim.data.what_if import WhatIf


def course(name):
    return api.check(name).script.tables["data"]


@pytest.mark.parametrize("seed", range(20))
def test_agrees_with_scikit_learn_and_scipy(seed):
    rng = np.random.default_rng(seed)
    actual, predicted = rng.normal(size=(2, rng.integers(1, 200))) * 10.0 ** rng.integers(-6, 12)
    errors = metrics.errors(actual, predicted)
    delta = float(np.abs(errors).mean())
    close = lambda value: pytest.approx(value, rel=1e-12, abs=0)  # noqa: E731
    assert metrics.mse(errors) == close(sk.mean_squared_error(actual, predicted))
    assert metrics.rss(errors) == close(sk.mean_squared_error(actual, predicted) * len(actual))
    assert metrics.rmse(errors) == close(sk.root_mean_squared_error(actual, predicted))
    assert metrics.mae(errors) == close(sk.mean_absolute_error(actual, predicted))
    assert metrics.huber(errors, delta) == close(special.huber(delta, errors).mean())
    assert (metrics.errors(actual, predicted, "actual - predicted") == -errors).all()


@pytest.mark.parametrize("bad", [[], [1, np.nan], [np.inf], [[1, 2]]])
@pytest.mark.parametrize("metric", [metrics.rss, metrics.mse, metrics.rmse, metrics.mae])
def test_refuses_what_has_no_metric(metric, bad):
    with pytest.raises(ValueError):
        metric(bad)


def test_the_houses():
    facts = course("mse")
    assert [row.error.value for row in facts.rows] == [20e3, 30e3, 10e3, -30e3, -20e3]
    assert (facts.error_sum, facts.size_sum, facts.mae) == (10_000, 110_000, 22_000)
    assert (facts.rss.shown, facts.mse.shown) == ("2.7 billion", "540 million")
    assert facts.rmse.value == pytest.approx(23_237.90, abs=0.005)
    assert [stage.mse.value for stage in facts.stages] == [540e6, 300e6, 100e6]
    assert not facts.has_outlier


def test_the_worked_table():
    change = WhatIf(course("cost-functions"))
    digits = lambda f: [f.rss.digits, f.mse.digits, f.rmse.bare.digits, f.mae.bare.digits]  # noqa: E731
    assert [row.error.value for row in change.before.rows] == [10, -20, 20]
    assert digits(change.before) == ["900", "300", "17.32", "16.67"]
    assert digits(change.after) == ["3,000", "1,000", "31.62", "26.67"]
    assert change.moved_more == "RMSE"


def test_the_outlier():
    change = WhatIf(course("outliers"))
    digits = lambda f: [each.bare.digits for each in (f.mae, f.mse, f.rmse, f.huber)]  # noqa: E731
    assert digits(change.before) == ["8", "80", "8.9", "37.975"]
    assert digits(change.after) == ["17.6", "704", "26.5", "133.75"]
    assert [share.digits for share in change.shares.values()] == ["64%", "91%", "77%"]
    assert (change.factors["rmse"].label, change.factors["mae"].label) == ("≈ 3", "2.2")
    assert metrics.outliers(change.after.errors).tolist() == [False, False, True, False, False]
    assert not change.before.has_outlier


def test_anscombes_lines():
    fit = Fit(course("best-fit"))
    assert (fit.squares.equation, fit.squares.facts.mse.digits) == (
        "y ≈ 3.0025 + 0.4997x",
        "1.2506",
    )
    assert (fit.absolute.equation, fit.absolute.facts.mae.digits) == ("y = 4.01 + 0.345x", "0.3877")


@pytest.mark.parametrize("seed", range(10))
def test_each_line_is_the_best_by_its_own_loss(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 10, 30) + 1000 * (seed % 2)
    y = rng.normal() * x + rng.standard_t(2, 30)
    usual = stats.linregress(x, y)
    assert lines.least_squares(x, y) == pytest.approx((usual.intercept, usual.slope))

    median = linear_model.QuantileRegressor(alpha=0).fit(x[:, None], y).predict(x[:, None])
    intercept, slope = lines.least_absolute(x, y)
    assert np.abs(intercept + slope * x - y).sum() == pytest.approx(np.abs(median - y).sum())

    intercept, slope = lines.least_huber(x, y, 0.8)
    pull = np.clip(intercept + slope * x - y, -0.8, 0.8)  # the loss's gradient
    assert (pull.mean(), (pull * (x - x.mean())).mean()) == pytest.approx((0, 0), abs=1e-5)


@pytest.mark.parametrize("seed", range(30))
def test_a_what_if_makes_an_outlier_or_takes_one_back(seed):
    rng = np.random.default_rng(seed)
    errors = rng.standard_t(2, rng.integers(3, 40)).round(2) + 0.005
    change = WhatIf(Table({"error": errors}).read())
    assert (change.after.errors != change.before.errors).sum() == 1
    assert change.grows != change.before.has_outlier
    assert metrics.outliers(change.wild.errors)[change.row.index]
