"""Which row a script is speaking of, when it does not say so each time."""

import numpy as np

from lossanim.prose.ledger import Fact, Rows


class Thread:
    """Rows are told in order, and each thing is said of a row once."""

    def __init__(self, count: int) -> None:
        self._count = count
        self.row, self.sure = 0, False
        self._said: set[str] = set()

    def turn_to(self, row: int, sure: bool) -> None:
        self.row, self.sure, self._said = row % self._count, sure, set()

    def move_on(self, to_the_next: bool) -> None:
        if self._said:
            self.turn_to(self.row + 1, sure=to_the_next)

    def note(self, fact: Fact) -> None:
        assert fact.row is not None
        if fact.row != self.row or fact.kind in self._said:
            self.turn_to(fact.row, sure=False)
        self._said.add(fact.kind)

    def binds(self, kind: str) -> bool:
        """Whether the next value of this kind can only be that of the present row."""
        return self.sure and kind not in self._said

    def expects(self, kind: str) -> int:
        if kind == "square" and kind not in self._said and not self.sure:
            return 0
        return (self.row + (kind in self._said)) % self._count

    def likeliest(self, rows: Rows, kind: str) -> int:
        return int(rows[np.argmin((rows - self.expects(kind)) % self._count)])
