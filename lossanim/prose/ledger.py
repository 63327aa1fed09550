"""The values of a table that a script may state, and whether a number states one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lossanim import metrics
from lossanim.data.facts import Facts
from lossanim.metrics import Floats
from lossanim.prose import rules
from lossanim.prose.claims import Claim
from lossanim.prose.numbers import find_numbers
from lossanim.script.model import Sentence

Rows = NDArray[np.intp]
NEAR, FAR = 1.6, 4  # times as large or small


@dataclass(frozen=True)
class Fact:
    kind: str  # a key of rules.NAMES, or a piece of arithmetic
    value: float
    row: int | None = None  # for a loss, its stage

    def __str__(self) -> str:
        name = rules.NAMES.get(self.kind, self.kind)
        return name if self.row is None else f"{name} {self.row + 1}"


class Ledger:
    def __init__(self, facts: Facts, script: Iterable[Sentence]) -> None:
        numbers = [number for sentence in script for number in find_numbers(sentence.text)]
        self._sizes = np.array([number.size for number in numbers], float)
        self._steps = np.array([number.step() for number in numbers], float)
        self.n = len(facts.errors)
        self.columns: dict[str, Floats] = {"error": facts.errors}
        self.columns["square"] = metrics.squares(facts.errors)
        if facts.has_values:
            self.columns |= {"predicted": facts.predictions, "actual": facts.actuals}
        totals = {kind: getattr(facts, kind).value for kind in rules.NAMES if hasattr(Facts, kind)}
        totals["error_mean"] = facts.error_sum.value / self.n
        self.totals = {kind: Fact(kind, value) for kind, value in totals.items()}

    def mentions(self, fact: Fact) -> int:
        """How many numbers in the whole script have the size of `fact`."""
        return int(np.sum(np.abs(self._sizes - abs(fact.value)) <= self._steps / 2))

    def cell(self, kind: str, row: int) -> Fact:
        return Fact(kind, float(self.columns[kind][row]), int(row))

    def rows_with(self, claim: Claim, kind: str) -> Rows:
        return np.flatnonzero(agrees(claim, self.columns[kind]))

    def column_listed(self, claim: Claim) -> str | None:
        """The column that most of a list agrees with, if it has a number for each row."""
        if len(claim.mates) != self.n:
            return None
        mates = [replace(claim, number=number) for number in claim.mates]
        fits = {
            kind: sum(bool(agrees(*pair)) for pair in zip(mates, column, strict=True))
            for kind, column in self.columns.items()
        }
        best = max(fits, key=fits.__getitem__)
        return best if fits[best] > self.n / 2 else None

    def lists_whole(self, claim: Claim, kind: str) -> bool:
        """Whether the list that `claim` is in gives each row of a column once."""
        left = set(range(self.n))
        plus = "+" * any(number.negative for number in claim.mates)
        for number in (n if n.signed else replace(n, sign=plus) for n in claim.mates):
            rows = left.intersection(self.rows_with(replace(claim, number=number), kind).tolist())
            left -= {min(rows, default=-1)}
        return not left


def agrees(claim: Claim, values: ArrayLike) -> NDArray[np.bool_]:
    """Which of `values` the number states, at its own precision. With no sign, it is a size."""
    number = claim.number
    said, true = number.value, np.asarray(values) if number.signed else np.abs(values)
    close = np.abs(true - said) <= float(number.step(claim.hedged)) * 0.500001
    if claim.follows(rules.ABOVE):
        close |= (said <= true) & (true <= said * NEAR)
    elif claim.follows(rules.BELOW):
        close |= (said / NEAR <= true) & (true <= said)
    return np.asarray(close)


def is_slip(claim: Claim, fact: Fact, kept: int = 2) -> bool:
    """Whether it is off by only a sign, a tenfold or one digit, with `kept` digits still right."""
    step = float(claim.number.step(claim.hedged))
    typed = f"{float(claim.number.size) / step:.0f}"
    right, *shifted = (f"{abs(fact.value) * shift / step:.0f}" for shift in (1, 0.1, 10))
    same = "".join(a for a, b in zip(typed, right, strict=False) if a == b)
    if typed in (right, *shifted):
        return len(typed.rstrip("0")) >= kept
    return len(typed) == len(right) == len(same) + 1 and len(same.rstrip("0")) >= kept


def distance(claim: Claim, fact: Fact) -> float:
    """How many times as large one is as the other."""
    small, large = sorted((float(claim.number.size), abs(fact.value)))
    return large / small if small else 1e9 + large
