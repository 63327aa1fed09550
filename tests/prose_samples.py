"""The sample scripts in prose_scripts/, and errors planted in them.

NAME.txt holds scripts on NAME.csv, parted by `=====`. They are right as they stand, and each number
that states a fact of the table is in <angle brackets>. The network learns from `tuning`, choices
are made on `trial`, and `held_out` is only ever scored.
"""

import math
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from lossanim.prose.numbers import Number, find_numbers
from lossanim.prose.style import restyled

SCRIPTS = Path(__file__).parent / "prose_scripts"


@dataclass(frozen=True)
class Sample:
    name: str
    table: Path
    parts: tuple[str, ...]  # every second one is marked
    mistake: str = ""  # the kind of error planted,
    wrong: tuple[int, ...] = ()  # and in which parts

    @property
    def text(self) -> str:
        return "".join(self.parts)

    @property
    def is_short(self) -> bool:
        """One to four sentences, and not a whole lesson."""
        return self.table.stem.endswith("-short")

    @cached_property
    def marked(self) -> dict[int, Number]:
        return {at: find_numbers(self.parts[at])[0] for at in range(1, len(self.parts), 2)}

    @property
    def rows(self) -> int:
        return len(self.table.read_text(encoding="utf-8").splitlines()) - 1

    def from_end(self, at: int) -> int:
        """A marked number's place among all, counted from the end since a title is not read."""
        return -1 - len(find_numbers("".join(self.parts[at + 1 :])))

    def around(self, at: int) -> str:
        before, after = "".join(self.parts[:at]), "".join(self.parts[at + 1 :])
        return repr(f"{before[-70:]}<{self.parts[at]}>{after[:30]}")


def samples(folder: Path) -> Iterator[Sample]:
    for path in sorted(folder.glob("*.txt")):
        for place, text in enumerate(path.read_text(encoding="utf-8").split("=====\n"), 1):
            parts = tuple(re.split("[<>]", text))
            yield Sample(f"{path.stem}-{place}", path.with_suffix(".csv"), parts)


def planted(sample: Sample, chance: random.Random) -> Iterator[Sample]:
    """For each marked number, a script with a slip in a leading digit, and one with another."""
    marked = sample.marked
    for at, number in marked.items():
        values = _wrong_values(sample, number, chance)
        changes = {kind: {at: value} for kind, value in values.items()}
        if number.size > 12 and (later := dict(_carried_on(sample, at, abs(values["digit"])))):
            changes["carried on"] = changes["digit"] | later
        for kind in ("digit", chance.choice(sorted(changes.keys() - {"digit"}))):
            typed = {place: restyled(marked[place], new) for place, new in changes[kind].items()}
            typed = {place: new for place, new in typed.items() if _is_wrong(sample, place, new)}
            if at in typed:
                parts = tuple(typed.get(place, part) for place, part in enumerate(sample.parts))
                yield replace(sample, parts=parts, mistake=kind, wrong=tuple(typed))


def _is_wrong(sample: Sample, at: int, typed: str) -> bool:
    """A changed number may still be true: "about 20" is, of 22. One in powers of ten is dropped."""
    [old], [new, *more] = find_numbers(sample.parts[at]), find_numbers(typed)
    hedged = re.search(r"(?i)(about|around|roughly|nearly|almost) $", sample.parts[at - 1])
    return not more and abs(new.value - old.value) > new.step(bool(hedged)) / 2


def _carried_on(sample: Sample, at: int, wrong: float) -> Iterator[tuple[int, float]]:
    """Later repeats of this number, and its square, mean or root, worked from the wrong one."""
    n, marked = sample.rows, sample.marked
    steps = [lambda x: x, lambda x: x * x, lambda x: x / n, lambda x: (x / n) ** 0.5, math.sqrt]
    for place, later in marked.items():
        fits = (f for f in steps if abs(f(float(marked[at].size)) / float(later.size) - 1) < 0.002)
        telling = later.size > 12 or later.size % 1  # a small whole number could be chance
        if place > at and telling and (step := next(fits, None)):
            yield place, math.copysign(step(wrong), later.value)


def _wrong_values(sample: Sample, number: Number, chance: random.Random) -> dict[str, float]:
    others, n = sample.marked.values(), sample.rows
    size, value = number.size.normalize(), number.value
    second_digit = len(size.as_tuple().digits) > 1
    slip = 10.0 ** (size.adjusted() - second_digit) * chance.choice([-2, -1, 1, 2, 3])
    digit = value + slip if (value + slip) * value > 0 else value - slip
    values = {"digit": digit}
    if value:
        step = float(number.step())
        powers = [10, *[0.1] * (size >= 100), *[1000] * number.body.endswith("illion")]
        values["power"] = value * chance.choice(powers)
        values["any"] = round(value * 2 ** chance.uniform(-1, 1) / step) * step
    else:
        values["digit"] = values["any"] = abs(slip)
    rest = [float(other.size) for other in others if other.size != size]
    if near := [each for each in rest if size / 3 < each < size * 3]:
        values["neighbour"] = math.copysign(chance.choice(near), value)
    if size > 12:  # the sum for the mean, say, or the MSE for its root
        values["wrong step"] = chance.choice([value * n, value / n, abs(value) ** 0.5])
    return values | ({"sign": -value} if number.signed else {})
