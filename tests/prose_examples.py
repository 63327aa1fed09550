"""What the check's network learns from: the tuning scripts, and the bundled lessons.

A marked number means a fact that it agrees with, and any other means none. A planted error means a
fact that the right number agreed with.
"""

import random
import re
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from prose_samples import planted

from lossanim.catalog import SCENES
from lossanim.data.source import Table
from lossanim.problems import Problem
from lossanim.prose import importing, inputs, plain
from lossanim.prose.claims import read
from lossanim.prose.evidence import Evidence
from lossanim.prose.report import by_table
from lossanim.script import lesson as lessons

VARIANTS = 30  # of each script, with one to three errors planted


@dataclass
class Example:
    """One text on one table. Each array in `varied` has a layer for each variant."""

    tokens: list[str]
    facts: dict[str, np.ndarray]
    varied: dict[str, np.ndarray]


def of_sample(sample):
    script = plain.parse(sample.text, sample.table)
    readings, _ = importing.under_each_convention(script, Table(sample.table))
    if not (claims := read(script.sentences, next(iter(readings.values())))):
        return []
    places = {at: len(claims) + sample.from_end(at) for at in sample.marked}
    marked = np.isin(range(len(claims)), list(places.values()))
    facts = max(
        (readings[way] for way in importing.conventions(script)),
        key=lambda each: Evidence(claims, each).agrees[marked].any(1).sum(),
    )
    clean = Evidence(claims, facts)
    layers = []
    for variant in [sample, *_variants(sample)]:
        evidence = Evidence(read(plain.parse(variant.text, sample.table).sentences, facts), facts)
        if evidence.agrees.shape == clean.agrees.shape:
            wrong = np.isin(range(len(claims)), [places[at] for at in variant.wrong])
            meant = clean.agrees & marked[:, None] & ~(evidence.agrees & wrong[:, None])
            layers.append(_layer(evidence, np.c_[~marked, meant & evidence.in_play], 1 + wrong))
    return [_example(clean, layers)]


def excerpt(sample):
    """One of its paragraphs, so that the network also meets numbers with little around them."""
    marked = "".join(f"<{part}>" if at % 2 else part for at, part in enumerate(sample.parts))
    paragraph = random.Random(sample.name).choice(marked.strip().split("\n\n"))
    return replace(sample, parts=tuple(re.split("[<>]", paragraph)))


def _variants(sample):
    chance = random.Random(sample.name)
    pool = [each for _ in range(3) for each in planted(sample, chance)]
    for variant in chance.sample(pool, min(VARIANTS, len(pool))):
        for other in chance.sample(pool, chance.choice([0, 1, 1, 2]) * (len(sample.marked) > 7)):
            if not {*other.wrong} & {*variant.wrong}:
                parts = [*variant.parts]
                for at in other.wrong:
                    parts[at] = other.parts[at]
                variant = replace(variant, parts=tuple(parts), wrong=variant.wrong + other.wrong)
        yield variant


def of_lesson(seed):
    """A bundled lesson on a random table. Its typed numbers are never wrong."""
    chance = random.Random(seed)
    lesson = lessons.COURSE[seed % len(lessons.COURSE)]
    scale, most = chance.choice([0.1, 0.5, 1, 1, 1, 2, 10, 1000]), chance.choice([2, 4, 10])
    count = chance.choice([1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 8, 12, 30, 400])
    actuals = [chance.randrange(12) for _ in range(count)]
    rows = [f"{x * scale:g},{(x + chance.randint(-most, most)) * scale:g}" for x in actuals]
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "table.csv"
        table.write_text("\n".join(["x,y" if lesson == "best-fit" else "actual,predicted", *rows]))
        try:
            script = lessons.load(lessons.find(lesson), Table(table), SCENES)
        except Problem:
            return []
    found = []
    for name, sentences in by_table(script).items():
        if not (claims := read(sentences, script.tables[name])):
            continue
        evidence = Evidence(claims, script.tables[name])
        typed = evidence.holds(lambda claim: claim.typed)
        meant = np.c_[typed, evidence.agrees & evidence.in_play]
        found.append(_example(evidence, [_layer(evidence, meant, 2 * typed[:, 0])]))
    return found


def _layer(evidence, meant, weight):
    numbers = inputs.of_numbers(evidence)
    numbers["beside"] = numbers["beside"].astype(np.float16)  # to fit in memory
    weight = (weight * meant.any(1)).astype(np.float32)
    return numbers | {"in_play": evidence.in_play, "meant": meant, "weight": weight}


def _example(evidence, layers):
    varied = {name: np.stack([layer[name] for layer in layers]) for name in layers[0]}
    return Example(inputs.tokens(evidence.claims), inputs.of_facts(evidence), varied)
