"""Recall and false alarms of the check: `python tests/prose_accuracy.py SET [--short] [-v]`."""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, fields

from prose_samples import SCRIPTS, planted, samples

from lossanim.data.source import Table
from lossanim.prose import importing, plain
from lossanim.prose.report import findings, hear


@dataclass
class Score:
    right: int = 0
    accused: list[str] = field(default_factory=list)
    alarmed: int = 0  # scripts with a right number accused
    rewritten: int = 0  # right numbers that a fix would change
    planted: Counter[str] = field(default_factory=Counter)
    caught: Counter[str] = field(default_factory=Counter)
    missed: list[str] = field(default_factory=list)
    fixed: int = 0  # caught, and plain enough for a fix to change
    put_right: int = 0  # fixed, and to the original value
    bystanders: list[str] = field(default_factory=list)  # accused because of another's error

    def __add__(self, other):
        return Score(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))


def checked(text, table):
    script = plain.parse(text, table.with_suffix(".txt"))
    script, _ = importing.with_table(script, Table(table))
    return findings(script, hear(script))


def measure(sample, every=1):
    clean = checked(sample.text, sample.table)
    accused = [each for each in clean if each.status == "contradicted"]
    score = Score(len(clean), [f"{sample.name}: {each.message}" for each in accused])
    score.alarmed, score.rewritten = bool(accused), sum(each.sure for each in accused)
    for variant in list(planted(sample, random.Random(sample.name)))[every - 1 :: every]:
        found, at = checked(variant.text, sample.table), variant.wrong[0]
        where = f"{sample.name} {variant.mistake}: {variant.around(at)}"
        score.planted[variant.mistake] += 1
        if variant.from_end(at) < -len(found):
            score.missed.append(f"{where} is in the title, which is not checked")
            continue
        own, number = found[variant.from_end(at)], sample.marked[at]
        if own.status != "contradicted":
            score.missed.append(f"{where} {own.message}")
        else:
            score.caught[variant.mistake] += 1
            off = abs(abs(own.value) - float(number.size))
            score.fixed += own.sure
            score.put_right += own.sure and off <= number.step(hedged=True) / 2
        guilty = [found[variant.from_end(each)] for each in variant.wrong]
        score.bystanders += [
            f"{where} {each.message}"
            for each in found
            if each.status == "contradicted" and each not in (*guilty, *accused)
        ][:1]
    return score


def share(part, whole):
    return f"{part:,} of {whole:,} ({part / whole:.1%})"


if __name__ == "__main__":
    short = "--short" in sys.argv
    scripts = [each for each in samples(SCRIPTS / sys.argv[1]) if each.is_short == short]
    with ProcessPoolExecutor() as pool:
        score = sum(pool.map(measure, scripts), Score())
    if "-v" in sys.argv:
        for title in ("accused", "missed", "bystanders"):
            print(title, *getattr(score, title), sep="\n  ")
    print("caught", share(score.caught.total(), score.planted.total()))
    for kind, count in sorted(score.planted.items()):
        print(f"  {kind}:", share(score.caught[kind], count))
    print(f"a fix changes {score.fixed:,}, and {score.put_right:,} of them to the original value")
    print("right numbers accused:", share(len(score.accused), score.right))
    print(f"  in {score.alarmed} of {len(scripts)} scripts; a fix changes {score.rewritten}")
    print(f"planted errors that also got a right number accused: {len(score.bystanders):,}")
