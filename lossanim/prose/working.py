"""Arithmetic that a script works aloud, such as "300 minus 280 is 20"."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import nan

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lossanim.metrics import Floats
from lossanim.prose.claims import Claim
from lossanim.prose.words import GIVES, LESS, OPERATOR

_RECENT = 6
_IS = rf"(?:,? (?:which )?{GIVES}|(?<=squared)[,:]) (?:an? \w+ )?§"
_SQUARE = r"#(?:,? squared|²| times itself)|\bsquar(?:e|ing)(?: of| the| that)? #"
_QUOTIENT = r"#,? (?:divided by|[/÷]|over) #|\bdivid\w+ (?:that |the )?# by #"

# Each wording, the name of its result, and what each number would be if the others were right.
_KINDS: list[tuple[str, str, Callable[[Floats], Sequence[float]]]] = [
    (_SQUARE, "the square of", lambda x: (abs(x[1]) ** 0.5, x[0] ** 2)),
    (r"\broot of (?:that |the )?#|√#", "the root of", lambda x: (x[1] ** 2, abs(x[0]) ** 0.5)),
    (rf"# {LESS} #", "the difference of", lambda x: (x[2] + x[1], x[0] - x[2], x[0] - x[1])),
    (r"# (?:times|[×x]) #", "the product of", lambda x: (x[2] / x[1], x[2] / x[0], x[0] * x[1])),
    (_QUOTIENT, "the quotient of", lambda x: (x[2] * x[1], x[0] / x[2], x[0] / x[1])),
    (
        r"#(?:,? (?:plus|\+) #)+",
        "the sum of",
        lambda x: (*x[:-1] + x[-1] - sum(x[:-1]), sum(x[:-1])),
    ),
]


@dataclass(frozen=True)
class Step:
    """One piece of working. The last of its numbers is the result."""

    name: str
    places: range
    needed: Sequence[float]
    holds: bool


def steps(claims: Sequence[Claim]) -> Iterator[Step]:
    for place, claim in enumerate(claims):
        if not claim.says(_IS) or claim.says(
            f"§(?:{OPERATOR}#|²| squared[,.]| squared and| ?%| per ?cent)"
        ):
            continue
        for wording, name, solve in _KINDS:
            if said := re.search(f"(?:{wording}){_IS}", claim.text):
                places = range(place - said[0].count("#"), place + 1)
                *given, _ = own = [claims[at] for at in places]
                with np.errstate(all="ignore"):
                    needed = solve(np.array([each.number.value for each in own]))
                if own[0].says(f"#{OPERATOR}§") or not np.isfinite(needed[-1]):
                    continue
                # A number with decimals may itself be rounded, and so put the result out.
                holds = _states(claim, needed[-1]) or any(
                    _states(each, value) and each.number.value % 1 and each.leeway < value / 20
                    for value, each in zip(needed, given, strict=False)
                )
                name = f"{name} {' and '.join(each.number.text for each in given)}"
                yield Step(name, places, needed, holds)


def _states(claim: Claim, value: float) -> bool:
    return abs(claim.number.value - (value if claim.number.signed else abs(value))) <= claim.leeway


def one_step_away(claims: Sequence[Claim]) -> Floats:
    """For each number, all that one unspoken step makes of those beside it in its paragraph."""
    sizes = np.pad([float(claim.number.size) for claim in claims], 2)
    paragraph = np.pad([claim.paragraph for claim in claims], 2, constant_values=-1)
    a, b, c, d = (
        np.where(np.roll(paragraph, by) == paragraph, np.roll(sizes, by), np.nan)[2:-2]
        for by in (2, 1, -1, -2)
    )
    with np.errstate(all="ignore"):
        pairs = ((a, b), (b, c), (c, d))
        made = [each for x, y in pairs for each in _one_step(x, y)]
        made += [b**2, c**2, b**0.5, c**0.5]
    made = [np.where((each == b) | (each == c), np.nan, each) for each in made]
    lists = [
        float(sum(mate.size for mate in before.mates)) if before.mates and not own.place else np.nan
        for before, own in zip([claims[0], *claims], claims, strict=False)
    ]
    return np.column_stack([*made, lists])


def from_earlier(claims: Sequence[Claim], n: int) -> Floats:
    """For each number, all that one step makes of the last few and the number of rows."""
    sizes = np.pad(
        [float(claim.number.size) for claim in claims], (_RECENT, 0), constant_values=nan
    )
    recent = sliding_window_view(sizes[:-1], _RECENT)[:, ::-1].T
    with np.errstate(all="ignore"):
        pairs = combinations([*recent, np.full(len(claims), n)], 2)
        made = [each for x, y in pairs for each in _one_step(x, y)]
    return np.column_stack([*made, *recent**2, *recent**0.5, *recent.cumsum(0)[1:]])


def _one_step(x: Floats, y: Floats) -> tuple[Floats, ...]:
    return x + y, abs(x - y), x * y, x / y, y / x
