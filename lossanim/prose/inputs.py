"""A script and a table as the arrays that the network reads."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence

import numpy as np

from lossanim.prose import words
from lossanim.prose.claims import Claim, found
from lossanim.prose.evidence import Evidence, Grid
from lossanim.prose.ledger import KINDS, Ledger
from lossanim.prose.rules import BESIDE_A_FACT, OF_A_NUMBER

# What makes numbers alike. One with nothing for its key is like no other.
_GROUPS: tuple[Callable[[Claim], Hashable], ...] = (
    lambda c: c.mates and (c.sentence, c.mates[0].start),
    lambda c: str(c.number.size.normalize()),
    lambda c: not found(f"^(?:{words.GLUE})$", c.next_word) and c.next_word,
    lambda c: not c.place and tuple(c.before.split()[-2:]),
)


def tokens(claims: Sequence[Claim]) -> list[str]:
    """The words and marks around these numbers, with `#` for each number."""
    text = "#".join([*(claim.lead for claim in claims), claims[-1].trail])
    return re.findall(r"[a-z]+|[^\s\d]", text)


def pieces(token: str) -> tuple[str, str, str]:
    """The word, its start and its end, so that an unknown word still tells something."""
    return token, f"{token[:4]}-", f"-{token[-2:]}"


def of_text(text: Sequence[str], vocabulary: Mapping[str, int]) -> dict[str, Grid]:
    return {
        "words": np.array([[vocabulary.get(each, 0) for each in pieces(token)] for token in text]),
        "places": np.flatnonzero([token == "#" for token in text]),
    }


def of_numbers(evidence: Evidence) -> dict[str, Grid]:
    """Each array has a line for each number."""
    places = [(claim.sentence, claim.paragraph) for claim in evidence.claims]
    return {
        "alone": np.hstack([rule(evidence) for rule in OF_A_NUMBER.values()], dtype=np.float32),
        "beside": np.stack(
            [rule(evidence) for rule in BESIDE_A_FACT.values()], axis=-1, dtype=np.float32
        ),
        "groups": np.column_stack([places, *(_codes(evidence.claims, key) for key in _GROUPS)]),
    }


def of_facts(evidence: Evidence) -> dict[str, Grid]:
    ledger, true = evidence.ledger, evidence.true
    relations = [
        np.eye(len(true)),
        ledger.same_row,
        ledger.same_kind,
        ledger.same_kind & (true[:, None] == true),
        *(ledger.next_row, ledger.next_row.T),
        *(ledger.next_step, ledger.next_step.T),
    ]
    return {
        "facts": np.stack(_traits(ledger), axis=-1, dtype=np.float32),
        "relations": np.stack(relations, axis=1, dtype=np.float32),
        "in_play": evidence.in_play[None].astype(np.float32),
    }


def _traits(ledger: Ledger) -> list[Grid]:
    """What words may say of a fact: "the square", "the third", "the worst", "too high"."""
    rows, size = ledger.rows, np.abs(ledger.values)
    stages = np.array([fact.row if fact.kind == "loss" else 0 for fact in ledger.facts])
    larger = (ledger.same_kind & (size > size[:, None])).sum(1)
    smaller = (ledger.same_kind & (size < size[:, None])).sum(1)
    miss = np.abs(ledger.excess)
    return [
        *(ledger.kinds == kind for kind in KINDS),
        *(rows == row for row in (*range(8), ledger.n - 2, ledger.n - 1)),
        *(miss == np.nanmax(miss), miss == np.nanmin(miss)),
        *(np.sign(ledger.excess) == sign for sign in (-1, 0, 1)),
        *(
            (rank == place) & (rows >= 0)
            for rank, place in ((larger, 0), (larger, 1), (smaller, 0))
        ),
        *(stages == 1, stages > 1),
        *(ledger.values < 0, size == 0, size % 1 == 0),
        np.full(len(rows), np.log(min(ledger.n, 40) / 5)),
    ]


def _codes(claims: Sequence[Claim], key: Callable[[Claim], Hashable]) -> list[int]:
    codes: dict[Hashable, int] = {}
    return [codes.setdefault(key(claim) or object(), len(codes)) for claim in claims]
