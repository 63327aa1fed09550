"""Every real scene is played, and its labels and geometry are held to the metrics core."""

import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import av
import numpy as np
import pytest
from playing import Blind, play, screen_of, shots_of
from tables import AWKWARD, random_table
from test_figures import read

from lossanim import metrics
from lossanim.api import COURSE, Table
from lossanim.catalog import SCENES
from lossanim.data import lines
from lossanim.data.what_if import WhatIf
from lossanim.stage import Box, LessonScene, Now
from lossanim.stage.finder import scene_class
from lossanim.stage.marks import flatten
from lossanim.stage.pen import Pen
from lossanim.theme import Theme
from lossanim.video.job import Format
from lossanim.video.renderer import manim_set_to

TABLES = {"own": Table(), **AWKWARD} | {f"random {n}": random_table(n) for n in range(6)}
TABLES |= {f"points {n}": random_table(n, with_x=True) for n in range(4)}
FEW_MISSES = ("one row", "two rows", "perfect")
CASES = [
    (lesson, table)
    for lesson in COURSE
    for table in TABLES
    if (lesson != "best-fit" or table.startswith(("own", "points")))
    and (lesson == "mse" or table not in FEW_MISSES)
]


def says(screen, key, value):
    """The label is `value`, to the digits shown, and admits it if those are rounded."""
    text = screen.texts[key]
    number = text.removeprefix("MAE ").lstrip("=≈ ").replace("$", "").replace("€", "")
    for unit in ("%", " pp", " min", " km", " kg", " kWh", " CHF", " °C", " V", " s"):
        number = number.removesuffix(unit)
    number = number.replace("×10", " × 10")
    for short, scale in (("M", " million"), ("B", " billion"), ("T", " trillion")):
        number = number.replace(short, scale)
    tolerance = (0.05 if "%" in text or "share" in key else 0.006) if "≈" in text else 1e-9
    assert float(read(number)) == pytest.approx(value, rel=tolerance, abs=0), (screen.scene, key)


def in_proportion(drawn, values):
    drawn, values = np.array(drawn, dtype=float), np.abs(np.array(values, dtype=float))
    assert drawn.max() > 20 or not values.any()
    assert drawn == pytest.approx(values * drawn.max() / (values.max() or 1), rel=1e-6, abs=1e-6)


def errors_of(facts):
    if not facts.has_values:
        return facts.errors
    return metrics.errors(facts.actuals, facts.predictions, facts.subject.convention)


def told(facts):
    return {row.number: errors_of(facts)[row.index] for row in facts.rows}


def bars(screen, facts, axis=1, name="gap"):
    in_proportion(
        [screen.size(f"{name}.{n}")[axis] for n in told(facts)], list(told(facts).values())
    )


def prediction(screens, facts):
    row, end = facts.first, screens[-1]
    says(end, f"error.{row.number}", told(facts)[row.number])
    if facts.has_values:
        says(end, f"actual.{row.number}", facts.actuals[row.index])
        says(end, f"predicted.{row.number}", facts.predictions[row.index])


def errors(screens, facts):
    bars(screens[-1], facts)
    for number, error in told(facts).items():
        says(screens[-1], f"error.{number}", error)
        heights = screens[-1].points[f"gap.{number}"][:, 1] - screens[-1].points["axis"][0, 1]
        assert np.sign(heights.sum().round(9)) == np.sign(error)


def cancel(screens, facts):
    end, e = screens[-1], errors_of(facts)
    total = 0 if facts.fitted else e.sum()
    says(end, "error_sum", total)
    says(end, "size_sum", metrics.sizes(e).sum())
    keys = [
        "left_over",
        "total",
        *(f"{name}.{n}" for name in ("gap", "length") for n, v in told(facts).items() if v),
    ]
    values = [total, metrics.sizes(e).sum(), *[v for v in told(facts).values() if v] * 2]
    others = np.delete(e, [row.index for row in facts.rows]) * (1 if facts.high_is_positive else -1)
    for way, total in (("high", others[others > 0].sum()), ("low", others[others < 0].sum())):
        keys, values = keys + [f"length.{way}"] * bool(total), values + [total] * bool(total)
    in_proportion([end.size(key)[0] for key in keys], values)


def squares(screens, facts):
    bars(screens[-1], facts, axis=0)
    bars(screens[-1], facts, axis=1)
    for number, error in told(facts).items():
        says(screens[-1], f"square.{number}", metrics.rss([error]))


def poured(screens, facts):
    end, e = screens[-1], errors_of(facts)
    says(end, "rss", metrics.rss(e))
    each = metrics.squares(list(told(facts).values()))
    keys = [f"{name}.{n}" for name in ("gap", "ghost") for n in told(facts)]
    rest = [metrics.rss(e) - each.sum()] if facts.rest else []
    in_proportion([end.area(key) for key in keys + ["gap.rest"] * len(rest)], [*each, *each, *rest])


def mean(screens, facts):
    end, e = screens[-1], errors_of(facts)
    says(end, "mse", metrics.mse(e))
    says(end, "whole.rss", metrics.rss(e))
    whole = sum(end.area(key) for key in end.points if key.startswith("gap."))
    in_proportion([whole, end.area("first")], [metrics.rss(e), metrics.mse(e)])
    assert end.size("mean")[0] == pytest.approx(end.size("mean")[1])
    assert "zoom.words" in end.texts or end.area("mean") == pytest.approx(end.area("first"))


def root(screens, facts):
    end, e = screens[-1], errors_of(facts)
    says(end, "mse.value", metrics.mse(e))
    says(end, "rmse", metrics.rmse(e))
    shown = {n: error for n, error in told(facts).items() if f"gap.{n}" in end.points}
    drawn = [*end.size("mean"), *(end.size(f"gap.{n}")[1] for n in shown)]
    in_proportion(drawn, [metrics.rmse(e), metrics.rmse(e), *shown.values()])


def trend(screens, facts):
    end, columns = screens[-1], facts.dataset.predicted.values()
    losses = [metrics.mse(metrics.errors(facts.actuals, column)) for column in columns]
    floor = end.points["axes"][:, 1].min()
    numbers = range(1, len(losses) + 1)
    for number, loss in zip(numbers, losses, strict=True):
        says(end, f"loss.{number}", loss)
    in_proportion([end.points[f"dot.{n}"][:, 1].mean() - floor for n in numbers], losses)
    in_proportion([*(end.area(f"was.{n}") for n in numbers[:-1]), end.area("mean")], losses)


def closing(screens, facts):
    in_proportion(
        [screens[-1].area(k) for k in ("mean", "times.2", "times.3")], metrics.squares([1, 2, 3])
    )
    assert screens[-1].texts["loss.3.words"].startswith("9×")


def strokes(screen, key):
    ends = screen.points.get(key, np.zeros((0, 2))).reshape(-1, 4, 2)
    assert ends[:, 0, 0] == pytest.approx(ends[:, 3, 0])  # straight up or down
    return np.abs(ends[:, 3, 1] - ends[:, 0, 1])


def residuals(screens, facts):
    end, e = screens[-1], errors_of(facts)
    in_proportion(
        np.sort([*strokes(end, "plot.low"), *strokes(end, "plot.high")]), np.sort(np.abs(e))
    )
    says(end, "example.low", e.max())
    says(end, "example.high", e.min())


def two_models(screens, facts):
    end, columns = screens[-1], list(facts.dataset.errors.values())
    for number, e in enumerate(columns):
        says(end, f"{number}.Sum of errors", e.sum())
        says(end, f"{number}.MAE", metrics.mae(e))
        says(end, f"{number}.MSE", metrics.mse(e))
    in_proportion(
        [end.area(f"{m}.gap.{n}") for m in (0, 1) for n in (1, 2)],
        metrics.squares(np.ravel(columns)),
    )


def table(screens, facts):
    end, e = screens[-1], errors_of(facts)
    for name in ("rss", "mse", "rmse", "mae"):
        says(end, name, getattr(metrics, name)(e))
    for number, error in told(facts).items():
        for column, value in (("error", error), ("square", error**2), ("size", abs(error))):
            says(end, f"{column}.{number}", value)


def absolute(screens, facts):
    end, e = screens[-1], errors_of(facts)
    says(end, "mae", metrics.mae(e))
    keys = ["shared", "part", *(f"gap.{n}" for n in told(facts))]
    in_proportion(
        [end.size(k)[0] for k in keys],
        [metrics.sizes(e).sum(), metrics.mae(e), *told(facts).values()],
    )


def scores(facts, delta):
    e = errors_of(facts)
    found = {name: getattr(metrics, name)(e) for name in ("rss", "mse", "rmse", "mae")}
    return found | {"huber": metrics.huber(e, delta)}


def what_if(screens, facts):
    change, end = WhatIf(facts), screens[-1]
    after, start = (scores(each, facts.delta.value) for each in (change.after, facts))
    names = [name for name in after if f"{name}.value" in end.texts]
    assert len(names) == 4
    bars(end, change.after)
    for name in names:
        says(end, f"{name}.value", after[name])
    for name in names:
        was = end.points[f"{name}.was"][0, 0] - end.points[f"{name}.bar"][:, 0].min()
        assert end.size(f"{name}.bar")[0] / was == pytest.approx(after[name] / start[name])


def terms(e, delta):
    return {
        "mae": metrics.sizes(e),
        "mse": metrics.squares(e),
        "huber": metrics.huber_terms(e, delta),
    }


def shares(screens, facts):
    change, end = WhatIf(facts), screens[-1]
    for name, each in terms(errors_of(change.wild), facts.delta.value).items():
        share = each[change.row.index] / each.sum()
        says(end, f"share.{name}", 100 * share)
        assert end.area(f"{name}.part") / end.area(f"{name}.whole") == pytest.approx(share)


def curves(screens, facts):
    change, end = WhatIf(facts), screens[-1]
    for name, each in terms(list(told(change.wild).values()), facts.delta.value).items():
        says(end, f"{name}.cost", each[change.row.number - 1])
        heights = end.points[f"{name}.riders"].reshape(len(each), -1, 2).mean(axis=1)[:, 1]
        in_proportion(heights - end.points[f"{name}.axes"][0, 1], each)


def huber(screens, facts):
    end = screens[-1]
    x, y = end.points["huber"][::4].T
    e = (x - end.points["band"][:, 0].mean()) / (end.size("band")[0] / 2)  # in deltas
    in_proportion(y - end.points["axis"][0, 1], metrics.huber_terms(e, 1))
    assert facts.delta.digits in end.texts["delta"]


def choose(screens, facts):
    shown = {
        n: v
        for n, v in scores(facts, facts.delta.value).items()
        if f"{n}.value" in screens[-1].texts
    }
    assert len(shown) == 3
    for name, value in shown.items():
        says(screens[-1], f"{name}.value", value)


def fit(screens, facts):
    flat = next(screen for screen in screens if "flat.mse" in screen.told)
    slope, intercept = np.polyfit(facts.xs, facts.actuals, 1)
    for screen, line in ((flat, facts.actuals.mean()), (screens[-1], intercept + slope * facts.xs)):
        e = facts.actuals - line
        says(screen, "mse.value", metrics.mse(e))
        if len(e) <= 30:
            in_proportion([screen.area(f"square.{n}") for n in range(len(e))], metrics.squares(e))


def three_lines(screens, facts):
    x, y, end = facts.xs, facts.actuals, screens[-1]
    found = {
        "squares": lines.least_squares(x, y),
        "absolute": lines.least_absolute(x, y),
        "huber": lines.least_huber(x, y, facts.delta.value),
    }
    for kind, (intercept, slope) in found.items():
        e = y - intercept - slope * x
        says(end, f"{kind}.mse", metrics.mse(e))
        says(end, f"{kind}.mae", metrics.mae(e))
        if len(e) <= 150:
            in_proportion(strokes(end, f"{'plot' if kind == 'squares' else kind}.gaps"), e)


def title(screens, facts):
    missed = {n: error for n, error in told(facts).items() if error}
    if missed:
        in_proportion(
            [screens[-1].area(f"art.{n}") for n in missed], metrics.squares([*missed.values()])
        )


def formulas(screens, facts):
    terms = set(screens[-1].points)
    assert {"rss~power", "mse~mean", "rmse~radical", "mae~bars"} <= terms
    assert not {"rss~mean", "mse~radical", "mae~power"} & terms


def question(screens, facts):
    assert ["answer" in screen.texts for screen in (screens[-2], screens[-1])] == [False, True]


def recap(screens, facts):
    assert all(f"point.{number}" in screens[-1].texts for number in (1, 2, 3))


CHECKS = {name: globals().get(name.replace("-", "_")) for name in SCENES}
CHECKS |= {"sum": poured, "lines": three_lines}


@cache
def played(lesson, table):
    return [(shot, play(shot)) for shot in shots_of(lesson, TABLES[table])[1]]


@pytest.mark.parametrize(("lesson", "table"), CASES)
def test_labels_and_geometry_are_true_and_the_layout_is_clean(lesson, table):
    for shot, screens in played(lesson, table):
        assert [flaw for screen in screens for flaw in screen.flaws] == []
        CHECKS[shot.opening.view.spec.name](screens, shot.opening.facts)


def test_the_course_plays_every_scene_and_each_file_is_in_the_catalog():
    used = {shot.opening.view.spec.name for name in COURSE for shot, _ in played(name, "own")}
    files = {
        path.stem.replace("_", "-")
        for path in (Path(__file__).parents[1] / "scenes").glob("[a-z]*.py")
    }
    assert used == set(SCENES) == files


@pytest.mark.parametrize("lesson", COURSE)
def test_every_linked_beat_changes_the_picture(lesson):
    script, _ = shots_of(lesson, Table())
    for (view, chapters), (shot, _) in zip(script.shots, played(lesson, "own"), strict=True):
        links = {link for c in chapters for s in c.sentences for w in s.words for link in w.links}
        scene, before, so_far = scene_class(view.spec), None, shot.opening.told
        for step in shot.steps:
            so_far += step.beats
            marks = flatten(scene.picture(Now(shot.opening.facts, view, Pen(Theme()), so_far)))
            after = [(mark.key, mark.color, mark.points.tobytes()) for mark in marks]
            assert after != before or not links & set(step.beats), (view.spec.name, step.beats)
            before = after


@pytest.mark.parametrize(
    "plant",
    [
        lambda mark: replace(mark, text="= 560 million") if mark.key == "mse" else mark,
        lambda mark: replace(mark, points=mark.points * 1.02) if mark.key == "mean" else mark,
    ],
    ids=["wrong value", "wrong scale"],
)
def test_a_planted_fault_is_caught(plant):
    shot = next(shot for shot, _ in played("mse", "own") if shot.opening.view.spec.name == "mean")

    class Faulty(scene_class(SCENES["mean"])):
        @classmethod
        def picture(cls, now):
            return map(plant, flatten(super().picture(now)))

    with pytest.raises(AssertionError):
        mean(play(shot, Faulty), shot.opening.facts)


def test_the_layout_check_finds_each_kind_of_flaw():
    class Messy(LessonScene):
        name = "mean"

        @classmethod
        def picture(cls, now):
            yield now.pen.text("a", "one", 500, 500), now.pen.text("b", "two", 510, 505)
            yield now.pen.text("c", "tiny", 900, 500, 20), now.pen.text("d", "low", 900, 1000)
            yield now.pen.rect("wide", Box(1800, 300, 2000, 400), "loss")

    assert set(play(played("mse", "own")[1][0], Messy)[-1].flaws) == {
        "'one' overlaps 'two'",
        "'tiny' is smaller than 28 px",
        "'low' is in the caption band",
        "wide is off the frame",
    }


@pytest.mark.parametrize("part", [0.2, 0.37, 0.5, 0.81])
def test_live_counters_are_true_between_their_ends(part):
    def moment(lesson, name, told):
        shot = next(
            shot for shot, _ in played(lesson, "own") if shot.opening.view.spec.name == name
        )
        now = Now(shot.opening.facts, shot.opening.view, Pen(Theme()), told, told[-1:], part)
        marks = list(flatten(scene_class(SCENES[name]).picture(now)))
        screen = played(lesson, "own")[0][1][0]
        return replace(
            screen, texts={m.key: m.text for m in marks}, points={m.key: m.points for m in marks}
        )

    screen = moment("outliers", "what-if", ("board", "pick", "slide"))
    e = [float(read(screen.texts[f"error.{n}"].removesuffix(" min"))) for n in range(1, 6)]
    assert 8.5 < e[2] < 56.5
    says(screen, "mse.value", metrics.mse(e))
    says(screen, "mae.value", metrics.mae(e))
    says(screen, "huber.value", metrics.huber(e, 10))

    screen = moment("best-fit", "fit", ("points", "flat", "gaps", "squares", "flat.mse", "turn"))
    y = played("best-fit", "own")[0][0].opening.facts.actuals
    per_unit = np.ptp(screen.points["plot.points"][::16, 1]) / np.ptp(y)
    says(screen, "mse.value", metrics.mse(strokes(screen, "plot.gaps") / per_unit))


def test_a_scene_runs_under_plain_manim(tmp_path):
    file = Path(__file__).parents[1] / "scenes" / "mean.py"
    command = [sys.executable, "-m", "manim", "-r", "320,180", "--fps", "10", str(file), "Mean"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    with av.open(str(next(tmp_path.rglob("Mean.mp4")))) as video:
        frames = [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)]
    assert len(frames) > 50
    assert (frames[-1][..., 0] > 200).mean() > 0.05  # the mean square and its part of the total


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_needs_no_shot(name):
    with manim_set_to(Format(160, 90, 2)):
        scene = scene_class(SCENES[name])(renderer=Blind(None))
        scene.render()
    assert screen_of(scene).texts and not screen_of(scene).flaws
