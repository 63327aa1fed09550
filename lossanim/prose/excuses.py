"""Why a number is left alone, although it seems to mean a fact that it differs from."""

from collections.abc import Callable

import numpy as np

from lossanim.prose import words
from lossanim.prose.evidence import Evidence
from lossanim.prose.ledger import Mask

EXCUSES: dict[str, Callable[[Evidence], Mask]] = {
    "no delta is given for the Huber loss": lambda e: e.of("huber") & (not e.ledger.has_delta),
    "perhaps in thousands or millions": lambda e: e.far_off,
    "it does not say what it counts": lambda e: e.says(words.ALL_OF_THEM) & e.count,
    "a count of something else": lambda e: e.says(words.ALL_THINGS) & ~e.count,
    "a margin between two figures": lambda e: e.says(words.MARGIN) & e.of(*words.MEANS),
    "a multiple of a figure": lambda e: e.says(words.MULTIPLE),
    "the average of something else": lambda e: e.says(words.OTHER_AVERAGE),
    "a figure for some rows only": lambda e: e.says(words.SOME_ROWS) & e.of(*words.MEANS),
    "it is true of the row that is named": lambda e: (
        (e.agrees & (e.row_named == e.ledger.rows) & (e.listed == 0)) @ e.ledger.same_kind
    ),
    "it is true of some row, and names none": lambda e: (
        (e.agrees @ e.ledger.same_kind)
        & (e.row & e.holds(lambda c: c.is_lone))
        & (np.isnan(e.row_named) & np.isnan(e.row_after))
    ),
}
