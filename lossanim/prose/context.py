"""What a first look made of the other numbers in a script, as grids."""

from collections.abc import Callable, Hashable

import numpy as np

from lossanim.metrics import Floats
from lossanim.prose import words
from lossanim.prose.claims import Claim, found
from lossanim.prose.evidence import Evidence, Grid
from lossanim.prose.ledger import Mask

# What makes numbers a group. One with nothing for its key is in none.
_GROUPS: dict[str, Callable[[Claim], Hashable]] = {
    "sentence": lambda c: c.sentence + 1,
    "paragraph": lambda c: c.paragraph + 1,
    "list": lambda c: c.mates and (c.sentence, c.mates[0].start),
    "size": lambda c: c.number.size,
    "noun": lambda c: not found(f"^(?:{words.GLUE})$", c.next_word) and c.next_word,
    "wording": lambda c: not c.place and tuple(c.before.split()[-2:]),
}


class Context:
    def __init__(self, evidence: Evidence, belief: Floats) -> None:
        self.e, self.ledger, self.belief = evidence, evidence.ledger, belief
        self.factual = belief.sum(1, keepdims=True)
        self.wrong = (belief * evidence.differs).sum(1, keepdims=True)
        self.kind = belief @ self.ledger.same_kind
        self._groups = {name: _codes(evidence, key) for name, key in _GROUPS.items()}

        # The fact that the nearest number before it states, and the nearest after. A count is none.
        values, cells = belief * ~evidence.count, belief * evidence.row
        self.before, self.after = _nearest(values)
        self.cell_before, _ = _nearest(cells)

        # Whether another number states the fact, and rightly.
        right = belief * evidence.agrees
        self.told_before = np.minimum(right.cumsum(0) - right, 1)
        self.told_after = np.minimum(right.sum(0) - right.cumsum(0), 1)
        self.told = np.minimum(self.told_before + self.told_after, 1)
        self.untold = 1 - self.told
        others = self.ledger.same_kind & ~np.eye(len(self.ledger.facts), dtype=bool)
        self.column_told = self.told @ others / np.maximum(others.sum(0), 1)

    def beside(self, relation: Mask) -> Floats:
        """The fact comes, by this relation, after the one before or before the one after."""
        return np.asarray(self.before @ relation + self.after @ relation.T)

    def past(self, facts: Mask) -> Floats:
        """One of these facts has been told by now."""
        return np.asarray(np.minimum(self.told_before @ facts, 1)[:, None])

    def total(self, group: str, values: Grid) -> Floats:
        """The sum over the other numbers in its group."""
        codes = self._groups[group]
        sums = np.zeros((codes.max() + 1, values.shape[1]))
        np.add.at(sums, codes, values)
        return np.asarray(sums[codes] - values)

    def mean(self, group: str, values: Grid) -> Floats:
        codes = self._groups[group]
        others = np.maximum(np.bincount(codes)[codes] - 1, 1)
        return np.asarray(self.total(group, values) / others[:, None])


def _codes(evidence: Evidence, key: Callable[[Claim], Hashable]) -> Grid:
    codes: dict[Hashable, int] = {}
    return np.array([codes.setdefault(key(c) or object(), len(codes)) for c in evidence.claims])


def _nearest(belief: Floats) -> tuple[Floats, Floats]:
    """The belief of each number's neighbours; as far as one is no fact, that of the next one."""
    before, after, rest = np.zeros_like(belief), np.zeros_like(belief), 1 - belief.sum(1)
    for at in range(1, len(belief)):
        before[at] = belief[at - 1] + rest[at - 1] * before[at - 1]
        after[-at - 1] = belief[-at] + rest[-at] * after[-at]
    return before, after
