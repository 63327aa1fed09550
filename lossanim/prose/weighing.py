"""How likely each number is to mean each fact.

A small network reads the words and weighs the rules; tests/prose_network.py defines it. It only
tells which fact is meant. Whether the number is right is plain arithmetic.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from lossanim.data.facts import Facts
from lossanim.metrics import Floats
from lossanim.prose import inputs
from lossanim.prose.claims import Claim
from lossanim.prose.evidence import Evidence
from lossanim.prose.naming import named

NETWORK = Path(__file__).with_name("network.onnx")
# The network knows scripts of up to about 50 numbers. In a longer one it would take a fact that is
# told again for some other value, so that is read a few numbers at a time, with some on each side.
_WHOLE, _AT_ONCE, _AROUND = 50, 16, 8
_LIKELY, _DECISIVE = 9, 1e9  # odds


def beliefs(evidence: Evidence) -> Floats:
    """The network's likelihoods, except where the wording settles the matter."""
    belief = _likelihoods(evidence)
    told = (belief * evidence.agrees).sum(0) > 0.5
    plain = named(evidence)
    right = plain & evidence.agrees
    # A total that is also told rightly may, this time, be another model's.
    wrong = plain & (evidence.row | ~told | (belief > 0.5)) & ~right.any(1, keepdims=True)
    settled = right | wrong | evidence.in_whole_column & evidence.agrees
    disputed = wrong & (belief < 0.5)  # enough for an alarm, and not for a fix
    gain = np.where(disputed, _LIKELY, _DECISIVE * settled * (belief + 1e-6))
    return np.asarray((belief + gain) / (1 + gain.sum(1, keepdims=True)))


def fit(claims: Sequence[Claim], facts: Facts) -> float:
    """How many of the numbers these facts account for."""
    if not claims:
        return 0
    evidence = Evidence(claims, facts)
    return float((_likelihoods(evidence) * evidence.agrees).sum())


def _likelihoods(evidence: Evidence) -> Floats:
    session, vocabulary = _network()
    numbers, facts = inputs.of_numbers(evidence), inputs.of_facts(evidence)
    parts = []
    for seen, kept in _windows(evidence.claims):
        text = inputs.of_text(inputs.tokens(evidence.claims[seen]), vocabulary)
        own = {name: each[None, seen] for name, each in numbers.items()}
        [[belief]] = session.run(None, text | own | facts)
        parts.append(belief[kept])
    return np.concatenate(parts, dtype=float)


def _windows(claims: Sequence[Claim]) -> Iterator[tuple[slice, slice]]:
    """The numbers read together, in whole lists, and those of them that are weighed."""
    step = _AT_ONCE if len(claims) > _WHOLE else _WHOLE
    for start in range(0, len(claims), step):
        first, last = max(start - _AROUND, 0), min(start + step + _AROUND, len(claims)) - 1
        first -= min(claims[first].place, _AROUND)
        last += min(len(claims[last].mates[claims[last].place + 1 :]), _AROUND)
        yield slice(first, last + 1), slice(start - first, start - first + step)


@cache
def _network() -> tuple[Any, dict[str, int]]:
    import onnxruntime  # only a script with typed numbers waits for it

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(NETWORK.read_bytes(), options, ["CPUExecutionProvider"])
    vocabulary = session.get_modelmeta().custom_metadata_map["vocabulary"].split("\n")
    return session, {piece: code for code, piece in enumerate(vocabulary, 1)}
