"""A verdict on each number of a script."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

import numpy as np

from lossanim.data.facts import Facts
from lossanim.metrics import Floats
from lossanim.prose import words
from lossanim.prose.claims import Claim, found, read
from lossanim.prose.cues import ANY, NAMES
from lossanim.prose.evidence import SMALL, Evidence
from lossanim.prose.excuses import EXCUSES
from lossanim.prose.ledger import Fact, Mask
from lossanim.prose.weighing import beliefs
from lossanim.prose.working import Step
from lossanim.script.model import Sentence

Status = Literal["verified", "contradicted", "unchecked"]

ACCUSE = 0.55  # how likely a number must be to mean a fact that it differs from
SURE = 0.997  # and to mean that very value, for a fix to change it
_NO_FACT = "not taken for a figure of the table"


@dataclass(frozen=True)
class Verdict:
    claim: Claim
    status: Status
    fact: Fact | None = None
    why: str = ""  # the reason, if it is unchecked
    is_loss: bool = False  # a later loss in training, whether or not the table has it
    turn: tuple[str, str] | None = None  # a wrong "too high" or "below", and its opposite
    sure: bool = False  # a contradicted number can mean no other value


def judge(sentences: Sequence[Sentence], facts: Facts) -> list[list[Verdict]]:
    """For each sentence, a verdict on each number that the author typed."""
    heard: list[list[Verdict]] = [[] for _ in sentences]
    claims = read(sentences, facts)
    if not any(claim.typed for claim in claims):
        return heard
    evidence = Evidence(claims, facts)
    shape = evidence.agrees.shape
    excused = {why: np.broadcast_to(rule(evidence), shape) for why, rule in EXCUSES.items()}
    verdicts = [_weighed(evidence, excused, *each, facts) for each in enumerate(beliefs(evidence))]
    for step in evidence.steps:
        _hold_to(step, verdicts)
    verdicts = _doubting_second_values(verdicts)
    wrong: dict[Decimal, Verdict] = {}  # a figure that is plainly wrong stays so when repeated
    for claim, verdict in zip(claims, verdicts, strict=True):
        size = claim.number.size
        if claim.sic:
            verdict = Verdict(claim, "unchecked", why="marked [sic]")
        elif claim.says(words.QUALIFIED):
            verdict = replace(verdict, sure=False)
        elif verdict.status != "verified" and size in wrong and _stands_alone(claim):
            verdict = replace(wrong[size], claim=claim)
        elif claim.typed and verdict.sure and not verdict.turn and size > SMALL:
            wrong[size] = verdict
        heard[claim.sentence] += [verdict] * claim.typed
    return heard


def _weighed(
    evidence: Evidence, excused: dict[str, Mask], place: int, belief: Floats, facts: Facts
) -> Verdict:
    claim, ledger = evidence.claims[place], evidence.ledger
    right, wrong = belief * evidence.agrees[place], belief * evidence.differs[place]
    if wrong.sum() > ACCUSE:
        values = ledger.values if claim.number.signed else evidence.true
        alike = values[:, None] == values
        best = int((alike @ wrong + wrong / 1000).argmax())
        fact, sure = ledger.facts[best], bool(alike[best] @ wrong > SURE)
        if not (why := next((why for why, grid in excused.items() if grid[place, best]), "")):
            return Verdict(claim, "contradicted", fact, sure=sure)
    elif right.sum() > 1 - belief.sum():
        return _with_direction(claim, ledger.facts[right.argmax()], right.max() > SURE, facts)
    else:
        why = "a supposed value" if claim.supposed else _NO_FACT
    if _is_later_loss(claim, facts):
        return Verdict(claim, "unchecked", why="a loss that only the script gives", is_loss=True)
    return Verdict(claim, "unchecked", why=why)


def _doubting_second_values(verdicts: list[Verdict]) -> list[Verdict]:
    """An author who gives a metric rightly may well mean something else by a second value."""
    right = [v for v in verdicts if v.status == "verified"]
    typed = {v.fact for v in right if v.claim.typed}
    beside = {(v.fact, v.claim.paragraph) for v in right}
    return [
        replace(v, sure=False)
        if v.fact
        and v.fact.kind in words.MEANS + words.SUMS
        and (v.fact in typed or (v.fact, v.claim.paragraph) in beside)
        else v
        for v in verdicts
    ]


def _stands_alone(claim: Claim) -> bool:
    """It is a bare figure, unlike those of "30 students", "page 30" and "from 2019"."""
    return not any(map(claim.says, (words.NOUN_AFTER, words.IDIOM))) and not claim.is_year


def _is_later_loss(claim: Claim, facts: Facts) -> bool:
    mse, lead = facts.mse.value, ANY.last(claim.clause)
    return (
        "loss" in NAMES.latest(claim)
        and found(words.MOVING, f"{claim.previous} {claim.before}")
        and claim.says(words.LEVEL)
        and ("loss" in lead or not lead)
        and not (claim.has_unit or len(claim.mates) > 2)
        and mse / 1000 < claim.number.value < mse * 10
    )


def _with_direction(claim: Claim, fact: Fact, sure: bool, facts: Facts) -> Verdict:
    """In "thirty thousand too low", the direction must be true of the prediction too."""
    said = next((way for way in words.OPPOSITES if claim.says(rf"§ {way}\b|\b{way} by §")), "")
    is_high = (fact.value > 0) == facts.high_is_positive
    meant = said.startswith("too") or (said and claim.says(words.OF_THE_PREDICTION))
    if meant and fact.kind == "error" and fact.value and (said in words.TOO_HIGH) != is_high:
        turn, follows = (said, words.OPPOSITES[said]), claim.says(f"§ {said}")
        return Verdict(claim, "contradicted", fact, turn=turn, sure=follows and bool(sure))
    return Verdict(claim, "verified", fact, is_loss=fact.kind == "loss")


def _hold_to(step: Step, verdicts: list[Verdict]) -> None:
    """Working must be right, whether or not it is of the table."""
    last, result = step.places[-1], Fact(step.name, float(step.needed[-1]))
    own = [verdicts[place] for place in step.places]
    statuses = [verdict.status for verdict in own]
    if step.holds:
        of_true_figures = {*statuses[:-1]} == {"verified"}
        if statuses[-1] == "unchecked" or (statuses[-1] == "contradicted" and of_true_figures):
            verdicts[last] = Verdict(own[-1].claim, "verified", result)
    elif "contradicted" not in statuses:
        sure = "verified" not in statuses
        verdicts[last] = Verdict(own[-1].claim, "contradicted", result, sure=sure)
    elif "verified" not in statuses and not any(verdict.sure for verdict in own):
        # Nothing ties it to the table, so the fault is in the arithmetic.
        verdicts[step.places.start : last + 1] = [
            *(Verdict(each.claim, "unchecked", why=_NO_FACT) for each in own[:-1]),
            Verdict(own[-1].claim, "contradicted", result),
        ]
