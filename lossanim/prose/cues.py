"""What the words around a number speak of: which kinds of fact, and which row."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import nan

from lossanim.metrics import Floats
from lossanim.prose import words
from lossanim.prose.claims import Claim, found
from lossanim.prose.ledger import Ledger
from lossanim.prose.words import Kinds

_CUES = list((words.NAMES | words.STEPS | words.SUBJECTS).items())
_CUE = re.compile(r"\b(?:" + "|".join(f"({cue})" for cue, _ in _CUES) + r")\b")
_ROW_NAME = re.compile(words.ROW_NAME)


@lru_cache(maxsize=1 << 14)
def _found(text: str) -> list[tuple[str, Kinds, int]]:
    """Each cue, what it speaks for, and where it ends."""
    return [(*_CUES[(cue.lastindex or 1) - 1], cue.end()) for cue in _CUE.finditer(text)]


class Cues:
    """Reads a text for the cues of one table of wordings."""

    def __init__(self, table: dict[str, Kinds]) -> None:
        self._table = table

    def _own(self, text: str) -> list[Kinds]:
        return [kinds for cue, kinds, _ in _found(text) if cue in self._table]

    def first(self, text: str) -> Kinds:
        return sum(self._own(text)[:1], ())

    def last(self, text: str) -> Kinds:
        return sum(self._own(text)[-1:], ())

    def latest(self, claim: Claim) -> Kinds:
        return self.last(claim.before) or self.last(claim.earlier or claim.previous)

    def plainly(self, claim: Claim) -> Kinds:
        """The cue that only links part from the number, as in "the MSE comes to"."""
        for cue, kinds, end in _found(claim.clause)[-1:]:
            if cue in self._table and found(f"^{words.LINKS}$", claim.clause[end:]):
                return () if claim.says(f"§{words.OPERATOR}#") else kinds
        return ()


NAMES, STEPS, SUBJECTS = map(Cues, (words.NAMES, words.STEPS, words.SUBJECTS))
ANY = Cues(dict(_CUES))


def quotes_later_columns(claim: Claim, losses: Floats) -> bool:
    """Until a script does, its losses in training are its own."""
    training = found(words.MOVING, claim.earlier + claim.text) or "loss" in NAMES.latest(claim)
    agrees = any(abs(loss - claim.number.value) <= claim.leeway for loss in losses)
    return (agrees and training) or claim.says(words.LATER_COLUMNS)


def numbers_a_row(claim: Claim, rows: int) -> bool:
    """It may be the 3 of "house 3"."""
    number = claim.number
    plain = not (number.signed or number.currency or claim.mates or claim.says(f"§ {words.ROWS}"))
    whole = 1 <= number.size <= rows and number.size % 1 == 0
    wording = words.ONE_AS_NUMBER if number.text.lower() == "one" else f"{words.NUMBERED}§"
    return plain and whole and claim.says(wording)


def named_rows(claims: Sequence[Claim], ledger: Ledger) -> Iterator[tuple[float, float, float]]:
    """For each number, the row named just after it, in its sentence before it, or else earlier."""
    places = {word: row for row, word in enumerate(words.ORDINALS.split("|"))}
    places |= dict.fromkeys(["last", "final", "finally"], ledger.n - 1)
    places |= dict.fromkeys(["worst", "biggest", "largest"], ledger.worst)
    places |= dict.fromkeys(["best", "smallest", "closest"], ledger.best)

    def rows(text: str, end: int) -> Iterator[tuple[float, int]]:
        """Each row named, and where. `end` is the place of the first number after the text."""
        for name in _row_names(text):
            if not name["number"]:
                yield places[name["place"]] if name["place"] else int(name["label"]), name.start()
            elif numbers_a_row(claim := claims[end - text.count("#", name.end() - 1)], ledger.n):
                yield float(claim.number.size) - 1, name.start()

    for place, claim in enumerate(claims):
        later = rows(claim.after, place + 1 + claim.after.count("#"))
        after = [row for row, at in later if found(f"^{words.OF_A_ROW}$", claim.after[:at])]
        before = [row for row, _ in rows(claim.before, place)]
        earlier = [row for row, _ in rows(claim.earlier, place - claim.before.count("#"))]
        yield [nan, *after][-1], [nan, *before][-1], nan if before else [nan, *earlier][-1]


@lru_cache(maxsize=1 << 14)
def _row_names(text: str) -> list[re.Match[str]]:
    return list(_ROW_NAME.finditer(text))
