"""Each number of a script, with the words around it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate, count, groupby, pairwise

from lossanim.data.facts import Facts
from lossanim.prose import words
from lossanim.prose.numbers import Number, find_numbers
from lossanim.script.model import Sentence

_VIEW = 160  # characters on each side of a number that the rules see
_MOST_LABELS = 50
_HEDGE = re.compile(f"(?:{words.HEDGE})(?=#)")


@dataclass(frozen=True)
class Claim:
    number: Number
    sentence: int
    paragraph: int
    word: int  # the place in its sentence of the word that it starts on
    typed: bool  # by the author, and not filled in from the table
    sic: bool
    hedge: str  # "about", "over": the last words before it, as typed
    before: str  # its sentence up to it, without hedges
    after: str
    earlier: str  # its paragraph before that sentence
    previous: str  # the sentence before, in whatever paragraph
    lead: str  # all the words since the number before,
    trail: str  # and up to the next
    next_word: str  # as typed, so it may be the unit
    mates: tuple[Number, ...] = ()  # the list that it is in,
    place: int = 0  # and where

    @cached_property
    def text(self) -> str:
        return f"{self.before}§{self.after}"

    def says(self, pattern: str) -> bool:
        return found(pattern, self.text)

    def hedged_by(self, pattern: str) -> bool:
        return found(f"(?:{pattern})$", self.hedge)

    @property
    def hedged(self) -> bool:
        return self.hedged_by(f"{words.ABOUT}|call it ")

    @property
    def leeway(self) -> float:
        """How far a value may be from it, at the precision stated."""
        return float(self.number.step(self.hedged)) * 0.500001

    @property
    def supposed(self) -> bool:
        return found(words.SUPPOSING, self.before) or found(words.SUPPOSING, self.earlier)

    @property
    def is_lone(self) -> bool:
        """No other number is in its sentence, or before it in its paragraph."""
        return "#" not in self.earlier + self.text

    @property
    def is_year(self) -> bool:
        return found("^(19|20)[0-9]{2}$", self.number.text)

    @property
    def has_unit(self) -> bool:
        """The table's own unit follows it, and so was left out of `after`."""
        return not self.after.lstrip().startswith((self.next_word, "item", "value", "@"))

    @cached_property
    def clause(self) -> str:
        """The words before it or its list, since the last number that is not a count of rows."""
        opening = self.before.rsplit("#", self.place)[0]
        return re.sub(rf"(?<=item )#|#(?= {words.ROWS})", "", opening).rpartition("#")[2]


@lru_cache(maxsize=1 << 16)  # a script is read once for each sign convention
def found(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text))


def read(sentences: Sequence[Sentence], facts: Facts) -> list[Claim]:
    plain = _Plain(facts)
    numbers = [find_numbers(sentence.text) for sentence in sentences]
    gaps = [list(plain.gaps(s.text, each)) for s, each in zip(sentences, numbers, strict=True)]
    shapes = ["", *(_HEDGE.sub("", "#".join(each)) for each in gaps)]
    ends = (" ¶ " if sentence.ends_paragraph else " " for sentence in sentences)
    between = "".join("#".join(each) + end for each, end in zip(gaps, ends, strict=True)).split("#")
    claims: list[Claim] = []
    paragraph, earlier = 0, ""
    for index, sentence in enumerate(sentences):
        previous, shape = shapes[index : index + 2]
        starts = list(accumulate(len(word.text) + 1 for word in sentence.words))
        places = [bisect_right(starts, number.start) for number in numbers[index]]
        spans = pairwise([*places, len(starts)])
        marks = [mark.start() for mark in re.finditer("#", shape)]
        own = [
            Claim(
                number,
                index,
                paragraph,
                word=place,
                typed=sentence.words[place].typed,
                sic=any(word.sic for word in sentence.words[place:end]),
                hedge=gap[-20:],
                before=shape[max(mark - _VIEW, 0) : mark],
                after=shape[mark + 1 : mark + _VIEW],
                earlier=earlier,
                previous=previous[-_VIEW:],
                lead=between[at],
                trail=between[at + 1],
                next_word=_first_word(sentence.text[number.end : number.end + 30]),
            )
            for at, number, mark, gap, (place, end) in zip(
                count(len(claims)), numbers[index], marks, gaps[index], spans
            )
        ]
        claims += _in_lists(own, shape.split("#"))
        earlier = "" if sentence.ends_paragraph else f"{earlier} {shape}"[-2 * _VIEW :]
        paragraph += sentence.ends_paragraph
    return claims


def _first_word(text: str) -> str:
    return re.split("[^a-z%]", text.lower().lstrip())[0]


def _in_lists(claims: list[Claim], gaps: list[str]) -> Iterator[Claim]:
    breaks = accumulate(not found(f"^{words.IN_LIST}$", gap) for gap in gaps)
    for _, pairs in groupby(zip(claims, breaks, strict=False), key=lambda pair: pair[1]):
        run = [claim for claim, _ in pairs]
        mates = tuple(claim.number for claim in run)
        for place, claim in enumerate(run):
            yield replace(claim, mates=mates, place=place) if len(run) > 1 else claim


class _Plain:
    """Puts the text between numbers in the terms that the wordings use."""

    def __init__(self, facts: Facts) -> None:
        labels = enumerate((facts.dataset.labels or ())[:_MOST_LABELS])
        nouns = {name: f"@{row}" for row, name in labels if name[2:] and not find_numbers(name)}
        nouns |= {facts.items: "items", facts.item: "item", facts.quantity: "value"}
        self._nouns = {noun.lower(): plain for noun, plain in nouns.items()}
        self._noun = re.compile(rf"\b(?:{_one_of({*self._nouns})})\b")
        names = {"dollars", "dollar", "units"}
        for unit in (facts.mae.unit, facts.level(0).unit):
            names |= {unit.one, unit.many, unit.suffix.strip()}
        name = _one_of({name.lower() for name in names} - {"", "in"})
        self._unit = re.compile(rf"^ ?(?:{name})(?!\w| squared(?! (?:is|gives) $))")

    def gaps(self, text: str, numbers: list[Number]) -> Iterator[str]:
        edges = [0, *(edge for n in numbers for edge in (n.start, n.end)), len(text)]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            gap = re.sub('["“”*_#§@¶()]', "", text[start:end].lower().replace(" * ", " × "))
            gap = gap.replace("’", "'")
            gap = self._unit.sub("", gap) if start else gap
            yield self._noun.sub(lambda noun: self._nouns[noun[0]], gap)


def _one_of(names: set[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=lambda name: (-len(name), name))))
