"""Wordings that plainly say which fact a number means."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from lossanim.prose import words as w
from lossanim.prose.cues import NAMES, STEPS, SUBJECTS
from lossanim.prose.evidence import Evidence
from lossanim.prose.ledger import Mask

_WORDINGS: dict[str, Callable[[Evidence], Mask]] = {
    "the MSE is §": lambda e: _cued(e, NAMES.plainly) & ~e.of("loss") & e.says(w.STATED),
    "the squares add up to §": lambda e: (
        _cued(e, STEPS.plainly)
        & _cued(e, SUBJECTS.last, "clause")
        & e.of(*w.SUMS)
        & ~e.says(f"{w.ONE_SIDE}|{w.PART}")
    ),
    "the third house is off by §": lambda e: (
        (_cued(e, SUBJECTS.plainly) | e.says(w.TOO_FAR))
        & (e.row_before == e.ledger.rows)
        & e.of("error")
        & e.says(w.FIRST_VALUE)
        & ~e.says(w.SQUARE_OR_TWO_ROWS)
    ),
    "the prediction for the third house is §": lambda e: (
        _cued(e, SUBJECTS.first, "clause") & (e.row_before == e.ledger.rows) & e.says(w.OF_ROW)
    ),
}

# Talk of something other than the table, which puts any of those in doubt.
_IN_THE_PARAGRAPH = "|".join([w.SUPPOSING, w.MAYBE, w.ELSEWHERE, w.MOVING])
_IN_THE_SENTENCE = "|".join([_IN_THE_PARAGRAPH, w.DENIED, w.IDIOM, w.CHANGED, w.QUALIFIED])


@lru_cache(maxsize=1)  # it is a rule for the network, and then settles what that finds
def named(e: Evidence) -> Mask:
    doubted = e.says(_IN_THE_PARAGRAPH, "earlier") | e.says(_IN_THE_SENTENCE) | (e.listed > 0)
    return np.asarray(np.any([wording(e) for wording in _WORDINGS.values()], 0) & ~doubted)


def _cued(e: Evidence, read: Callable[[Any], w.Kinds], part: str = "") -> Mask:
    """The facts of the kinds that a claim, or one part of it, speaks for."""
    return np.array([e.of(*read(getattr(c, part) if part else c)) for c in e.claims])
