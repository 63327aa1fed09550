"""The signs that a number means a fact of the table. weights.toml says how much each counts.

"It" is the number. A rule gives a grid: for each number and each fact, how far the sign is there.
"""

from collections.abc import Callable

import numpy as np

from lossanim.prose import words as w
from lossanim.prose.context import Context
from lossanim.prose.cues import NAMES, STEPS, SUBJECTS
from lossanim.prose.evidence import Evidence, Grid

ALONE: dict[str, Callable[[Evidence], Grid]] = {
    # Which facts get stated
    "any fact": lambda e: np.ones(1),
    "a cell of a long table": lambda e: e.row * np.log(min(e.ledger.n, 12) / 5),
    "the count": lambda e: e.count,
    "a later loss": lambda e: e.of("loss"),
    "a one-sided sum, or Huber": lambda e: e.of(*w.SIDES, "huber"),
    # Its value
    "it is exactly the fact": lambda e: e.exact,
    "it agrees, for each digit": lambda e: e.agrees * e.detail,
    "it agrees, and is not round": lambda e: e.agrees & (e.digits > 1),
    "it agrees, and is 0, 1 or 2": lambda e: e.agrees & e.small & (e.size < 3),
    "it is a cell, rounded": lambda e: e.agrees & ~e.exact & e.row,
    "it differs": lambda e: e.differs,
    "it differs, for each digit": lambda e: e.differs * e.detail,
    "it differs, by how far": lambda e: (
        e.differs * np.minimum(e.apart, 1.2) * (e.true > 0) * ~e.named
    ),
    "it differs thirtyfold": lambda e: (e.apart > 1.5) & ~(e.small & (e.true == 0)) & ~e.named,
    "it differs, among few numbers": lambda e: e.differs & (len(e.claims) < 7),
    "it differs in one digit": lambda e: e.digit_off,
    "it differs by a power of ten": lambda e: e.power_off,
    "it differs by a power of ten, and is not round": lambda e: e.power_off & (e.digits > 1),
    "it has decimals and the fact has none": lambda e: ~e.whole & (e.true % 1 == 0) & ~e.power_off,
    "it differs, in a value": lambda e: e.differs & e.of(*w.VALUES),
    "it is another fact, also said elsewhere": lambda e: (
        e.differs & ~e.unmatched & e.repeated & (e.apart < 0.5)
    ),
    "it is a running total or the like": lambda e: (
        e.among(e.ledger.asides) & e.unmatched & (e.digits > 1)
    ),
    "it is in a later column": lambda e: e.only_later,
    # Its form
    "it is small": lambda e: e.small,
    "it is the word 'one'": lambda e: e.in_words & (e.size == 1),
    "it is a year": lambda e: e.holds(lambda c: c.is_year),
    "it is in words among digits": lambda e: e.in_words & (e.in_words.mean() < 0.5) & ~e.count,
    "it has a sign, as the fact does": lambda e: e.signed & e.of(*w.SIGNED),
    "it is hedged": lambda e: e.hedged,
    "it is hedged, and the fact is long": lambda e: e.hedged & (e.true.round(2) != e.true.round(6)),
    "it has the table's unit": lambda e: e.holds(lambda c: c.has_unit) & ~e.count,
    "it has a noun of its own": lambda e: e.says(w.NOUN_AFTER) & ~e.count,
    # Arithmetic
    "only the fact follows from its neighbours": lambda e: e.differs & e.would_follow,
    "the fact would put its working right": lambda e: e.differs & e.mends_step,
    # The words around it
    "the fact is named beyond doubt": lambda e: e.named,
    "a metric is plainly named": lambda e: e.cued(NAMES.plainly),
    "a step or subject is plainly named": lambda e: (
        e.cued(STEPS.plainly) | e.cued(SUBJECTS.plainly)
    ),
    "its clause names the metric": lambda e: e.cued(NAMES.every, "clause"),
    "its clause names the step": lambda e: e.cued(STEPS.last, "clause"),
    "its clause names the subject": lambda e: e.cued(SUBJECTS.every, "clause"),
    "its clause names another metric": lambda e: e.cued_otherwise(NAMES.last, "clause"),
    "its clause names another step": lambda e: e.cued_otherwise(STEPS.last, "clause"),
    "its clause names another subject": lambda e: e.cued_otherwise(SUBJECTS.every, "clause"),
    "the metric was named last": lambda e: e.cued(NAMES.latest),
    "the step was named last": lambda e: e.cued(STEPS.latest),
    "the subject was named last": lambda e: e.cued(SUBJECTS.latest),
    "the metric is named next": lambda e: e.cued(NAMES.next),
    "another step is named after it": lambda e: e.cued_otherwise(STEPS.first, "tail"),
    "the step is named after it": lambda e: e.cued(STEPS.first, "tail"),
    "the subject is named after it": lambda e: e.cued(SUBJECTS.first, "tail"),
    "it is a result": lambda e: e.says(rf"(?:\b{w.GIVES}|[:=]) §"),
    "its phrase suits the fact": lambda e: e.phrased,
    "it is on the fact's side of a minus": lambda e: e.right_operand,
    "it is high or low, as the fact is": lambda e: e.right_way,
    "its clause takes one side": lambda e: e.says(w.ONE_SIDE, "clause") & e.of(*w.SIDES),
    # Rows
    "its sentence names the row": lambda e: e.row_before == e.ledger.rows,
    "the row is named after it": lambda e: e.row_after == e.ledger.rows,
    "its paragraph named the row": lambda e: e.row_earlier == e.ledger.rows,
    "it is in a list, and the fact is no cell": lambda e: (e.listed > 1) & ~e.row,
    "its list is a column long": lambda e: (e.listed == e.ledger.n) & e.row,
    "it has the row's place in that list": lambda e: (e.listed == e.ledger.n) & e.in_place,
    "its list is the whole column": lambda e: e.agrees & e.in_whole_column,
    "it numbers a row": lambda e: e.numbers_row,
    # The count
    "it is divided by": lambda e: e.says(w.DIVISOR) & e.count,
    "it counts things": lambda e: e.says(w.PLURAL) & e.count,
    "it counts the items": lambda e: e.says(r"§ (?:\w+ ){0,2}items") & e.count,
    "it counts all": lambda e: e.says(w.ALL_OF) & e.count,
    "it counts some": lambda e: e.says(w.SOME_OF) & e.count,
    "it is how many are high, low or left": lambda e: (
        e.among(e.ledger.part_counts) & e.differs & e.count
    ),
    "it is just off the count": lambda e: (
        e.differs & e.whole & (abs(e.size - e.true) < 4) & e.count
    ),
    "it does not look like a count": lambda e: (
        e.count
        & e.holds(
            lambda c: c.number.signed or c.number.currency or c.mates or c.hedged or c.has_unit
        )
    ),
    "it counts, in a sentence about a row": lambda e: (e.row_before >= 0) & e.count,
    "it counts, in the first paragraph": lambda e: e.holds(lambda c: not c.paragraph) & e.count,
    # Talk of something else
    "it is in an idiom": lambda e: e.says(w.IDIOM),
    "it may be in an idiom": lambda e: e.says(w.MAYBE_IDIOM),
    "it is after a change": lambda e: e.says(w.CHANGED) & ~e.of("loss"),
    "it is a multiple, a bound or a margin": lambda e: e.says(w.QUALIFIED) & ~e.row & ~e.count,
    "it is denied": lambda e: e.says(w.DENIED) & e.differs,
    "it is of some rows only": lambda e: e.says(w.OF_SOME) & ~e.of(*w.SIDES),
    "its sentence supposes": lambda e: e.says(w.SUPPOSING, "before"),
    "its paragraph supposes": lambda e: e.says(w.SUPPOSING, "earlier"),
    "its sentence has a 'would' or an 'if'": lambda e: e.says(w.MAYBE),
    "its sentence is of another model": lambda e: e.says(w.ELSEWHERE),
    "its sentence is of training": lambda e: e.says(w.MOVING, "before") & ~e.of("loss"),
    "its paragraph is of training": lambda e: e.says(w.MOVING, "earlier") & ~e.of("loss"),
}

TOGETHER: dict[str, Callable[[Context], Grid]] = {
    # The first look
    "it seemed the fact": lambda c: c.belief,
    # Its neighbours
    "a neighbour is the same fact": lambda c: c.before + c.after,
    "a neighbour is in the next row": lambda c: c.beside(c.ledger.next_row),
    "a neighbour is next in the column": lambda c: c.beside(c.ledger.next_in_column),
    "a neighbour is the next step": lambda c: c.beside(c.ledger.next_step),
    "a neighbour is the row's other value": lambda c: c.beside(c.ledger.pair),
    "a neighbour is that, and the fact is untold": lambda c: c.beside(c.ledger.pair) * c.untold,
    "it follows the values of its error": lambda c: (
        c.before @ c.ledger.in_row(w.VALUES, ("error",))
    ),
    "its square follows": lambda c: c.after @ c.ledger.in_row(("square",), ("error",)),
    "the nearest cells are in its row": lambda c: (c.cell_before + c.after) @ c.ledger.same_row,
    # Numbers like it
    "its sentence is about the row": lambda c: c.mean("sentence", c.belief @ c.ledger.same_row),
    "its sentence is about the kind": lambda c: c.mean("sentence", c.kind),
    "its sentence has the fact already": lambda c: np.minimum(c.total("sentence", c.belief), 1),
    "its paragraph is about the kind": lambda c: c.mean("paragraph", c.kind),
    "its paragraph has the fact already": lambda c: np.minimum(c.total("paragraph", c.belief), 1),
    "its list is of the kind": lambda c: c.mean("list", c.kind),
    "its wording goes with the kind": lambda c: c.mean("wording", c.kind),
    "its wording goes with no facts": lambda c: c.mean("wording", 1 - c.factual),
    "its noun goes with facts": lambda c: c.mean("noun", c.factual),
    "the same number is the fact elsewhere": lambda c: c.mean("size", c.belief),
    "it differs, and so do others in its sentence": lambda c: (
        c.mean("sentence", c.wrong) * c.e.differs
    ),
    "its sentence is of a later column": lambda c: (
        c.mean("sentence", c.e.only_later) * ~c.e.of("loss")
    ),
    # What the script tells rightly
    "the fact was told before": lambda c: c.told_before,
    "the fact is told later": lambda c: c.told_after,
    "it differs from a fact told elsewhere": lambda c: c.e.differs * c.told,
    "it agrees with an untold total": lambda c: c.e.agrees * c.untold * ~c.e.row,
    "it agrees with a cell told elsewhere": lambda c: c.e.agrees * c.told * c.e.row,
    "it differs from the gap in a told column": lambda c: c.e.differs * c.column_told * c.untold,
    "the fact is named, and untold": lambda c: c.e.cued(NAMES.latest) * c.untold,
    "the step before is told, and the fact is not": lambda c: (
        c.untold * (c.told_before @ c.ledger.next_step / np.maximum(c.ledger.next_step.sum(0), 1))
    ),
    "it is a starting point, told before": lambda c: c.e.says(w.FROM) * c.told_before,
    # Its place in the lesson
    "no value is told yet": lambda c: (1 - c.past(~c.e.count)) * ~c.e.count,
    "nothing is told after it": lambda c: 1 - np.minimum(c.told_after.sum(1, keepdims=True), 1),
    "it is a cell, once a metric is told": lambda c: c.past(c.e.of(*w.MEANS)) * c.e.row,
    "it is supposed, once values are told": lambda c: (
        c.past(~c.e.count) * c.e.holds(lambda claim: claim.supposed)
    ),
    "it counts things, and no count is told yet": lambda c: (
        c.e.says(w.PLURAL) * (1 - c.told_before) * c.e.count
    ),
    "it counts things, and no cell is told yet": lambda c: (
        c.e.says(w.PLURAL) * (1 - c.past(c.e.row)) * c.e.count
    ),
    "it counts, between a sum and a mean": lambda c: (
        c.e.count * (c.before @ c.e.of(*w.SUMS) * (c.after @ c.e.of(*w.MEANS)))[:, None]
    ),
}
