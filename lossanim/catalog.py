"""Each scene's name, beats and needs, as plain data, so that checking a lesson needs no Manim."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Beat:
    """A change in the picture. It starts on a link to `#name`, or on the figure of that name."""

    name: str
    seconds: float = 0.6  # shortened if the next beat comes sooner
    each: Literal["rows", "first", "stages", "texts", "metrics"] | None = None  # "name.1", ...
    optional: bool = False  # happens only if the author cues it
    live: bool = False  # the scene draws every frame of it, from `now.progress`
    also: str | None = None  # another figure that cues it


@dataclass(frozen=True)
class SceneSpec:
    name: str
    # Groups happen in this order; within a group, beats follow the words.
    beats: tuple[tuple[Beat, ...], ...]
    needs: tuple[str, ...] = ()  # keys of NEEDS
    options: Mapping[str, str] = field(default_factory=dict)  # with their defaults
    texts: Literal["title", "key_points", "quiz"] | None = None  # from the front matter
    continues: str | None = None  # after that scene, the beats they share are already told
    file: str | None = None  # of an author's own scene

    @property
    def module(self) -> str:
        """Where a bundled scene's class is."""
        return f"lossanim.scenes.{self.name.replace('-', '_')}"


METRICS = ("rss", "mse", "rmse", "mae", "huber")
NEEDS = {
    "has_values": "actual values, and not errors alone",
    "has_x": "an x column and a y column (name them with --x and --y)",
    "has_trend": "at least two prediction columns",
    "has_rival": "at least two prediction columns",
    "has_misses": "at least three rows whose prediction is not exact",
}


def _in_order(*groups: Beat | tuple[Beat, ...]) -> tuple[tuple[Beat, ...], ...]:
    return tuple(group if isinstance(group, tuple) else (group,) for group in groups)


def _if_cued(*names: str, seconds: float = 0.6) -> tuple[Beat, ...]:
    return tuple(Beat(name, seconds, optional=True) for name in names)


_FOCUS = Beat("row", 0.4, each="rows", optional=True)
_SUM = (Beat("sum", 1.8), Beat("rss"), _if_cued("dominant"))

_SPECS = (
    SceneSpec("title", _in_order(Beat("gaps", 1.0), Beat("squares", 1.2)), texts="title"),
    SceneSpec(
        "prediction",
        _in_order(
            (Beat("predicted", each="first"), Beat("actual", each="first")),
            Beat("gap", 0.8),
            (Beat("formula"), Beat("error", each="first", also="size")),
        ),
    ),
    SceneSpec(
        "errors",
        _in_order(
            Beat("rows", 1.2),
            (
                Beat("values", 0.9, optional=True),
                Beat("align", 1.3),
                _FOCUS,
                Beat("predicted", each="rows", optional=True),
                Beat("actual", each="rows", optional=True),
                Beat("error", each="rows", also="size"),
                Beat("rest", 1.0),
            ),
            _if_cued("high", "low", "both"),
        ),
    ),
    SceneSpec(
        "cancel",
        _in_order(
            Beat("add", 1.5),
            (Beat("high_sum"), Beat("low_sum")),
            Beat("error_sum"),
            Beat("sizes", 2.2),
            Beat("size_sum"),
        ),
    ),
    SceneSpec(
        "squares",
        _in_order(
            (Beat("formula"), Beat("square", 0.8, each="rows"), Beat("rest", 1.0)),
            (Beat("signs", 1.2), *_if_cued("weigh", "size_ratio", "square_ratio")),
        ),
    ),
    SceneSpec("sum", _in_order(*_SUM)),
    SceneSpec(
        "mean",
        _in_order(*_SUM, Beat("divide", 1.2), Beat("part", 1.1), Beat("mse")),
        continues="sum",
    ),
    SceneSpec("root", _in_order(Beat("unit"), Beat("side", 0.9), Beat("rmse"))),
    SceneSpec(
        "trend",
        _in_order(Beat("chart", 0.9), Beat("loss", 1.1, each="stages"), _if_cued("lower")),
        needs=("has_trend",),
    ),
    SceneSpec(
        "closing",
        _in_order(Beat("double", 1.1), Beat("triple", 1.1), Beat("dominate", 0.9)),
    ),
    SceneSpec(
        "residuals",
        _in_order(
            Beat("points", 1.0),
            Beat("line", 0.9),
            Beat("gaps", 1.2),
            (Beat("formula"), *_if_cued("low", "high", "both")),
        ),
        needs=("has_values",),
    ),
    SceneSpec(
        "two-models",
        _in_order(
            (Beat("first", 0.9), Beat("second", 0.9)),
            Beat("sums"),
            (Beat("sizes", 0.9), Beat("mae"), Beat("stage.2.mae")),
            (Beat("squares", 0.9), Beat("mse"), Beat("stage.2.mse")),
        ),
        needs=("has_rival",),
    ),
    SceneSpec(
        "formulas",
        _in_order(
            Beat("error"),
            (
                Beat("square"),
                Beat("sum"),
                Beat("mean", 0.9),
                Beat("root", 0.9),
                Beat("absolute", 0.9),
                *(Beat(f"note.{name}") for name in ("rss", "mse", "rmse", "mae")),
            ),
        ),
    ),
    SceneSpec(
        "table",
        _in_order(
            (
                *_if_cued("actuals", "predictions", "errors", "squares", "sizes", seconds=0.9),
                *(
                    Beat(column, 0.4, each="rows")
                    for column in ("actual", "predicted", "error", "square")
                ),
                *map(Beat, ("rss", "mse", "rmse")),
                Beat("size", 0.4, each="rows"),
                *map(Beat, ("size_sum", "mae")),
            )
        ),
    ),
    SceneSpec(
        "absolute",
        _in_order(Beat("sizes", 1.4), Beat("size_sum"), Beat("divide", 1.0), Beat("mae", 0.9)),
    ),
    SceneSpec(
        "question",
        _in_order(Beat("ask", 0.8), Beat("think", 4.0, live=True), Beat("answer")),
        options={"quiz": "1"},
        texts="quiz",
    ),
    SceneSpec(
        "what-if",
        _in_order(
            (*(Beat(name, optional=True) for name in METRICS), Beat("board", 0.9)),
            Beat("pick"),
            Beat("slide", 3.5, live=True),
            Beat("factor", each="metrics"),
        ),
        needs=("has_misses",),
        options={"metrics": "mae,mse,rmse,huber"},
    ),
    SceneSpec(
        "shares",
        _in_order(
            tuple(
                Beat(f"share.{name}", 1.0, also=f"after.share.{name}")
                for name in ("mae", "mse", "huber")
            )
        ),
        needs=("has_misses",),
    ),
    SceneSpec(
        "huber",
        _in_order(
            Beat("square", 1.1),
            Beat("delta", 0.8),
            Beat("line", 1.2),
            Beat("saving", 0.8),
            _if_cued("unit"),
        ),
    ),
    SceneSpec(
        "curves",
        _in_order(
            (Beat("absolute", 1.0), Beat("squared", 1.0), Beat("huber", 1.0), Beat("riders", 0.9)),
            Beat("slide", 3.5, live=True),
        ),
        needs=("has_misses",),
    ),
    SceneSpec(
        "choose",
        _in_order(Beat("card", 0.7, each="metrics"), _if_cued("units")),
        options={"metrics": "mse,mae,huber"},
    ),
    SceneSpec(
        "fit",
        _in_order(
            Beat("points", 1.0),
            Beat("flat", 0.9),
            Beat("gaps", 0.9),
            Beat("squares", 1.3),
            Beat("flat.mse", 0.9),
            Beat("turn", 4.0, live=True),
            Beat("past", 2.5, live=True),
            Beat("back", 2.0, live=True),
            (
                Beat("lowest", 0.8),
                Beat("equation"),
                *_if_cued("squares.slope", "squares.intercept"),
            ),
        ),
        needs=("has_x",),
    ),
    SceneSpec(
        "lines",
        _in_order(
            _if_cued("largest"),
            (
                Beat("absolute", 1.3),
                Beat("absolute.slope"),
                *_if_cued("compare", seconds=0.9),
                Beat("huber", 1.3),
                Beat("huber.slope"),
                Beat("mse"),
                Beat("mae"),
            ),
        ),
        needs=("has_x",),
    ),
    SceneSpec("recap", _in_order(Beat("point", 0.7, each="texts")), texts="key_points"),
)

SCENES = {spec.name: spec for spec in _SPECS}
