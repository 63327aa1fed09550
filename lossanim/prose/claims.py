"""Reading a sentence by the rules: what each of its numbers claims, before any is compared."""

import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, groupby

from lossanim.data.facts import Facts
from lossanim.prose import rules
from lossanim.prose.numbers import Number, find_numbers
from lossanim.script.model import Sentence

Kinds = tuple[str, ...]

SMALL = 12  # a whole number up to this is often no value at all
_VIEW = 120  # characters on each side of a number that the rules see
_MOST_LABELS = 50
_PLACES = {word: i for i, word in enumerate(rules.ORDINALS.split("|"))} | {"last": -1, "final": -1}
_ROW = re.compile(rules.ROW_NAME)
_CUE = re.compile(r"\b(?:" + "|".join(f"({cue})" for cue in rules.CUES) + r")\b")
_HEDGE = re.compile(f"(?:{rules.ABOVE}|{rules.BELOW}|{rules.ABOUT})$")


@dataclass(frozen=True)
class Claim:
    number: Number
    word: int  # the place in its sentence of the word that it starts on
    before: str
    after: str
    kinds: Kinds = ()  # what it may be, going by the nearest words
    nearby: Kinds = ()  # and going by the rest of its sentence
    plain: bool = False  # the words leave no doubt that it is one of `kinds`
    row: int | None = None  # the row that is named for it
    mates: tuple[Number, ...] = ()  # the list that it is in,
    place: int = 0  # and where
    partner: "Claim | None" = None  # the other number of "x squared is y"
    idiom: bool = False
    foreign: bool = False  # it is said of something that the rules do not know

    def follows(self, pattern: str) -> bool:
        return _ends_with(self.before, pattern)

    def precedes(self, pattern: str) -> bool:
        return bool(re.match(pattern, self.after))

    @property
    def hedged(self) -> bool:
        return self.follows(rules.ABOUT)

    @property
    def continues(self) -> bool:
        """It says of another row what was just said of one: "Then 900." """
        return not self.kinds and self.follows(rules.CONTINUING) and self.precedes(rules.ENDING)

    @property
    def direction(self) -> str | None:
        """The words after it that say which way the prediction missed."""
        said = next((words for words in rules.OPPOSITES if self.precedes(rf" {words}\b")), None)
        of_actual = self.precedes(rules.FROM_PREDICTION) or "actual" in cues(_clause(self.before))
        return said if said and (said.startswith("too") or not of_actual) else None


class Reader:
    """Reads sentences that speak of one table."""

    def __init__(self, facts: Facts) -> None:
        self._count = len(facts.errors)
        labels = enumerate((facts.dataset.labels or ())[:_MOST_LABELS])
        nouns = {name: f"@{row}" for row, name in labels if name[2:] and not find_numbers(name)}
        nouns |= {facts.items: "items", facts.item: "item", facts.quantity: "value"}
        self._nouns = {noun.lower(): plain for noun, plain in nouns.items()}
        self._noun = re.compile(rf"\b(?:{_one_of({*self._nouns})})\b")
        unit = facts.mae.unit
        names = {"dollars", "dollar", "units", unit.one, unit.many, unit.suffix.strip()}
        name = _one_of({name.lower() for name in names} - {"", "in"})
        self._unit = re.compile(
            rf"^ ?(?:squared? (?:{name})|(?:{name})(?: squared(?! (?:is|gives) $))?)(?!\w)"
        )

    def read(self, sentence: Sentence, topic: Kinds) -> tuple[str, list[Claim]]:
        """The sentence as the rules see it, and its claims. `topic` is what was last spoken of."""
        text = sentence.text
        numbers = find_numbers(text)
        edges = [0, *(edge for n in numbers for edge in (n.start, n.end)), len(text)]
        gaps = [self._plain(text[a:b], a > 0) for a, b in zip(edges[::2], edges[1::2], strict=True)]
        shape = "#".join(gaps)
        starts = list(accumulate(len(word.text) + 1 for word in sentence.words))
        ends = accumulate(len(gap) + 1 for gap in gaps)
        claims: list[Claim] = []
        for place, (number, end) in enumerate(zip(numbers, ends, strict=False)):
            before, after = shape[max(end - 1 - _VIEW, 0) : end - 1], shape[end : end + _VIEW]
            claim = Claim(number, bisect_right(starts, number.start), before, after)
            nearby = cues(before) + cues(after)
            claims.append(
                _classified(replace(claim, nearby=nearby, row=self._row(claim, numbers, place)))
            )
        for place, gap in enumerate(gaps[1:-1]):
            x, y = claims[place : place + 2]
            if _is_squaring(x, gap, y, topic):
                claims[place] = replace(x, kinds=("error",), partner=y)
                claims[place + 1] = replace(y, kinds=("square",), partner=x, idiom=False)
        breaks = accumulate(not re.fullmatch(rules.IN_LIST, gap) for gap in gaps)
        runs = groupby(zip(claims, breaks, strict=False), key=lambda pair: pair[1])
        return shape, [each for _, run in runs for each in _listed([claim for claim, _ in run])]

    def named_row(self, shape: str) -> int | None:
        """The row that a sentence without numbers turns to."""
        names = list(_ROW.finditer(shape))
        return self._index(names[-1]) if names and re.search(r"\bitem\b|@", shape) else None

    def _plain(self, gap: str, after_number: bool) -> str:
        gap = re.sub('["“”*_#@()]', "", gap.lower().replace("’", "'"))
        gap = self._unit.sub("", gap) if after_number else gap
        return self._noun.sub(lambda noun: self._nouns[noun[0]], gap)

    def _row(self, claim: Claim, numbers: list[Number], place: int) -> int | None:
        """The row named straight after a number ("20 for the first"), or else just before it."""
        link = re.match(r"(?: too \w+)? (?:for|on|in|at|from) ", claim.after)
        if link and (name := _ROW.match(claim.after, link.end())):
            return self._index(name, numbers[min(place + 1, len(numbers) - 1)])
        names = [
            name for name in _ROW.finditer(claim.before) if "#" not in claim.before[name.end() :]
        ]
        return self._index(names[-1], numbers[place - 1]) if names else None

    def _index(self, name: re.Match[str], number: Number | None = None) -> int | None:
        if name["ordinal"] or name["label"]:
            row = _PLACES[name["ordinal"]] if name["ordinal"] else int(name["label"])
            return row % self._count if row < self._count else None
        return int(number.size) - 1 if number and 1 <= number.size <= self._count else None


@lru_cache(maxsize=1 << 16)  # a script is read once for each sign convention
def _ends_with(text: str, pattern: str) -> bool:
    return bool(re.search(f"(?:{pattern})$", text))


@lru_cache(maxsize=1 << 12)
def cues(text: str) -> Kinds:
    """Every kind that `text` speaks of, the latest first."""
    kinds = list(rules.CUES.values())
    found = [kinds[(cue.lastindex or 1) - 1] for cue in _CUE.finditer(text)]
    return tuple(dict.fromkeys(kind for each in reversed(found) for kind in each))


def _classified(claim: Claim) -> Claim:
    bare = replace(claim, before=_HEDGE.sub("", claim.before))
    if _is_year(claim) or any(bare.precedes(b) and bare.follows(a) for a, b in rules.IDIOMS):
        return replace(claim, idiom=True)
    for before, after, kinds, plain in rules.FRAMES:
        if bare.precedes(after) and bare.follows(before):
            return replace(claim, kinds=kinds, plain=plain)
    meant, plain = _by_cues(bare)
    counts = _counts_something(bare)
    if counts and (not plain or claim.number.size <= 2):
        return replace(claim, idiom=True)
    named = re.match(rules.NAMING, claim.after)
    if named and (cue := _CUE.match(claim.after, named.end())) and cues(cue[0])[0] not in rules.ROW:
        return replace(claim, kinds=cues(cue[0]), plain=len(cues(cue[0])) == 1)
    subject = _clause(claim.before) if meant else claim.before
    foreign = counts or bool(re.search(rules.OTHER_SUBJECT, subject))
    return replace(claim, kinds=meant, plain=plain, foreign=foreign)


def _by_cues(claim: Claim) -> tuple[Kinds, bool]:
    """What the cues since the last number make of this one, and whether that is plain."""
    clause = _clause(claim.before)
    kinds, found = cues(clause), list(_CUE.finditer(clause))
    if not found:
        return (), False
    last = cues(found[-1][0])
    linked = bool(re.fullmatch(rules.LINKS, clause[found[-1].end() :]))
    totals = tuple(kind for kind in kinds if kind not in rules.ROW)
    if not totals and last[0] in rules.VALUES and claim.follows(r"\bby "):
        return ("error",), False
    if not totals:  # "the gap between the guess and the actual value is" ends on the wrong cue
        outranked = set(rules.ROW[: rules.ROW.index(last[0])]) & set(kinds) - {*rules.VALUES}
        either = {*rules.VALUES} <= {*kinds} and last[0] in rules.VALUES
        return (last, True) if linked and not outranked and not either else (kinds, False)
    if claim.row is not None or {"high_sum", "low_sum"} & set(kinds):
        return totals + rules.ROW, False
    if linked and len(last) == 1 and last[0] in totals:
        return last + ("rmse",) * ("rmse" in totals), True
    return totals, totals != ("mse",) and (linked or claim.follows(rules.RESULT))


def _clause(before: str) -> str:
    """The words since the last value. A count is none, as in "the five errors sum to"."""
    return re.sub(rf"(?<=item )#|#(?= {rules.COUNTED})", "", before).rpartition("#")[2]


def _listed(run: list[Claim]) -> list[Claim]:
    """Numbers with only commas between them are of one kind, unless they are a pair of totals."""
    if len(run) < 2 or any(claim.partner or (claim.idiom and len(run) < 3) for claim in run):
        return run
    kinds = cues(_clause(run[0].before))
    if len(run) == 2 and set(kinds) - {*rules.ROW}:
        return [replace(claim, kinds=kinds + rules.ROW[:2], plain=False) for claim in run]
    kinds = tuple(kind for kind in kinds if kind in rules.ROW) or ("square",) * ("rss" in kinds[:1])
    mates, plain = tuple(claim.number for claim in run), len(kinds) == 1 and run[0].plain
    return [
        replace(claim, kinds=kinds, plain=plain, row=None, mates=mates, place=place)
        for place, claim in enumerate(run)
    ]


def _is_year(claim: Claim) -> bool:
    return bool(re.fullmatch("(1[6-9]|20)[0-9]{2}", claim.number.text)) and claim.follows(
        rules.DATING
    )


def _counts_something(claim: Claim) -> bool:
    """As in "three bedrooms", "one simple score" or "this one"."""
    number, word = claim.number, re.match(r" ([a-z]+)", claim.after)
    if number.currency or number.signed:
        return False
    if number.text.lower() in ("one", "two") and not claim.follows(r"\b(?:by|is|of|was) |#, "):
        return True
    small = number.size <= SMALL and number.size % 1 == 0
    if word is None or re.fullmatch(rules.AFTER_A_VALUE, word[1]):
        return small and not claim.follows(rules.BEFORE_A_VALUE)
    return small or (word[1].endswith("s") and number.size % 1 == 0)


def _is_squaring(x: Claim, gap: str, y: Claim, topic: Kinds) -> bool:
    gap = _HEDGE.sub("", gap)
    if x.idiom or x.kinds == ("n",) or x.follows(r"# (?:minus|plus|by|[-−+/]) "):
        return False
    side, area = float(x.number.size), float(y.number.size)
    in_context = "square" in x.nearby + topic and side**2 / 100 < area < side**2 * 100
    frames = rules.SQUARINGS + rules.SQUARINGS_IN_CONTEXT * in_context
    return any(re.fullmatch(between, gap) and x.follows(before) for before, between in frames)


def _one_of(names: set[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=lambda name: (-len(name), name))))
