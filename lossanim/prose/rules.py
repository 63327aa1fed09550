"""What the check notes of each number, and of each number beside each fact. "It" is the number."""

from collections.abc import Callable

import numpy as np

from lossanim.prose.evidence import Evidence, Grid
from lossanim.prose.naming import named
from lossanim.prose.working import from_earlier

Rules = dict[str, Callable[[Evidence], Grid]]

OF_A_NUMBER: Rules = {
    # Its form
    "how large it is": lambda e: np.minimum(np.log10(1 + e.size), 6) / 2,
    "how many digits it states": lambda e: e.detail,
    "it is whole": lambda e: e.whole,
    "it is 0": lambda e: e.size == 0,
    "it is 1": lambda e: e.size == 1,
    "it is a year": lambda e: e.holds(lambda c: c.is_year),
    "it is in words": lambda e: e.holds(lambda c: c.number.in_words),
    "it has a sign": lambda e: e.holds(lambda c: c.number.signed),
    "it is negative": lambda e: e.holds(lambda c: c.number.negative),
    "it has a unit": lambda e: e.holds(lambda c: c.has_unit or c.number.currency),
    "it numbers a row": lambda e: e.numbers_row,
    "how long its list is": lambda e: np.log1p(e.listed),
    "its list is a column long": lambda e: e.listed == e.ledger.n,
    # What would explain it
    "how many facts it agrees with": lambda e: np.log1p(e.agrees.sum(1, keepdims=True)),
    "it is a fact in thousands or millions": lambda e: e.among([*e.true / 1e3, *e.true / 1e6]),
    "it is a sum over some rows": lambda e: e.among(e.ledger.part_sums),
    "it is a metric worked another way": lambda e: e.among(e.ledger.other_means),
    "it is a column's mean, total or range": lambda e: e.among(e.ledger.of_columns),
    "it is of a later column": lambda e: e.among(e.ledger.later),
    "it is how many are high, low or left": lambda e: e.among(e.ledger.part_counts),
    "it follows from its neighbours": lambda e: e.among(e.made),
    "it follows from earlier numbers": lambda e: e.among(from_earlier(e.claims, e.ledger.n)),
    "its working holds": lambda e: e.in_working(holds=True),
    "its working fails": lambda e: e.in_working(holds=False),
}

BESIDE_A_FACT: Rules = {
    # Its value
    "it agrees": lambda e: e.agrees,
    "it is exactly the fact": lambda e: e.agrees & (e.apart < 1e-9),
    "how close it is": lambda e: np.exp(-10 * e.apart),
    "how far off it is": lambda e: np.minimum(e.apart, 3),
    "it is larger": lambda e: e.size > e.true,
    "it differs in sign": lambda e: e.differs & (abs(e.true - e.size) <= e.leeway),
    "it differs in one digit": lambda e: e.digit_off,
    "it differs by a power of ten": lambda e: e.power_off,
    "another number agrees with the fact": lambda e: e.agrees.sum(0) > e.agrees,
    "the fact follows from its neighbours": lambda e: e.would_follow,
    "the fact would put its working right": lambda e: e.mends_step,
    # Its row
    "its sentence names the row": lambda e: e.row_before == e.ledger.rows,
    "its sentence names another": lambda e: (e.row_before >= 0) & (e.row_before != e.ledger.rows),
    "the row is named after it": lambda e: e.row_after == e.ledger.rows,
    "its paragraph named the row": lambda e: e.row_earlier == e.ledger.rows,
    "it has the row's place in a list": lambda e: e.in_place & (e.listed > 1),
    "its list is the whole column": lambda e: e.in_whole_column,
    # Its words
    "it is high or low, as the fact is": lambda e: e.right_way,
    "the fact is named beyond doubt": named,
}
