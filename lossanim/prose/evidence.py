"""A script's numbers beside a table's facts.

A grid has a line for each number and a column for each fact. One that is the same for every fact
has a single column, and one that is the same for every number is a single line.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lossanim.data.facts import Facts
from lossanim.metrics import Floats
from lossanim.prose import words, working
from lossanim.prose.claims import Claim, found
from lossanim.prose.cues import (
    NAMES,
    STEPS,
    SUBJECTS,
    named_rows,
    numbers_a_row,
    quotes_later_columns,
)
from lossanim.prose.ledger import Ledger, Mask
from lossanim.prose.words import Kinds

Grid = NDArray[Any]

SMALL = 12  # whole numbers up to this are common in any prose


class Evidence:
    def __init__(self, claims: Sequence[Claim], facts: Facts) -> None:
        losses = [stage.mse.value for stage in facts.stages[1:] if stage.facts]
        quoted = bool(losses) and any(quotes_later_columns(claim, losses) for claim in claims)
        self.claims = claims
        self.size = self.each(lambda c: c.number.size)
        self.numbers_row = self.holds(lambda c: numbers_a_row(c, len(facts.errors)))
        numbered = [int(size) - 1 for size in self.size[self.numbers_row]]
        self.ledger = Ledger(facts, [claim.number for claim in claims], numbered, quoted)
        self.of = self.ledger.of
        self.row, self.count = self.of(*words.ROW), self.of("n")
        self.true = np.abs(self.ledger.values)

        self.leeway = self.each(lambda c: c.leeway)
        self.digits = self.each(lambda c: len(c.number.size.normalize().as_tuple().digits))
        self.detail = np.minimum(np.log10(1 + self.size / self.leeway / 2), 3)  # in digits
        self.whole = self.size % 1 == 0
        self.small = self.whole & (self.size <= SMALL)
        self.hedged = self.holds(lambda c: c.hedged)
        self.signed = self.holds(lambda c: c.number.signed or any(m.negative for m in c.mates))
        self.in_words = self.holds(lambda c: c.number.in_words)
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
        self.exact: Mask = self.agrees & (self.apart < 1e-9)
        self.unmatched = self.differs.all(1, keepdims=True)
        self.only_later = self.unmatched & self.among(self.ledger.later)

        self.row_after, self.row_before, self.row_earlier = np.array(
            list(named_rows(claims, self.ledger))
        ).T[:, :, None]
        self.steps = list(working.steps(claims))

    # Words

    def each(self, measure: Callable[[Claim], Any]) -> Floats:
        return np.array([measure(claim) for claim in self.claims], float)[:, None]

    def holds(self, test: Callable[[Claim], Any]) -> Mask:
        return self.each(lambda claim: bool(test(claim))) > 0

    def says(self, pattern: str, part: str = "text") -> Mask:
        return self.holds(lambda claim: found(pattern, getattr(claim, part)))

    def cued(self, read: Callable[[Any], Kinds], part: str = "") -> Mask:
        """The facts of the kinds that a claim, or one part of it, speaks for."""
        return np.array([self.of(*read(getattr(c, part) if part else c)) for c in self.claims])

    def cued_otherwise(self, read: Callable[[str], Kinds], part: str) -> Mask:
        cued = self.cued(read, part)
        return np.asarray(cued.any(1, keepdims=True) & ~cued)

    @cached_property
    def named(self) -> Mask:
        """The words leave no doubt, as in "the MSE is" or "the third house is off by"."""
        miss = self.cued(SUBJECTS.plainly) | self.says("^[^#]*§ too (?:high|low)")
        in_row = self.row_before == self.ledger.rows
        cell = miss & self.of("error") & in_row
        cell &= self.says(r"^(?:\w+ #)?(?:[^#]|item #)*§") & ~self.says("squar|@.*@")
        cell |= self.cued(SUBJECTS.first, "clause") & self.says(words.OF_ROW) & in_row
        total = self.cued(STEPS.plainly) & self.cued(SUBJECTS.last, "clause") & self.of(*words.SUMS)
        total &= ~self.says(f"{words.ONE_SIDE}|{words.PART}")
        metric = self.cued(NAMES.plainly) & ~self.of("loss") & self.says(words.STATED)
        doubts = "|".join([words.SUPPOSING, words.MAYBE, words.ELSEWHERE, words.MOVING])
        doubted = self.says(doubts, "earlier") | self.says(doubts) | (self.listed > 0)
        doubted |= self.says("|".join([words.DENIED, words.IDIOM, words.CHANGED, words.QUALIFIED]))
        return np.asarray((metric | cell | total) & ~doubted)

    @cached_property
    def in_whole_column(self) -> Mask:
        """Its list holds all of the fact's column, in whatever order."""
        values, n = self.ledger.values, self.ledger.n
        columns = {tuple(np.sort(values[self.of(kind)])): (kind,) for kind in words.ROW}
        lists = (tuple(sorted(mate.value for mate in c.mates[: n + 1])) for c in self.claims)
        return np.array([self.of(*columns.get(each, ()) if each else ()) for each in lists])

    @property
    def phrased(self) -> Mask:
        phrases = words.PHRASES.items()
        return self.cued(lambda c: sum((kinds for each, kinds in phrases if c.says(each)), ()))

    @property
    def right_way(self) -> Mask:
        """The miss is said to be high or low, and is."""
        high = (self.ledger.values > 0) == self.ledger.high_is_positive
        return np.where(high, self.says(words.HIGH), self.says(words.LOW)) & self.of(*words.SIGNED)

    @property
    def right_operand(self) -> Mask:
        first, second = words.VALUES[:: -1 if self.ledger.high_is_positive else 1]
        minuend, subtrahend = self.says(f"§ {words.LESS} #"), self.says(f"# {words.LESS} §")
        return minuend & self.of(first) | subtrahend & self.of(second)

    # Values

    def among(self, values: Grid) -> Mask:
        return np.asarray((np.abs(values - self.size) <= self.leeway).any(1, keepdims=True))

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

    @property
    def repeated(self) -> Mask:
        _, group, counts = np.unique(self.size, return_inverse=True, return_counts=True)
        return np.asarray(counts[group].reshape(-1, 1) > 1)

    # Arithmetic

    @property
    def would_follow(self) -> Mask:
        """One step of arithmetic on the numbers beside it gives the fact, and does not give it."""
        made = working.one_step_away(self.claims)
        hits = sum(np.abs(each[:, None] - self.true) <= 0.003 * self.true for each in made.T)
        return np.asarray((hits > 0) & ~self.among(made))

    @property
    def mends_step(self) -> Mask:
        needed = np.full_like(self.size, np.nan)
        for step in self.steps:
            if not step.holds:
                needed[step.places, 0] = np.abs(step.needed)
        return np.asarray(np.abs(needed - self.true) <= 0.02 * self.true)
