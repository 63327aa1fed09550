"""From a plain script and a table to a lesson that keeps the author's words."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate

from lossanim.catalog import SceneSpec
from lossanim.data.facts import Facts
from lossanim.data.figure import Figure
from lossanim.data.source import Table
from lossanim.prose import rules
from lossanim.prose.judge import SUPPOSED, Judge, Verdict
from lossanim.prose.plain import with_subject
from lossanim.prose.staging import staged
from lossanim.script.model import MAIN_TABLE, Script, Sentence

_MOST_LOSSES = 5


def with_table(script: Script, table: Table) -> tuple[Script, Table]:
    """The script beside its facts, under the sign convention that it states or else fits best."""
    facts = table.read()
    named = with_subject(table, script, len(facts.errors))
    table = replace(named, unit=table.unit) if facts.dataset.unit else named
    subject = replace(facts.subject, item=table.item, quantity=table.quantity, unit=table.unit)
    text = " ".join(sentence.text for sentence in script.sentences).lower()
    stated = [way for way, words in rules.CONVENTIONS.items() if re.search(words, text)]
    ways = stated if len(stated) == 1 else list(rules.CONVENTIONS)
    readings = [Facts(facts.dataset, replace(subject, convention=way)) for way in ways]

    def misfit(facts: Facts) -> tuple[int, int]:
        verdicts = [verdict for each in _verdicts(script, facts) for verdict in each]
        errors = [(v.claim.number, v.fact) for v in verdicts if v.fact and v.fact.kind == "error"]
        # A negative error said as a plain size is allowed, but speaks for the other convention.
        unsigned = sum(fact.value < 0 and not number.signed for number, fact in errors)
        wrong = sum(verdict.status == "contradicted" for verdict in verdicts)
        return wrong, unsigned * any(number.signed for number, _ in errors)

    facts = min(readings, key=misfit) if len(readings) > 1 else readings[0]
    return replace(script, tables={MAIN_TABLE: facts}), table


def imported(script: Script, table: Table, scenes: Mapping[str, SceneSpec]) -> tuple[Script, Table]:
    """A script that has its facts, with scenes and beats; and the data block that it needs."""
    facts = script.tables[MAIN_TABLE]
    heard = _verdicts(script, facts)
    losses = [verdict for verdicts in heard for verdict in verdicts if verdict.is_loss]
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
    sentences = tuple(
        _with_figures(sentence, verdicts, facts)
        for sentence, verdicts in zip(script.sentences, heard, strict=True)
    )
    chapter = replace(script.chapters[0], sentences=sentences)
    return staged(replace(script, chapters=(chapter,), tables={MAIN_TABLE: facts}), scenes), table


def _verdicts(script: Script, facts: Facts) -> list[list[Verdict]]:
    return list(map(Judge(facts, script.sentences).hear, script.sentences))


def _with_figures(sentence: Sentence, verdicts: list[Verdict], facts: Facts) -> Sentence:
    words = list(sentence.words)
    ends = list(accumulate(len(word.text) + 1 for word in words))
    for verdict in verdicts:
        if verdict.why == SUPPOSED:  # a new heading may part it from its "suppose"
            last = bisect_left(ends, verdict.claim.number.end)
            words[last] = replace(words[last], sic=True)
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
