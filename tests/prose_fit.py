"""Fits the weights of the number check to the tuning scripts: `python tests/prose_fit.py`.

A marked number should mean a fact that it agrees with, and any other should mean none. A planted
error should mean a fact that the right number agreed with.
"""

import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np
from prose_samples import SCRIPTS, planted, samples
from scipy import optimize, sparse

from lossanim.data.source import Table
from lossanim.prose import importing, plain
from lossanim.prose.claims import read
from lossanim.prose.context import Context
from lossanim.prose.evidence import Evidence
from lossanim.prose.rules import ALONE, TOGETHER
from lossanim.prose.weighing import WEIGHTS, likelihoods

ERRORS, ERROR_WEIGHT = 20, 0.2  # planted in each script, and how much each counts
SHRINK = 0.3  # the pull of every weight towards zero


@dataclass
class Examples:
    """Numbers to learn from. `signs` and `meant` have a line for each number and fact."""

    signs: sparse.csr_array
    meant: np.ndarray
    facts: np.ndarray  # how many each number has
    weight: np.ndarray


def evidence_of(sample, convention):
    script = plain.parse(sample.text, sample.table)
    facts = importing.under_each_convention(script, Table(sample.table))[0][convention]
    return Evidence(read(script.sentences, facts), facts)


def examples(evidence, meant, places, weight, first):
    grids = [rule(evidence) for rule in ALONE.values()]
    if first is not None:
        context = Context(evidence, likelihoods(sum(map(np.multiply, first, grids))))
        grids += [rule(context) for rule in TOGETHER.values()]
    signs = np.column_stack([np.broadcast_to(each, meant.shape)[places].ravel() for each in grids])
    signs = sparse.csr_array(np.where(abs(signs) > 0.01, signs, 0).astype(np.float32))
    each = np.ones(len(places), int)
    return Examples(signs, meant[places].ravel(), each * meant.shape[1], each * weight)


def examples_in(sample, first):
    chance = random.Random(sample.name)
    script, _ = importing.with_table(plain.parse(sample.text, sample.table), Table(sample.table))
    convention = script.tables["data"].subject.convention
    clean = evidence_of(sample, convention)
    count = len(clean.claims)
    marked = [count + at for at in map(sample.from_end, sample.marked) if count + at >= 0]
    meant = clean.agrees & np.isin(range(count), marked)[:, None]
    known = [place for place in range(count) if place not in marked or meant[place].any()]
    found = [examples(clean, meant, known, 1, first)]
    variants = [each for _ in range(4) for each in planted(sample, chance)]
    for variant in chance.sample(variants, min(ERRORS, len(variants))):
        evidence = evidence_of(variant, convention)
        wrong = [count + variant.from_end(at) for at in variant.wrong]
        if evidence.agrees.shape == meant.shape and min(wrong) >= 0:
            still = meant & ~(evidence.agrees & np.isin(range(count), wrong)[:, None])
            # Its neighbours too, which must not take the blame.
            beside = [at for at in (wrong[0] - 1, wrong[0] + 1) if at in known and at not in wrong]
            places = [at for at in wrong[:3] if still[at].any()] + beside[chance.randrange(2) :][:1]
            found.append(examples(evidence, still, places, ERROR_WEIGHT, first))
    return found


def fitted(found):
    """The weights that make what is meant most likely."""
    signs = sparse.vstack([each.signs for each in found], format="csr")
    meant, facts, weight = (
        np.concatenate([getattr(each, name) for each in found])
        for name in ("meant", "facts", "weight")
    )
    total = partial(np.add.reduceat, indices=facts.cumsum() - facts)
    means_none = total(meant) == 0
    scale = (5 + abs(signs).sum(0) ** 0.6) ** -0.5  # for a quicker descent

    def loss(scaled):
        weights = scaled * scale
        odds = np.exp(np.clip(signs @ weights, -60, 60))
        of_all, of_meant = total(odds) + 1, total(odds * meant) + means_none
        pull = np.repeat(weight / of_all, facts) - meant * np.repeat(weight / of_meant, facts)
        slope = signs.T @ (odds * pull) + SHRINK * weights
        return weight @ np.log(of_all / of_meant) + SHRINK * weights @ weights / 2, slope * scale

    return optimize.minimize(loss, 0 * scale, jac=True, method="L-BFGS-B").x * scale


def look(scripts, first=None):
    with ProcessPoolExecutor() as pool:
        found = pool.map(partial(examples_in, first=first), scripts, chunksize=8)
        return fitted([each for own in found for each in own])


if __name__ == "__main__":
    scripts = list(samples(SCRIPTS / "tuning"))
    first = look(scripts).round(2)
    second = look(scripts, first)
    lines = [
        "# How much each rule in rules.py counts, as log odds. Written by tests/prose_fit.py.",
        "\n[alone]  # in the first look, and in the second",
        *(f'"{n}" = [{a:.2f}, {b:.2f}]' for n, a, b in zip(ALONE, first, second, strict=False)),
        "\n[together]  # in the second look",
        *(f'"{n}" = {b:.2f}' for n, b in zip(TOGETHER, second[len(ALONE) :], strict=True)),
    ]
    WEIGHTS.write_text("\n".join(lines) + "\n", encoding="utf-8")
