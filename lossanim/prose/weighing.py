"""From the rules and their weights to how likely each number is to mean each fact.

A number's score for a fact is the weighted sum of the rules, and its score for "none of them" is
zero. A first look scores it alone. A second scores it beside what the first made of the others.
"""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from lossanim.data.facts import Facts
from lossanim.metrics import Floats
from lossanim.prose.claims import Claim
from lossanim.prose.context import Context
from lossanim.prose.evidence import Evidence
from lossanim.prose.rules import ALONE, TOGETHER

WEIGHTS = Path(__file__).with_name("weights.toml")
_DECISIVE = 20.0


def beliefs(evidence: Evidence) -> Floats:
    """The weighed likelihoods, except where the wording settles the matter."""
    scores = _scores(evidence)
    told = (likelihoods(scores) * evidence.agrees).sum(0) > 0.5
    right = evidence.named & evidence.agrees
    wrong = evidence.named & (evidence.row | ~told) & ~right.any(1, keepdims=True)
    settled = right | wrong | evidence.in_whole_column & evidence.agrees
    return likelihoods(scores + _DECISIVE * settled)


def fit(claims: Sequence[Claim], facts: Facts) -> float:
    """How well the facts account for the numbers."""
    return float(_log_total(_scores(Evidence(claims, facts))).sum()) if claims else 0.0


def likelihoods(scores: Floats) -> Floats:
    return np.exp(scores - _log_total(scores))


def _log_total(scores: Floats) -> Floats:
    return np.logaddexp(0, np.logaddexp.reduce(scores, axis=1, keepdims=True))


def _scores(evidence: Evidence) -> Floats:
    alone, together = _weights()["alone"], _weights()["together"]
    first, second = np.zeros((2, *evidence.agrees.shape))
    for name, rule in ALONE.items():
        grid, (in_first, in_second) = rule(evidence), alone.get(name, (0, 0))  # until it is fitted
        first += in_first * grid
        second += in_second * grid
    context = Context(evidence, likelihoods(first))
    return np.asarray(second + sum(together.get(n, 0) * r(context) for n, r in TOGETHER.items()))


@cache
def _weights() -> dict[str, Any]:
    return tomllib.loads(WEIGHTS.read_text(encoding="utf-8"))
