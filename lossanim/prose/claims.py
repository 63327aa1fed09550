"""Reading a sentence by the rules: what each of its numbers claims, before any is compared."""

import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from lossanim.data.facts import Facts
from lossanim.prose import rules
from lossanim.prose.numbers import Number, find_numbers
from lossanim.script.model import Sentence

Kinds = tuple[str, ...]

_VIEW = 120  # characters on each side of a number that the rules see
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_PLACES = {word: place for place, word in enumerate(_ORDINALS.split())} | {"last": -1, "final": -1}
_ROW = re.compile(
    rf"\b(?:the|our|a|that) ({'|'.join(_PLACES)})\b(?! (?:#|step|thing|time|pass|round|epoch|few))"
    r"|\b(?:item|row|number) (?:number |#)?(#)|\b(next|another)\b|@([0-9]+)"
)
_CUE = re.compile(r"\b(?:" + "|".join(f"({cue})" for cue in rules.CUES) + r")\b")
_LINKED = re.compile(rf"(?:[ ,:=—–]|\b(?:{rules.LINKS.replace(' ', '|')})\b)*+")
_IN_LIST = re.compile(r"(?:[,;]|[,;]? (?:and|plus|\+|then|and then|and finally)) ")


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
    place: int | None = None  # in a list with one number for each row
    listed: bool = False
    squares: Number | None = None  # x, if this is the y of "x squared is y"
    squared_as: Number | None = None  # y, if this is the x
    idiom: bool = False

    def follows(self, pattern: str) -> bool:
        return bool(re.search(f"(?:{pattern})$", self.before))

    def precedes(self, pattern: str) -> bool:
        return bool(re.match(pattern, self.after))

    @property
    def hedged(self) -> bool:
        return self.follows(rules.ABOUT)


class Reader:
    """Reads sentences that speak of one table."""

    def __init__(self, facts: Facts) -> None:
        self._count = len(facts.errors)
        labels = facts.dataset.labels or ()
        names = {name.lower(): f"@{row}" for row, name in enumerate(labels[:50]) if len(name) > 2}
        names = {name: mark for name, mark in names.items() if not find_numbers(name)}
        nouns = {facts.items: "items", facts.item: "item", facts.quantity: "value"}
        self._nouns = names | {noun.lower(): plain for noun, plain in nouns.items()}
        longest_first = sorted(self._nouns, key=len, reverse=True)
        self._noun = re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first))})\b")
        unit = facts.mae.unit
        units = {"dollars", "dollar", "units", unit.one, unit.many, unit.suffix.strip()} - {
            "",
            "in",
        }
        name = "|".join(re.escape(each.lower()) for each in sorted(units, key=len, reverse=True))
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
            claim = _classified(Claim(number, bisect_right(starts, number.start), before, after))
            claims.append(replace(claim, row=self._row(claim, numbers, place)))
        for place, gap in enumerate(gaps[1:-1]):
            x, y = claims[place : place + 2]
            if _is_squaring(x, gap, y, topic):
                claims[place] = replace(x, kinds=("error",), plain=False, squared_as=y.number)
                claims[place + 1] = replace(y, kinds=("square",), squares=x.number, idiom=False)
        return shape, self._with_lists(claims, gaps)

    def named_row(self, shape: str) -> int | None:
        """The row that a sentence without numbers turns to."""
        places = [_PLACES.get(m[1]) if m[1] else m[4] and int(m[4]) for m in _ROW.finditer(shape)]
        about_a_row = re.search(r"\bitem\b|@", shape)
        return self._index(places[-1]) if places and about_a_row else None

    def _plain(self, gap: str, after_number: bool) -> str:
        gap = re.sub('["“”*_#@()]', "", gap.lower().replace("’", "'"))
        gap = self._unit.sub("", gap) if after_number else gap
        return self._noun.sub(lambda noun: self._nouns[noun[0]], gap)

    def _row(self, claim: Claim, numbers: list[Number], place: int) -> int | None:
        """The row named straight after a number ("20 for the first"), else last before it."""
        link = re.match(r"(?: too \w+)? (?:for|on|in|at|from) ", claim.after)
        ahead = _ROW.match(claim.after, link.end()) if link else None
        behind = [m for m in _ROW.finditer(claim.before) if "#" not in claim.before[m.end() :]]
        found = ahead or (behind[-1] if behind else None)
        if found is None or found[3]:
            return None
        if found[2]:
            return self._index(int(numbers[place + (1 if ahead else -1)].size) - 1, lowest=0)
        return self._index(_PLACES[found[1]] if found[1] else int(found[4]))

    def _index(self, place: object, lowest: int = -1) -> int | None:
        fits = isinstance(place, int) and lowest <= place < self._count
        return place % self._count if isinstance(place, int) and fits else None

    def _with_lists(self, claims: list[Claim], gaps: list[str]) -> list[Claim]:
        """Numbers with only commas between them are of one kind."""
        breaks = accumulate(not _IN_LIST.fullmatch(gap) for gap in gaps)
        found: list[Claim] = []
        for _, pairs in groupby(zip(claims, breaks, strict=False), key=lambda pair: pair[1]):
            run = [claim for claim, _ in pairs]
            if len(run) > 1 and not any(c.idiom or c.squares or c.squared_as for c in run):
                of_rows = tuple(kind for kind in cues(run[0].before) if kind in rules.ROW)[:1]
                full = len(run) == self._count
                if full or len(run) > 2 or run[0].kinds == of_rows:
                    run = [
                        replace(
                            c,
                            kinds=of_rows,
                            plain=False,
                            listed=True,
                            row=None,
                            place=i if full else None,
                        )
                        for i, c in enumerate(run)
                    ]
            found += run
        return found


def cues(text: str) -> Kinds:
    """Every kind that `text` speaks of, the latest first."""
    kinds = list(rules.CUES.values())
    found = [kinds[(cue.lastindex or 1) - 1] for cue in _CUE.finditer(text)]
    return tuple(dict.fromkeys(kind for each in reversed(found) for kind in each))


def _classified(claim: Claim) -> Claim:
    claim = replace(claim, nearby=cues(claim.before) + cues(claim.after))
    bounded = claim.follows(f"{rules.ABOVE}|{rules.BELOW}|{rules.ABOUT}")
    bare = re.sub(f"(?:{rules.ABOVE}|{rules.BELOW}|{rules.ABOUT})$", "", claim.before)
    probe = replace(claim, before=bare) if bounded else claim
    if _is_year(claim) or any(probe.follows(a) and probe.precedes(b) for a, b in rules.IDIOMS):
        return replace(claim, idiom=True)
    for before, after, kinds, plain in rules.FRAMES:
        if probe.precedes(after) and probe.follows(before):
            return replace(claim, kinds=kinds, plain=plain)
    if _counts_something(claim):
        return replace(claim, idiom=True)
    # A count or a row's number does not part a cue from its value: "the five errors sum to 10".
    clause = re.sub(r"(?<=item )#|#(?= \w+s\b)", "", bare).rpartition("#")[2]
    kinds, found = cues(clause), list(_CUE.finditer(clause))
    totals = tuple(kind for kind in kinds if kind not in rules.ROW)
    linked = bool(found) and bool(_LINKED.fullmatch(clause, found[-1].end()))
    last = cues(found[-1][0]) if found else ()
    if linked and (not totals or (len(last) == 1 and totals == last) or totals == rules.SUMS):
        return replace(
            claim, kinds=totals or last, plain=not set(claim.nearby) & {"high_sum", "low_sum"}
        )
    return replace(claim, kinds=totals or kinds)


def _is_year(claim: Claim) -> bool:
    dated = claim.follows(r"\b(?:in|since|from|until|year|during|the|a|[a-z]+ber|[a-z]+ary) ")
    return dated and bool(re.fullmatch("(1[6-9]|20)[0-9]{2}", claim.number.text))


def _counts_something(claim: Claim) -> bool:
    """ "Three bedrooms", "one simple score", "this one"."""
    word = re.match(r" ([a-z]+)", claim.after)
    number = claim.number
    if number.currency or number.signed:
        return False
    if number.text.lower() == "one" and not claim.follows(r"\b(?:by|is|of|was) |#, "):
        return True
    if word is None or word[1] in rules.AFTER_A_VALUE.split():
        return False
    return (number.size <= 12 and number.size % 1 == 0) or word[1].endswith("s")


def _is_squaring(x: Claim, gap: str, y: Claim, topic: Kinds) -> bool:
    gap = re.sub(f"{rules.ABOUT}$|positive $", "", gap)
    if "square" in x.nearby + topic and re.fullmatch(rules.BECOMES, gap):
        return x.kinds != ("n",) and not x.follows(r"# (?:minus|plus|times|by|[-−+×]) ")
    if x.follows(r"# (?:times|×|x) ") and re.fullmatch(r" (?:is|=|equals|gives) ", gap):
        return "square" in x.nearby + topic
    return not x.idiom and any(x.follows(a) and re.fullmatch(b, gap) for a, b in rules.SQUARINGS)
