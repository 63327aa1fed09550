"""What a check found, for people and for programs."""

from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from lossanim.problems import Problem
from lossanim.prose.judge import Status, Verdict, judge
from lossanim.prose.style import restyled
from lossanim.script.model import MAIN_TABLE, Script, Sentence

Heard = list[tuple[Sentence, list[Verdict]]]


@dataclass(frozen=True)
class Finding:
    """One typed number."""

    file: Path
    line: int
    said: str
    status: Status
    against: str  # the fact that it was compared with, or why there is none
    value: float | None = None  # of that fact
    right: str | None = None  # that value in the style typed, if the number is contradicted
    turn: tuple[str, str] | None = None  # a wrong "too high" after it, and what is right
    sure: bool = False  # its meaning is plain, so a fix may change it

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.status}: {self.message}"

    @property
    def message(self) -> str:
        if self.status != "contradicted":
            return f'"{self.said}" ({self.against})'
        wrong, right = (f" {words}" for words in self.turn) if self.turn else ("", "")
        doubt = "" if self.sure else " (if that is what it means; --fix leaves it to you)"
        return f'"{self.said}{wrong}", but {self.against} is {self.right}{right}{doubt}'


@dataclass(frozen=True)
class Report:
    script: Script
    findings: tuple[Finding, ...]
    diff: str = ""  # what a fix changed

    @property
    def contradictions(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.status == "contradicted"]

    @property
    def ok(self) -> bool:
        return not self.contradictions

    def lines(self) -> list[str]:
        counts = Counter(finding.status for finding in self.findings)
        words = (word for sentence in self.script.sentences for word in sentence.words)
        computed = sum(word.figure is not None and not word.typed for word in words)
        summary = (
            f"{self.script.path}: {computed} computed, {counts['verified']} verified, "
            f"{counts['unchecked']} unchecked, {counts['contradicted']} contradicted"
        )
        return [*map(str, self.findings), *self.diff.splitlines(), *self.script.notes, summary]

    def as_json(self) -> dict[str, Any]:
        """Plain data, ready for `json.dumps`."""
        return {
            "file": str(self.script.path),
            "ok": self.ok,
            "findings": [asdict(each) | {"file": str(each.file)} for each in self.findings],
            "notes": list(self.script.notes),
            "diff": self.diff,
        }

    def sound_script(self) -> Script:
        """The script, unless its table contradicts it."""
        if self.ok:
            return self.script
        first, *others = self.contradictions
        more = [f"{each.file}:{each.line}: {each.message}" for each in others]
        advice = "Run `lossanim check --fix`, or put [sic] after a number that is meant as typed."
        raise Problem("\n".join([first.message, *more, advice]), first.file, first.line)


def findings(script: Script, heard: Heard) -> tuple[Finding, ...]:
    found = []
    for sentence, verdicts in heard:
        for verdict in verdicts:
            number, fact = verdict.claim.number, verdict.fact
            wrong = fact is not None and verdict.status == "contradicted"
            found.append(
                Finding(
                    script.path,
                    sentence.words[verdict.claim.word].line,
                    number.text,
                    verdict.status,
                    str(fact) if fact else verdict.why,
                    fact.value if fact else None,
                    restyled(number, fact.value, verdict.claim.hedged) if fact and wrong else None,
                    verdict.turn,
                    verdict.sure,
                )
            )
    return tuple(sorted(found, key=lambda finding: finding.line))


def by_table(script: Script) -> dict[str, list[Sentence]]:
    """The sentences that are about each of its tables."""
    about: dict[str, list[Sentence]] = {name: [] for name in script.tables}
    table = MAIN_TABLE
    for chapter in script.chapters:
        table = chapter.view.table if chapter.view else table
        about[table] += chapter.sentences
    about[MAIN_TABLE] += script.asides  # after the narration, whose wrong figures they may repeat
    return about


def hear(script: Script) -> Heard:
    """Each typed number, against the table of its own chapter."""
    return [
        pair
        for name, sentences in by_table(script).items()
        for pair in zip(sentences, judge(sentences, script.tables[name]), strict=True)
    ]
