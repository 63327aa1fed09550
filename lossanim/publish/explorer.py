"""Every position of the page's slider, worked out here so that the browser computes no metric."""

import math
from dataclasses import replace
from typing import Any

from lossanim.data.facts import Facts
from lossanim.data.rows import Row
from lossanim.data.subject import Change
from lossanim.data.what_if import WhatIf

_METRICS = ("mae", "rmse", "mse", "huber")
_MOST_STEPS = 40  # to either side of the actual value
# In the units of the drawing.
_LARGEST_SIDE, _NARROWEST, _SPACING, _LETTER = 180, 520, 14, 8.5


def explore(facts: Facts) -> dict[str, Any]:
    """The drawing and the slider's stops, as plain data."""
    what_if = _what_if(facts)
    start, moving = what_if.start, what_if.row
    others = [row for row in start.rows if row.index != moving.index]
    told = [moving, what_if.moved] if facts.subject.what_if else [moving]
    errors = _errors(told, others)
    if not facts.high_is_positive:
        errors.reverse()  # to the right is always a higher prediction
    scale = _LARGEST_SIDE / max(map(abs, errors))

    squares, left = [], float(_SPACING)
    for row in others:
        square = _square(row, scale)
        slot = max(square["side"], _LETTER * len(square["error"]))
        squares.append(square | {"middle": round(left + slot / 2, 2)})
        left += slot + _SPACING
    width = left + _LARGEST_SIDE + _SPACING

    stops = []
    for error in errors:
        table = start if error == moving.error.value else what_if.with_error(error)
        stops.append(_stop(table, start, table.row_at(moving.index, moving.number), scale))
    return {
        "name": moving.name,
        "actual": moving.actual.label,
        "squares": squares,
        "middle": round(left + _LARGEST_SIDE / 2, 2),
        "left": round(min(width - _NARROWEST, 0) / 2, 2),
        "width": round(max(width, _NARROWEST), 2),
        "reach": _LARGEST_SIDE,
        "start": errors.index(moving.error.value),
        "stops": stops,
        "curves": {
            name: _curve(errors, [stop["values"][name] for stop in stops]) for name in _METRICS
        },
    }


def _what_if(facts: Facts) -> WhatIf:
    """The row that a what-if scene would move; of a table with too few misses, the first."""
    if facts.has_misses or facts.subject.what_if:
        return WhatIf(facts)
    change = Change(facts.first.index + 1, error=0)
    return WhatIf(replace(facts, subject=replace(facts.subject, what_if=change)))


def _errors(told: list[Row], others: list[Row]) -> list[float]:
    """Round errors to well past the other rows', and those that the lesson gives this row."""
    reach = max([1.05 * row.size.value for row in told] + [2 * row.size.value for row in others])
    reach = reach or told[0].actual.size.value / 5 or 1
    power = math.floor(math.log10(reach / _MOST_STEPS))
    step = next(each for each in (1, 2, 5, 10) if each * 10.0**power >= reach / _MOST_STEPS)
    count = math.ceil(reach / (step * 10.0**power))
    rounded = (float(f"{place * step}e{power}") for place in range(-count, count + 1))
    return sorted({*(row.error.value for row in told), *rounded})


def _square(row: Row, scale: float) -> dict[str, Any]:
    return {
        "side": round(row.size.value * scale, 2),
        "tone": "high" if row.too_high else "low" if row.too_low else "exact",
        "above": row.error > 0,  # as in the video
        "error": row.error.bare.label,
    }


def _stop(table: Facts, start: Facts, row: Row, scale: float) -> dict[str, Any]:
    texts = {"predicted": row.predicted.label, "error": row.error.label, "area": row.square.label}
    values = {}
    for name in _METRICS:
        now, before = getattr(table, name), getattr(start, name)
        values[name], texts[name] = now.value, now.label
        factor = table.ratio(now, before).digits
        texts[f"{name}-factor"] = "" if factor == "1" else f"× {factor}"
    return {"square": _square(row, scale), "texts": texts, "values": values}


def _curve(errors: list[float], values: list[float]) -> list[tuple[float, float]]:
    """The values as points in a 100 by 100 box, from its top left."""
    first, width = errors[0], errors[-1] - errors[0]
    top, height = max(values), max(values) - min(values) or 1
    return [
        (round(100 * (error - first) / width, 2), round(100 * (top - value) / height, 2))
        for error, value in zip(errors, values, strict=True)
    ]
