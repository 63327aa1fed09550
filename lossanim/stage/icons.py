"""A small picture of what a row is, and the two marks for actual and predicted values."""

from lossanim.stage.marks import Mark
from lossanim.stage.pen import Pen


def _disc(x: float, y: float, radius: float, sweep: int = 1) -> str:
    """Drawn against the sweep of what surrounds it, a disc is a hole."""
    arc = f"A {radius} {radius} 0 0 {sweep}"
    return f"M {x - radius} {y} {arc} {x + radius} {y} {arc} {x - radius} {y} Z "


def _hole(x: float, y: float, width: float, height: float) -> str:
    return f"M {x} {y} v {height} h {width} v {-height} Z "


_PANES = "".join(_hole(x, y, 7, 7) for x in (6, 15) for y in (9, 18))
_ICONS = {
    "house home property flat apartment": (
        "M 0 -47 L 20 -29 V -40 H 31 V -19 L 50 -2 L 44 5 L 0 -34.5 L -44 5 L -50 -2 Z "
        "M 0 -28 L 35 3.5 V 44 H -5 V 12 Q -5 9 -8 9 H -20 Q -23 9 -23 12 V 44 H -35 V 3.5 Z "
        + _PANES
    ),
    "delivery parcel package order shipment": (
        "M 0 -46 L 40 -26 L 0 -6 L -40 -26 Z M -43 -20 L -3 0 V 47 L -43 27 Z "
        "M 43 -20 V 27 L 3 47 V 0 L 19 -8 V 6 L 29 1 V -13 Z"
    ),
    "person patient student customer employee child player user": (
        _disc(0, -24, 21) + "M -38 45 C -38 16 -22 4 0 4 C 22 4 38 16 38 45 Z"
    ),
    "car trip ride vehicle journey": (
        "M -50 18 V 2 Q -50 -6 -40 -8 L -28 -28 H 18 L 33 -8 Q 50 -5 50 6 V 18 H 43 "
        "A 15 15 0 0 0 13 18 H -13 A 15 15 0 0 0 -43 18 Z M -23 -21 L -31 -8 H -7 V -21 Z "
        "M -1 -21 V -8 H 24 L 14 -21 Z " + _disc(-28, 19, 11) + _disc(28, 19, 11)
    ),
    "day week month quarter year": (
        "M -42 -36 H -27 V -46 H -18 V -36 H 18 V -46 H 27 V -36 H 42 V -19 H -42 Z "
        "M -42 -14 H 42 V 44 H -42 Z "
        + "".join(_hole(x, y, 14, 14) for x in (-30, -7, 16) for y in (-3, 19))
    ),
    "store shop branch restaurant": (
        "M -38 -40 H 38 L 48 -12 A 12 12 0 0 1 24 -12 A 12 12 0 0 1 0 -12 A 12 12 0 0 1 -24 -12 "
        "A 12 12 0 0 1 -48 -12 Z M -40 5 H 40 V 44 H 28 V 14 H 10 V 44 H -40 Z "
        + _hole(-30, 14, 30, 18)
    ),
}
_NEUTRAL = "M -42 -42 H 0 L 45 3 L 3 45 L -42 0 Z " + _disc(-20, -20, 8, sweep=0)


def icon(pen: Pen, key: str, item: str, x: float, y: float, size: float, color: str) -> Mark:
    noun = item.lower().split()[-1] if item.strip() else ""
    path = next((path for nouns, path in _ICONS.items() if noun in nouns.split()), _NEUTRAL)
    return pen.svg(key, path, x, y, size, color)


def actual_mark(pen: Pen, key: str, x: float, y: float, size: float = 24) -> Mark:
    """A disc, so that colour is never all that tells it from a prediction."""
    return pen.dots(key, [(x, y)], size / 2, "actual")


def predicted_mark(pen: Pen, key: str, x: float, y: float, size: float = 24) -> Mark:
    return pen.svg(key, "M 0 -50 L 50 0 L 0 50 L -50 0 Z", x, y, size * 1.35, "predicted")
