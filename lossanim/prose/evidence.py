"""A script's numbers beside a table's facts.

A grid has a line for each number and a column for each fact. One that is the same for every fact
has a single column.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lossanim.data.facts import Facts
from lossanim.metrics import Floats
from lossanim.prose import words, working
from lossanim.prose.claims import Claim, found
from lossanim.prose.cues import named_rows, numbers_a_row, quotes_later_columns
from lossanim.prose.ledger import Ledger, Mask

Grid = NDArray[Any]

SMALL = 12  # whole numbers up to this are common in any prose


class Evidence:
    def __init__(self, claims: Sequence[Claim], facts: Facts) -> None:
        self.claims = claims
        self.size = self.each(lambda c: c.number.size)
        self.numbers_row = self.holds(lambda c: numbers_a_row(c, len(facts.errors)))
        numbered = [int(size) - 1 for size in self.size[self.numbers_row]]
        self.ledger = Ledger(facts, [claim.number for claim in claims], numbered)
        self.of = self.ledger.of
        self.row, self.count = self.of(*words.ROW), self.of("n")
        self.true = np.abs(self.ledger.values)
        losses = self.ledger.values[self.of("loss")]
        quoted = len(losses) > 0 and any(quotes_later_columns(claim, losses) for claim in claims)
        self.in_play = ~self.of("loss") | quoted

        self.leeway = self.each(lambda c: c.leeway)
        self.detail = np.minimum(np.log10(1 + self.size / self.leeway / 2), 3)  # in digits
        self.whole = self.size % 1 == 0
        self.signed = self.holds(lambda c: c.number.signed or any(m.negative for m in c.mates))
        self.listed = self.each(lambda c: len(c.mates))
        self.in_place = self.each(lambda c: c.place) == self.ledger.rows

        self._powers = np.log10((self.size + 1e-9) / (self.true + 1e-9))
        self.apart = np.abs(self._powers)  # in powers of ten
        over = self.holds(lambda c: c.hedged_by(words.ABOVE))
        under = self.holds(lambda c: c.hedged_by(words.BELOW))
        bounds = np.where(self.size < self.true, over, under) & (self.apart < 0.1) & ~self.count
        same_sign = ~self.signed | (self.each(lambda c: c.number.value) * self.ledger.values >= 0)
        self.agrees: Mask = (bounds | (np.abs(self.true - self.size) <= self.leeway)) & same_sign
        self.differs: Mask = ~self.agrees

        self.row_after, self.row_before, self.row_earlier = np.array(
            list(named_rows(claims, self.ledger))
        ).T[:, :, None]
        self.row_named = np.fmax(self.row_before, self.row_earlier)
        self.steps = list(working.steps(claims))
        self.made = working.one_step_away(claims)

    # Words

    def each(self, measure: Callable[[Claim], Any]) -> Floats:
        return np.array([measure(claim) for claim in self.claims], float)[:, None]

    def holds(self, test: Callable[[Claim], Any]) -> Mask:
        return self.each(lambda claim: bool(test(claim))) > 0

    def says(self, pattern: str, part: str = "text") -> Mask:
        return self.holds(lambda claim: found(pattern, getattr(claim, part)))

    @cached_property
    def in_whole_column(self) -> Mask:
        """Its list holds all of the fact's column, in whatever order."""
        values, n = self.ledger.values, self.ledger.n
        columns = {tuple(np.sort(values[self.of(kind)])): (kind,) for kind in words.ROW}
        lists = (tuple(sorted(mate.value for mate in c.mates[: n + 1])) for c in self.claims)
        return np.array([self.of(*columns.get(each, ()) if each else ()) for each in lists])

    @property
    def right_way(self) -> Mask:
        """The miss is said to be high or low, and is."""
        high = (self.ledger.values > 0) == self.ledger.high_is_positive
        return np.where(high, self.says(words.HIGH), self.says(words.LOW)) & self.of(*words.SIGNED)

    # Values

    def among(self, values: ArrayLike) -> Mask:
        gaps = np.abs(np.abs(values) - self.size)
        return np.asarray((gaps <= self.leeway).any(1, keepdims=True))

    @property
    def far_off(self) -> Mask:
        """One of the two is under 1,000, and the other over 200 times as large."""
        less, more = np.minimum(self.size, self.true), np.maximum(self.size, self.true)
        return np.asarray((less > 0) & (less < 1000) & (more > 200 * less))

    @cached_property
    def power_off(self) -> Mask:
        """It has the fact's digits, and another power of ten."""
        power = np.round(self._powers)
        leeway = self.leeway * np.where(self.whole, 1, 10)
        near = np.abs(self.size - self.true * 10**power) <= leeway
        slip = (np.abs(power) == 1) | (power == 3) & (self.true >= 1000)
        return np.asarray(self.differs & near & slip & (np.abs(self.apart - abs(power)) < 0.05))

    @property
    def digit_off(self) -> Mask:
        step = self.each(lambda c: c.number.step(c.hedged))
        said, true = np.round(self.size / step), np.round(self.true / step)
        wrong = sum(said // 10**place % 10 != true // 10**place % 10 for place in range(9))
        return np.asarray(self.differs & (wrong == 1) & (self.apart <= 0.5))

    # Arithmetic

    @property
    def would_follow(self) -> Mask:
        """One step of arithmetic on the numbers beside it gives the fact."""
        hits = (np.abs(each[:, None] - self.true) <= 0.003 * self.true for each in self.made.T)
        return np.asarray(sum(hits) > 0)

    def in_working(self, holds: bool) -> Mask:
        places = [place for step in self.steps if step.holds == holds for place in step.places]
        return np.isin(range(len(self.claims)), places)[:, None]

    @property
    def mends_step(self) -> Mask:
        needed = np.full_like(self.size, np.nan)
        for step in self.steps:
            if not step.holds:
                needed[step.places, 0] = np.abs(step.needed)
        return np.asarray(np.abs(needed - self.true) <= 0.02 * self.true)
