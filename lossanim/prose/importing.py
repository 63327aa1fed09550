"""From a plain script and a table to a lesson that keeps the author's words."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate, chain, compress, count

from lossanim.catalog import SceneSpec
from lossanim.data.facts import Facts
from lossanim.data.figure import Figure
from lossanim.data.source import Table
from lossanim.metrics import Convention
from lossanim.prose.claims import read
from lossanim.prose.judge import Verdict, judge
from lossanim.prose.numbers import find_numbers
from lossanim.prose.plain import with_subject
from lossanim.prose.report import Heard
from lossanim.prose.staging import staged
from lossanim.prose.weighing import fit
from lossanim.prose.words import CONVENTIONS
from lossanim.script.model import MAIN_TABLE, Script, Sentence

_MOST_LOSSES = 5
_NEAR = 30  # sentences on each side of the first sign, from which the convention is judged


def with_table(script: Script, table: Table) -> tuple[Script, Table]:
    """The script beside its facts, under the sign convention that it states or else fits best."""
    readings, table = under_each_convention(script, table)
    ways = conventions(script)
    facts = readings[ways[0]]
    if len(ways) > 1:
        signed = (any(n.signed for n in find_numbers(each.text)) for each in script.sentences)
        first = next(compress(count(), signed), 0)
        claims = read(script.sentences[max(first - _NEAR, 0) : first + _NEAR], facts)
        facts = max(readings.values(), key=lambda each: fit(claims, each))
    return replace(script, tables={MAIN_TABLE: facts}), table


def conventions(script: Script) -> list[Convention]:
    """Those that it may follow. Where no number has a sign, any one will do."""
    text = " ".join(sentence.text for sentence in script.sentences).lower()
    ways = [way for way, words in CONVENTIONS.items() if re.search(words, text)] or [*CONVENTIONS]
    return ways if any(number.signed for number in find_numbers(text)) else ways[:1]


def under_each_convention(script: Script, table: Table) -> tuple[dict[Convention, Facts], Table]:
    """The facts in the script's own nouns and unit, and `table` with those."""
    facts = table.read()
    named = with_subject(table, script, len(facts.errors))
    table = replace(named, unit=table.unit) if facts.dataset.unit else named
    subject = replace(facts.subject, item=table.item, quantity=table.quantity, unit=table.unit)
    return {
        way: Facts(facts.dataset, replace(subject, convention=way)) for way in CONVENTIONS
    }, table


def imported(
    script: Script, heard: Heard, table: Table, scenes: Mapping[str, SceneSpec]
) -> tuple[Script, Table]:
    """A script that has its facts, with scenes and beats; and the data block that it needs."""
    facts = script.tables[MAIN_TABLE]
    losses = [verdict for _, verdicts in heard for verdict in verdicts if verdict.is_loss]
    if any(verdict.status == "unchecked" for verdict in losses):
        # The chart shows what the script says, so the table's own later columns stay out of it.
        said = tuple(dict.fromkeys(verdict.claim.number.value for verdict in losses))
        table = replace(
            table,
            predicted=tuple(facts.dataset.predicted)[:1],
            errors=tuple(facts.dataset.errors)[:1],
            losses=said[:_MOST_LOSSES],
        )
        facts = table.read(facts.subject.convention)
    sentences = tuple(_with_figures(sentence, verdicts, facts) for sentence, verdicts in heard)
    chapter = replace(script.chapters[0], sentences=sentences)
    return staged(replace(script, chapters=(chapter,), tables={MAIN_TABLE: facts}), scenes), table


def excused(script: Script) -> Script:
    """With [sic] on a number that passed, but that chapters put in doubt: "suppose" may be lost."""
    chapters = [
        [*each.sentences[:-1], replace(each.sentences[-1], ends_paragraph=True)]
        for each in script.chapters
    ]
    heard = iter(judge([*chain(*chapters)], script.tables[MAIN_TABLE]))
    marked = (tuple(_with_sic(sentence, next(heard)) for sentence in each) for each in chapters)
    return replace(
        script, chapters=tuple(replace(c, sentences=next(marked)) for c in script.chapters)
    )


def _with_sic(sentence: Sentence, verdicts: list[Verdict]) -> Sentence:
    ends = list(accumulate(len(word.text) + 1 for word in sentence.words))
    doubted = {
        bisect_left(ends, v.claim.number.end) for v in verdicts if v.status == "contradicted"
    }
    words = (replace(w, sic=w.sic or at in doubted) for at, w in enumerate(sentence.words))
    return replace(sentence, words=tuple(words))


def _with_figures(sentence: Sentence, verdicts: list[Verdict], facts: Facts) -> Sentence:
    words = list(sentence.words)
    for verdict in verdicts:
        place = verdict.claim.word
        words[place] = replace(words[place], figure=_figure(verdict, facts))
    return replace(sentence, words=tuple(words))


def _figure(verdict: Verdict, facts: Facts) -> Figure | None:
    """What the picture shows for a number, if it shows anything."""
    fact, losses = verdict.fact, facts.subject.losses
    if verdict.is_loss and verdict.claim.number.value in losses:
        return facts.stages[losses.index(verdict.claim.number.value) - len(losses)].mse
    if fact is None or verdict.status != "verified":
        return None
    if fact.kind == "loss":
        return None if losses else facts.stages[fact.row or 0].mse
    row = next((row for row in facts.rows if row.index == fact.row), None)
    return getattr(facts if fact.row is None else row, fact.kind, None)
