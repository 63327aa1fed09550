"""Comparing claims with a table, following the script's thread from sentence to sentence."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

import numpy as np

from lossanim.data.facts import Facts
from lossanim.metrics import Floats
from lossanim.prose import rules
from lossanim.prose.claims import Claim, Kinds, Reader, cues
from lossanim.script.model import Sentence

Status = Literal["verified", "contradicted", "unchecked"]

_REACH = 12  # a number this many times too large or small is taken to be about something else
_NEAR = 1.6  # the same, where the words say little
_SIGNED = ("error", "error_sum", "error_mean", "high_sum", "low_sum", "actual", "predicted")


@dataclass(frozen=True)
class Fact:
    kind: str
    value: float
    row: int | None = None  # for a loss, its stage

    def __str__(self) -> str:
        if self.row is None:
            return rules.NAMES.get(self.kind, self.kind)
        return f"{rules.NAMES[self.kind]}{' in row' * (self.kind != 'loss')} {self.row + 1}"


@dataclass(frozen=True)
class Verdict:
    claim: Claim
    status: Status
    fact: Fact | None = None
    why: str = ""  # it is unchecked
    is_loss: bool = False  # a later loss in training, whether or not the table has it
    turn: tuple[str, str] | None = None  # a wrong "too high" or "below", and its opposite


class Judge:
    def __init__(self, facts: Facts) -> None:
        self._facts, self._reader = facts, Reader(facts)
        errors = facts.errors
        self._columns: dict[str, Floats] = {"error": errors, "square": errors**2}
        if facts.has_values:
            self._columns |= {"predicted": facts.predictions, "actual": facts.actuals}
        self._totals = {
            kind: getattr(facts, kind).value for kind in rules.NAMES if hasattr(Facts, kind)
        } | {"error_mean": facts.error_sum.value / len(errors)}
        self._wrong: dict[Decimal, Fact] = {}
        self._topic: Kinds = ()
        self._row, self._row_is_sure = 0, False
        self._said: set[str] = set()  # of that row
        self._supposing = self._training = 0  # for how many more sentences

    def hear(self, sentence: Sentence) -> list[Verdict]:
        """A verdict on each number that the author typed."""
        shape, claims = self._reader.read(sentence, self._topic)
        supposes = bool(re.search(rules.SUPPOSING, shape)) and not re.search(rules.WORKING, shape)
        if re.search(rules.RETURNING, shape):
            self._supposing = 0
        if re.search(rules.MOVING, shape) and (
            self._training or "mse" in cues(shape) + self._topic
        ):
            self._training = 3
        if re.search(r"\b(?:next|another|other|rest)\b", shape) and self._said:
            self._turn_to(min(self._row + 1, len(self._facts.errors) - 1), sure=False)
        if not claims and (row := self._reader.named_row(shape)) is not None:
            self._turn_to(row, sure=True)
        verdicts = []
        for place, claim in enumerate(claims):
            verdict = self._verdict(claim, claims[place + 1 : place + 6], claims, shape)
            if verdict.status == "contradicted" and claim.number.size not in self._wrong:
                verdict = self._excused(verdict, supposes)
            if _is_marked(claim, claims[place + 1 : place + 2], sentence):
                verdict = Verdict(claim, "unchecked", why="marked [sic]")
            typed = sentence.words[claim.word].typed
            self._remember(verdict, typed)
            verdicts += [verdict] * typed
        last = [v.fact.kind for v in verdicts if v.fact and v.fact.kind != "n"][-1:]
        self._topic = tuple(dict.fromkeys([*last, *cues(shape)])) or self._topic
        self._supposing = 0 if sentence.ends_paragraph else max(self._supposing - 1, 0)
        self._training = max(self._training - 1, 0)
        self._row_is_sure &= not sentence.ends_paragraph
        return verdicts

    def _verdict(self, claim: Claim, later: list[Claim], all_: list[Claim], shape: str) -> Verdict:
        if claim.idiom:
            return Verdict(claim, "unchecked", why="not a figure of the table")
        if claim.row is not None and (claim.row != self._row or not self._row_is_sure):
            self._turn_to(claim.row, sure=True)
        if claim.kinds in (("n",), ("share",)):
            return self._count(claim) if claim.kinds == ("n",) else self._share(claim)
        if (squaring := self._squaring(claim)) is not None:
            return squaring
        if self._training and (loss := self._loss(claim, shape)) is not None:
            return loss
        tiers = [claim.kinds, claim.nearby, self._topic, tuple(rules.NAMES)]
        if claim.listed:
            tiers = [tuple(kind for kind in tier if kind in rules.ROW) for tier in tiers]
        for kind in claim.kinds if claim.plain else dict.fromkeys(k for t in tiers for k in t):
            if kind != "n" and (fact := self._matching(claim, kind, all_)) is not None:
                return self._with_direction(claim, fact)
        if claim.number.size > 12 and (fact := self._wrong.get(claim.number.size)) is not None:
            return Verdict(claim, "contradicted", fact)
        reaches = (math.inf if claim.plain else _REACH, _REACH, _REACH if claim.listed else 4)
        for tier, reach in zip(tiers, reaches, strict=False):
            facts = [fact for kind in tier if (fact := self._expected(claim, kind, later))]
            fact = min(facts, key=lambda fact: _distance(claim, fact), default=None)
            if fact is not None and _distance(claim, fact) <= reach:
                return Verdict(claim, "contradicted", fact)
        return Verdict(claim, "unchecked", why="nothing in the table is named")

    def _excused(self, verdict: Verdict, supposes: bool) -> Verdict:
        """A number that differs from the table, unless it has a reason to."""
        claim, fact = verdict.claim, verdict.fact
        assert fact is not None
        number = claim.number
        if fact.kind not in rules.NAMES:  # arithmetic is right or wrong whatever is supposed
            return verdict
        if supposes or self._supposing:
            self._supposing = 4
            return Verdict(claim, "unchecked", why="a supposed value")
        if fact.kind == "huber" and self._facts.subject.delta is None:
            return Verdict(claim, "unchecked", why="no delta is given for the Huber loss")
        if 0 < number.size < 1000 and abs(fact.value) > 200 * float(number.size):
            return Verdict(claim, "unchecked", why="perhaps in thousands or millions")
        if not number.size and (claim.hedged or not claim.plain):
            return Verdict(claim, "unchecked", why="not a figure of the table")
        return verdict

    def _count(self, claim: Claim) -> Verdict:
        fact, size = Fact("n", self._totals["n"]), float(claim.number.size)
        if size == fact.value and size > 1:
            return Verdict(claim, "verified", fact)
        # Fewer may be some of the rows, and far more another table.
        if size > 2 and not claim.hedged and (claim.plain or fact.value < size < 2 * fact.value):
            return Verdict(claim, "contradicted", fact)
        return Verdict(claim, "unchecked", why="not the number of rows")

    def _share(self, claim: Claim) -> Verdict:
        shares = 100 * self._columns["square"] / (self._totals["rss"] or 1)
        for row in np.flatnonzero(_agrees(claim, shares))[:1]:
            if {"square", "rss", "mse"} & set(claim.nearby):
                return Verdict(claim, "verified", Fact("share", shares[row], int(row)))
        return Verdict(claim, "unchecked", why="a percentage")

    def _squaring(self, claim: Claim) -> Verdict | None:
        """Either number of "x squared is y". The table decides which of the two is wrong."""
        x, y = claim.squares or claim.number, claim.squared_as or claim.number
        if x is y:
            return None
        side, area = (Claim(number, 0, claim.before, "") for number in (x, y))
        sides = np.flatnonzero(_agrees(side, np.abs(self._columns["error"]), signed=False))
        areas = np.flatnonzero(_agrees(area, self._columns["square"]))
        holds = bool(_agrees(area, np.array(x.value**2)))
        kind = "square" if claim.squares else "error"
        if len(rows := sides if len(sides) else areas):
            errors = self._columns["error"]
            rows = (
                rows[np.argsort((errors[rows] < 0) != x.negative, kind="stable")]
                if x.signed
                else rows
            )
            row = (
                self._likeliest(rows, "square")
                if not x.signed
                else self._likeliest(rows[(errors[rows] < 0) == (errors[rows[0]] < 0)], "square")
            )
            right = row in (areas if claim.squares else sides)
            value = float(self._columns[kind][row])
            value = value if claim.squares else math.copysign(value, x.value)
            return Verdict(claim, "verified" if right else "contradicted", Fact(kind, value, row))
        if claim.squares:
            fact = Fact(f"{x.text} squared", x.value**2)
            return Verdict(claim, "verified" if holds else "contradicted", fact)
        if (wrong := self._wrong.get(x.size)) is not None:
            return Verdict(claim, "contradicted", wrong)
        return Verdict(claim, "unchecked", why="not a figure of the table")

    def _loss(self, claim: Claim, shape: str) -> Verdict | None:
        """A loss in training: the table's own, that of a later column, or the script's."""
        stages = [Fact("loss", s.mse.value, i) for i, s in enumerate(self._facts.stages)]
        first = Fact("mse", self._totals["mse"])
        if claim.plain and claim.kinds != ("mse",) or set(claim.kinds) & {"rmse", "mae", "huber"}:
            return None
        if _agrees(claim, np.array(first.value)):
            return Verdict(claim, "verified", first)
        if claim.number.size in self._wrong or (
            claim.kinds and "mse" not in claim.kinds and not re.search(rules.MOVING, shape)
        ):
            return None
        if claim.follows(f"(?:{rules.STARTING})(?:{rules.ABOUT})?") and not claim.follows("#.*"):
            if "loss" not in self._topic and _distance(claim, first) <= _NEAR:
                return Verdict(claim, "contradicted", first)
            return Verdict(claim, "unchecked", why="a loss that the script starts from")
        for stage in stages[1:]:
            if self._facts.stages[stage.row or 0].facts and _agrees(claim, np.array(stage.value)):
                return Verdict(claim, "verified", stage, is_loss=True)
        if len(stages) > 1 and re.search(rules.LATER_COLUMNS, shape):
            return Verdict(
                claim, "contradicted", min(stages[1:], key=lambda s: _distance(claim, s))
            )
        if claim.plain and not re.search(rules.MOVING + "|now|then|after", shape):
            return None
        is_loss = (
            not claim.follows(r"\bby ")
            and _distance(claim, first) < 1000
            and claim.number.value > 0
        )
        return Verdict(claim, "unchecked", why="a loss that only the script gives", is_loss=is_loss)

    def _matching(self, claim: Claim, kind: str, claims: list[Claim]) -> Fact | None:
        if kind in self._totals:
            signed = kind in _SIGNED and claim.number.signed
            agrees = _agrees(claim, np.array(self._totals[kind]), signed)
            return Fact(kind, self._totals[kind]) if agrees else None
        if kind not in self._columns:
            return None
        column = self._columns[kind]
        agrees = _agrees(claim, column, claim.number.signed)
        if claim.place is not None and not agrees[claim.place]:  # the list may be in another order
            start = claims.index(claim) - claim.place
            mates = claims[start : start + len(column)]
            if not np.any([_agrees(c, column, c.number.signed) for c in mates], axis=0).all():
                return None
        elif claim.place is not None:
            return Fact(kind, float(column[claim.place]), claim.place)
        elif self._row_is_sure and kind not in self._said and not claim.listed:
            if kind in claim.kinds or claim.row is not None:
                agrees = agrees & (np.arange(len(column)) == self._row)
        if not agrees.any():
            return None
        row = self._likeliest(np.flatnonzero(agrees), kind)
        return Fact(kind, float(column[row]), row)

    def _expected(self, claim: Claim, kind: str, later: list[Claim]) -> Fact | None:
        if kind in self._totals:
            return Fact(kind, self._totals[kind]) if kind != "n" else None
        if kind not in self._columns:
            return None
        row = self._next_row(kind) if claim.place is None else claim.place
        if claim.place is None and not (self._row_is_sure and kind not in self._said):
            for other in later[:1]:  # "predicts 310,000 for a house that sold for 280,000"
                for mate in (
                    {"actual", "predicted"} & set(other.kinds) & set(self._columns) - {kind}
                ):
                    rows = np.flatnonzero(_agrees(other, self._columns[mate]))
                    row = int(rows[0]) if len(rows) else row
        return Fact(kind, float(self._columns[kind][row]), row)

    def _with_direction(self, claim: Claim, fact: Fact) -> Verdict:
        """ "Thirty thousand too low" must be true of the prediction, too."""
        turns = dict(
            zip(rules.TOO_HIGH + rules.TOO_LOW, rules.TOO_LOW + rules.TOO_HIGH, strict=True)
        )
        said = next((word for word in turns if claim.precedes(rf" {word}\b")), None)
        of_actual = claim.precedes(r".{0,25}(?:predict|guess|estimat|forecast|model|expect)")
        of_actual |= "actual" in cues(claim.before.rpartition("#")[2])
        if said is None or fact.kind != "error" or (of_actual and not said.startswith("too")):
            return Verdict(claim, "verified", fact)
        errors = self._columns["error"]
        wanted = abs(fact.value) * (
            1 if (said in rules.TOO_HIGH) == self._facts.high_is_positive else -1
        )
        rows = np.flatnonzero(errors == wanted)
        if fact.value == wanted:
            return Verdict(claim, "verified", fact)
        if len(rows) and not (self._row_is_sure and "error" not in self._said):
            return Verdict(claim, "verified", Fact("error", wanted, self._likeliest(rows, "error")))
        return Verdict(claim, "contradicted", fact, turn=(said, turns[said]))

    def _next_row(self, kind: str) -> int:
        """The row under discussion, or the one after if this was said of it already."""
        if kind == "square" and "square" not in self._said and not self._row_is_sure:
            return 0
        return (self._row + (kind in self._said)) % len(self._facts.errors)

    def _likeliest(self, rows: "np.ndarray", kind: str) -> int:
        return int(rows[np.argmin((rows - self._next_row(kind)) % len(self._facts.errors))])

    def _turn_to(self, row: int, sure: bool) -> None:
        self._row, self._row_is_sure, self._said = row, sure, set()

    def _remember(self, verdict: Verdict, typed: bool) -> None:
        fact, claim = verdict.fact, verdict.claim
        if fact is None or not typed:
            self._row_is_sure &= typed
            return
        if verdict.status == "contradicted" and claim.number.size != abs(fact.value):
            self._wrong.setdefault(claim.number.size, fact)
        if fact.kind in rules.ROW and fact.row is not None and not claim.squared_as:
            if fact.row != self._row or fact.kind in self._said:
                self._turn_to(fact.row, sure=False)
            if fact.kind in ("actual", "predicted") and verdict.status == "verified":
                self._row_is_sure |= int((self._columns[fact.kind] == fact.value).sum()) == 1
            self._row_is_sure &= not claim.listed
            self._said.add(fact.kind)


def _agrees(claim: Claim, values: Floats, signed: bool = False) -> "np.ndarray":
    """Which of `values` the number states, at its own precision."""
    number = claim.number
    said, values = (number.value, values) if signed else (float(number.size), np.abs(values))
    close = np.abs(values - said) <= float(number.step(claim.hedged)) * 0.500001
    if claim.follows(rules.ABOVE):
        close |= (said <= values) & (values <= said * _NEAR)
    elif claim.follows(f"{rules.BELOW}|(?:nearly|almost) "):
        close |= (said / _NEAR <= values) & (values <= said)
    return np.asarray(close)


def _distance(claim: Claim, fact: Fact) -> float:
    """How many times as large one is as the other."""
    small, large = sorted((float(claim.number.size), abs(fact.value)))
    return large / small if small else 1e9 + large


def _is_marked(claim: Claim, following: list[Claim], sentence: Sentence) -> bool:
    end = following[0].word if following else len(sentence.words)
    return any(word.sic for word in sentence.words[claim.word : end])
