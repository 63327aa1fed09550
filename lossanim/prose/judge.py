"""Comparing claims with a table, following the script from sentence to sentence."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import zip_longest
from typing import Literal

import numpy as np

from lossanim.data.facts import Facts
from lossanim.prose import rules
from lossanim.prose.claims import SMALL, Claim, Kinds, Reader, cues
from lossanim.prose.ledger import FAR, NEAR, Fact, Ledger, agrees, distance, is_slip
from lossanim.prose.thread import Thread
from lossanim.script.model import Sentence

Status = Literal["verified", "contradicted", "unchecked"]

_MEMORY = 4  # sentences for which a supposition, or talk of training, goes on
SUPPOSED = "a supposed value"
_NO_FIGURE = "not a figure of the table"


@dataclass(frozen=True)
class Verdict:
    claim: Claim
    status: Status
    fact: Fact | None = None
    why: str = ""  # it is unchecked
    is_loss: bool = False  # a later loss in training, whether or not the table has it
    turn: tuple[str, str] | None = None  # a wrong "too high" or "below", and its opposite
    sure: bool = False  # a contradicted number can mean no other fact


class Judge:
    def __init__(self, facts: Facts, script: Iterable[Sentence]) -> None:
        self._facts, self._reader, self._ledger = facts, Reader(facts), Ledger(facts, script)
        self._thread = Thread(self._ledger.n)
        self._wrong: dict[Decimal, Verdict] = {}
        self._stated: set[str] = set()
        self._topic: Kinds = ()  # the latest first
        self._supposing = self._training = 0
        self._changed = False  # what is supposed is another table, and not more training

    def hear(self, sentence: Sentence) -> list[Verdict]:
        """A verdict on each number that the author typed."""
        shape, claims = self._reader.read(sentence, self._topic)
        self._follow(shape, claims)
        verdicts = []
        for claim, end in zip_longest(claims, [claim.word for claim in claims[1:]]):
            verdict = self._verdict(claim, shape)
            if verdict.status == "contradicted" and claim.number.size not in self._wrong:
                verdict = self._excused(verdict, shape)
            if any(word.sic for word in sentence.words[claim.word : end]):
                verdict = Verdict(claim, "unchecked", why="marked [sic]")
            typed = sentence.words[claim.word].typed
            verdicts += [verdict] * typed
            if typed or verdict.status == "verified":
                self._remember(verdict)
            else:
                self._thread.sure = False
        last = [v.fact.kind for v in verdicts if v.fact and v.fact.kind != "n"][-1:]
        named = () if claims and all(claim.foreign for claim in claims) else cues(shape)
        self._topic = tuple(dict.fromkeys([*last, *named])) or self._topic
        self._supposing = 0 if sentence.ends_paragraph else max(self._supposing - 1, 0)
        self._changed &= bool(self._supposing)
        self._training = max(self._training - 1, 0)
        self._thread.sure &= not sentence.ends_paragraph
        return verdicts

    def _follow(self, shape: str, claims: list[Claim]) -> None:
        """What a sentence changes, before any of its numbers."""
        if re.search(rules.RETURNING, shape):
            self._supposing = 0
        if re.search(rules.SUPPOSING, shape) and re.search(rules.CHANGING, shape):
            self._changed = not re.search(rules.MOVING, shape)
        if re.search(rules.WHAT_IF, shape) and self._stated & set(rules.MEANS):
            self._supposing = _MEMORY
        if re.search(rules.MOVING, shape) and (
            self._training or "mse" in cues(shape) + self._topic
        ):
            self._training = _MEMORY
        if another := re.search(rules.NEXT_ROW, shape):
            self._thread.move_on(to_the_next=bool(another["very"]))
        if not claims and (row := self._reader.named_row(shape)) is not None:
            self._thread.turn_to(row, sure=True)

    def _verdict(self, claim: Claim, shape: str) -> Verdict:
        if (claim.foreign or not claim.plain) and (kind := self._ledger.column_listed(claim)):
            claim = replace(claim, kinds=(kind,), plain=True, idiom=False, foreign=False)
        if claim.idiom:
            return Verdict(claim, "unchecked", why=_NO_FIGURE)
        if claim.kinds in (("n",), ("share",)):
            return self._count(claim) if claim.kinds == ("n",) else self._share(claim)
        if claim.row is not None:
            self._thread.turn_to(claim.row, sure=True)
        if claim.partner is not None:
            return self._squaring(claim, claim.partner)
        if self._training and not self._changed and (loss := self._loss(claim, shape)) is not None:
            return loss
        if claim.continues and not claim.mates and self._topic[:1] in (("error",), ("square",)):
            claim = replace(claim, kinds=self._topic[:1], plain=True)
        elif addition := re.search(rules.ADDITION, claim.before):
            if addition[0].count("#") != self._ledger.n:
                return Verdict(claim, "unchecked", why="a sum of only some rows")
            claim = replace(claim, kinds=rules.SUMS, plain=True)
        return self._figure(claim)

    def _figure(self, claim: Claim) -> Verdict:
        """The fact that the number states, or the one that it was least doubtfully meant for."""
        ledger, meanings = self._ledger, self._meanings(claim)
        match = next((fact for kind in meanings if (fact := self._matching(claim, kind))), None)
        if match is None and (wrong := self._wrong.get(claim.number.size)) is not None:
            return replace(wrong, claim=claim)
        if match is not None:  # it may be copied from elsewhere, in place of what its words name
            copied = ledger.mentions(match) > 1 and not claim.follows(rules.REFERRING)
            limit = meanings[match.kind] * copied
            meanings = {kind: doubt for kind, doubt in meanings.items() if doubt < limit}
        facts = [fact for kind in meanings if (fact := self._expected(claim, kind))]
        doubts = {fact: self._doubt(claim, fact, meanings[fact.kind], match) for fact in facts}
        fact = min(facts, key=lambda fact: (doubts[fact], distance(claim, fact)), default=None)
        if fact is not None and doubts[fact] <= rules.MOST_DOUBT:
            placed = fact.row is None or self._thread.binds(fact.kind)
            placed |= len(claim.mates) == ledger.n
            only = len(facts) == 1 or is_slip(claim, fact, kept=1)
            sure = doubts[fact] <= 0 and placed and only and not (claim.foreign or match)
            return Verdict(claim, "contradicted", fact, sure=sure)
        if match is not None:
            return self._with_direction(claim, match)
        return Verdict(claim, "unchecked", why="nothing in the table is named")

    def _meanings(self, claim: Claim) -> dict[str, int]:
        """Each kind that the number may be, the likeliest first, with the doubt of its naming."""
        sides = ("high_sum", "low_sum") * claim.follows(rules.ONE_SIDE)
        if claim.plain:
            return dict.fromkeys(claim.kinds + sides * ("error_sum" in claim.kinds), rules.PLAIN)
        earlier = self._topic + rules.VALUES * bool({*self._topic[:1]} & {*rules.VALUES})
        tiers = {rules.LOOSE: claim.kinds, rules.IN_SENTENCE: claim.nearby + sides}
        tiers |= {rules.EARLIER: earlier, rules.UNNAMED: rules.USUAL}
        meanings: dict[str, int] = {}
        for doubt, kinds in tiers.items():
            for kind in kinds:
                if kind in rules.ROW or not claim.mates:
                    meanings.setdefault(kind, doubt)
        return meanings

    def _doubt(self, claim: Claim, fact: Fact, naming: int, match: Fact | None) -> int:
        if claim.plain and not claim.foreign:
            return naming
        apart = 1 if is_slip(claim, fact, kept=1) else distance(claim, fact)
        named = claim.plain and len(claim.kinds) == 1
        stating = named if claim.foreign else claim.follows(rules.STATING)
        return (
            naming
            + rules.A_SLIP_AWAY * (is_slip(claim, fact) and not match)
            + rules.NOT_NEAR * (apart > NEAR)
            + rules.FAR * (apart > FAR)
            + rules.AS_A_RESULT * stating
            + rules.OFF_SUBJECT * claim.foreign
            + rules.STATED_ELSEWHERE * bool(self._ledger.mentions(fact))
            + rules.IN_THE_OPENING * (self._stated <= {"n"})
            + rules.STATES_ANOTHER * bool(match)
        )

    def _matching(self, claim: Claim, kind: str) -> Fact | None:
        ledger, thread = self._ledger, self._thread
        if kind not in ledger.columns:
            fact = ledger.totals.get(kind)
            return fact if fact and agrees(claim, fact.value) else None
        rows = ledger.rows_with(claim, kind)
        if len(claim.mates) == ledger.n and claim.place in rows:
            return ledger.cell(kind, claim.place)
        if len(claim.mates) == ledger.n:  # a whole column may be listed in another order
            if not ledger.lists_whole(claim, kind):
                return None
        elif (
            thread.binds(kind)
            and not claim.mates
            and (kind in claim.kinds or claim.row is not None)
        ):
            rows = rows[rows == thread.row]
        return ledger.cell(kind, thread.likeliest(rows, kind)) if len(rows) else None

    def _expected(self, claim: Claim, kind: str) -> Fact | None:
        ledger = self._ledger
        if kind not in ledger.columns:
            return ledger.totals.get(kind)
        in_order = len(claim.mates) == ledger.n
        return ledger.cell(kind, claim.place if in_order else self._thread.expects(kind))

    def _excused(self, verdict: Verdict, shape: str) -> Verdict:
        """A number that differs from the table, unless it has a reason to."""
        claim, fact, size = verdict.claim, verdict.fact, float(verdict.claim.number.size)
        if fact is None or fact.kind not in rules.NAMES:  # no supposing mends arithmetic
            return verdict
        supposes = re.search(rules.SUPPOSING, shape) and not re.search(rules.WORKING, shape)
        aside = re.search(rules.ASIDE, shape) and not (claim.partner or is_slip(claim, fact))
        if aside or (not size and (claim.hedged or not claim.plain)):
            why = _NO_FIGURE
        elif supposes or self._supposing:
            self._supposing, why = _MEMORY, SUPPOSED
        elif fact.kind == "huber" and self._facts.subject.delta is None:
            why = "no delta is given for the Huber loss"
        elif 0 < size < 1000 and abs(fact.value) > 200 * size:
            why = "perhaps in thousands or millions"
        else:
            return verdict
        return Verdict(claim, "unchecked", why=why)

    def _count(self, claim: Claim) -> Verdict:
        fact, size = self._ledger.totals["n"], float(claim.number.size)
        if size == fact.value:
            return Verdict(claim, "verified", fact)
        # Once the count is given, fewer are some of the rows; and far more are another table.
        fewest = fact.value if "n" in self._stated else fact.value / 2
        near, tenfold = fewest < size <= 2 * fact.value, size == 10 * fact.value
        if claim.plain:
            wrong = size <= 2 * fact.value or tenfold or not self._ledger.mentions(fact)
        else:
            wrong = near or (tenfold and "n" not in self._stated)
        if wrong and size > 2 and not claim.hedged:
            return Verdict(claim, "contradicted", fact, sure=claim.plain and near)
        return Verdict(claim, "unchecked", why="not the number of rows")

    def _share(self, claim: Claim) -> Verdict:
        shares = 100 * self._ledger.columns["square"] / (self._facts.rss.value or 1)
        rows = np.flatnonzero(agrees(claim, shares))
        if len(rows) and {"square", "rss", "mse"} & set(claim.nearby):
            return Verdict(claim, "verified", Fact("share", float(shares[rows[0]]), int(rows[0])))
        return Verdict(claim, "unchecked", why="a percentage")

    def _squaring(self, claim: Claim, partner: Claim) -> Verdict:
        """Either number of "x squared is y". The table decides which of the two is wrong."""
        ledger, [kind] = self._ledger, claim.kinds
        x, y = (claim, partner) if kind == "error" else (partner, claim)
        size = replace(x, number=replace(x.number, sign="", currency=""))
        sides, areas = ledger.rows_with(size, "error"), ledger.rows_with(y, "square")
        square = Fact(f"{x.number.text} squared", x.number.value**2)
        holds, rows = agrees(y, square.value), np.intersect1d(sides, areas)
        if len(rows) or (not holds and len(rows := np.union1d(sides, areas))):
            as_signed = np.intersect1d(rows, ledger.rows_with(x, "error"))
            rows = as_signed if len(as_signed) and x.number.signed else rows
            fact = ledger.cell(kind, self._thread.likeliest(rows, "square"))
            if fact.row in (sides if claim is x else areas):
                return Verdict(claim, "verified", fact)
            value = math.copysign(fact.value, claim.number.value)
            sure = not (len(sides) and len(areas))
            return Verdict(claim, "contradicted", replace(fact, value=value), sure=sure)
        if claim is y:
            return Verdict(claim, "verified" if holds else "contradicted", square, sure=True)
        if (wrong := self._wrong.get(x.number.size)) is not None:
            return replace(wrong, claim=claim)
        return Verdict(claim, "unchecked", why=_NO_FIGURE)

    def _loss(self, claim: Claim, shape: str) -> Verdict | None:
        """A loss in training: the table's own, that of a later column, or the script's."""
        mse, moving = self._ledger.totals["mse"], re.search(rules.MOVING, shape)
        if claim.kinds and "mse" not in claim.kinds and (claim.plain or not moving):
            return None
        if agrees(claim, mse.value):
            return Verdict(claim, "verified", mse)
        if claim.number.size in self._wrong:
            return None
        if claim.follows(rules.STARTING) and not claim.follows(f"{rules.MOVING}.*#.*"):
            if "loss" not in self._stated and (distance(claim, mse) <= NEAR or is_slip(claim, mse)):
                return Verdict(claim, "contradicted", mse)
            return Verdict(claim, "unchecked", why="a loss that the script starts from")
        stages = enumerate(self._facts.stages)
        later = [Fact("loss", stage.mse.value, i) for i, stage in stages if i and stage.facts]
        if (closest := min(later, key=lambda s: distance(claim, s), default=None)) is not None:
            if agrees(claim, closest.value):
                return Verdict(claim, "verified", closest, is_loss=True)
            if re.search(rules.LATER_COLUMNS, shape):
                return Verdict(claim, "contradicted", closest, sure=len(later) == 1)
        if claim.plain and not moving and not re.search(rules.AFTERWARDS, shape):
            return None
        if claim.follows(r"\bby ") or claim.number.negative or distance(claim, mse) > 1000:
            return Verdict(claim, "unchecked", why=_NO_FIGURE)
        return Verdict(claim, "unchecked", why="a loss that only the script gives", is_loss=True)

    def _with_direction(self, claim: Claim, fact: Fact) -> Verdict:
        """In "thirty thousand too low", the direction must be true of the prediction too."""
        said = claim.direction
        if said is None or fact.kind != "error":
            return Verdict(claim, "verified", fact)
        positive = (said in rules.TOO_HIGH) == self._facts.high_is_positive
        wanted = abs(fact.value) if positive else -abs(fact.value)
        rows = np.flatnonzero(self._ledger.columns["error"] == wanted)
        if fact.value == wanted:
            return Verdict(claim, "verified", fact)
        sure = self._thread.binds("error")
        if len(rows) and not sure:
            row = self._thread.likeliest(rows, "error")
            return Verdict(claim, "verified", self._ledger.cell("error", row))
        return Verdict(claim, "contradicted", fact, turn=(said, rules.OPPOSITES[said]), sure=sure)

    def _remember(self, verdict: Verdict) -> None:
        fact, claim = verdict.fact, verdict.claim
        self._stated |= {"loss"} if verdict.is_loss else set()
        if fact is None:
            return
        self._stated.add(fact.kind)
        if verdict.status == "contradicted" and SMALL < claim.number.size != abs(fact.value):
            self._wrong.setdefault(claim.number.size, verdict)
        if fact.kind in rules.ROW and not (claim.partner and fact.kind == "error"):
            self._thread.note(fact)
            self._topic = (fact.kind, *self._topic[:8])
            if fact.kind in rules.VALUES and verdict.status == "verified":
                self._thread.sure |= len(self._ledger.rows_with(claim, fact.kind)) == 1
            self._thread.sure &= not claim.mates
