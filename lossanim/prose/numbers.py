"""Finding numbers in running text, typed as digits or as words."""

import re
from dataclasses import dataclass
from decimal import Decimal

_ONES = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORTH = {word: value for value, word in enumerate(f"zero {_ONES} {_TEENS}".split())}
_WORTH |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_WORTH |= {"a": 1, "oh": 0, "nought": 0}
POWERS = {"thousand": 3, "million": 6, "billion": 9, "trillion": 12}
SHORT_POWERS = {"k": 3, "m": 6, "b": 9, "bn": 9, "grand": 3}


def _any(words: str) -> str:
    return rf"(?:{words.replace(' ', '|')})\b"


# Every repeat is bounded or atomic, so a search takes linear time.
_SPACE = r"[\s\xa0\u202f]{1,40}+"
_GAP = rf"(?:{_SPACE}|-)"
_SCALE = _any(" ".join(POWERS))
_SMALL = rf"(?>{_any(_TENS)}(?:{_GAP}{_any(_ONES)})?|{_any(f'{_TEENS} {_ONES} zero')})"
_HUNDREDS = rf"(?:{_SMALL}|a){_GAP}hundred\b(?:{_GAP}(?:and{_GAP})?{_SMALL}(?!{_GAP}hundred))?"
_GROUP = rf"(?>{_HUNDREDS}|{_SMALL})"
_JOIN = rf"(?:{_GAP}(?:and{_GAP})?|,{_GAP}(?={_HUNDREDS}))"
_POINT = rf"point(?:{_GAP}(?:{_SMALL}|oh\b|nought\b)){{1,12}}"
_PARTS = {"and a half": "five", "and a quarter": "two five", "and three quarters": "seven five"}
_FRACTION = rf"{_GAP}(?:{_POINT}|(?:{'|'.join(_PARTS).replace(' ', _GAP)})\b)"
_NO_NOUN = "".join(rf"(?<!{word} )" for word in ("data", "the", "this", "that", "which", "for"))


def _descending() -> str:
    """A scale word and only smaller ones after it, so that a list is not read as one number."""
    hundreds = rf"{_SMALL}{_GAP}hundred(?={_GAP}and)"  # "2 thousand 5 hundred and 6 thousand"
    tails = [rf"(?:{_JOIN}{_GROUP}(?!{_GAP}{_SCALE})|{_GAP}{hundreds})?"]
    heads = []
    for scale in POWERS:
        heads.append(rf"{scale}\b{''.join(reversed(tails))}")
        tails.append(rf"(?:{_JOIN}{_GROUP}{_GAP}{scale}\b)?")
    return "|".join(heads)


_WORDS = (
    rf"(?:{_GROUP}|half{_GAP}a(?={_GAP}{_SCALE})|a(?={_GAP}{_SCALE}))"
    rf"(?:{_GAP}(?:{_descending()}))?(?:{_FRACTION}(?:{_GAP}{_SCALE})?)?"
    rf"|(?:nought{_GAP}|{_NO_NOUN}){_POINT}(?:{_GAP}{_SCALE})?"
)
_NUMBER = re.compile(
    r"(?<![\w.])(?<![0-9][eE][-+])(?<![0-9],(?=[0-9]{3}))(?=[\w$€£¥₹+−–.-])"
    rf"(?P<sign>(?:negative|minus|positive|plus){_SPACE}|(?<![%)–-])[-−–+])?"
    r"(?P<currency>[$€£¥₹](?P<inner>[-−])?)?"
    r"(?:(?P<digits>(?>(?:[0-9]{1,3}(?:,[0-9]{3}){1,5}(?![0-9])|[0-9]{1,18})"
    r"(?:\.[0-9]{1,18})?|\.[0-9]{1,18}))"
    rf"(?P<scale>(?-i:[kKMB]|bn)|m(?(currency)|(?!))|{_SPACE}(?:{_SCALE}|grand\b))?"
    rf"|(?P<words>{_WORDS}))(?!\w|\.[0-9]|-(?:first|second|third|\w+th)\b)"
    r"(?<![0-9](?=,[0-9]{3}))",  # and no piece of an ordinal, an exponent or a very long number
    re.IGNORECASE | re.ASCII,
)
# "300 dollars minus 280" subtracts; "280 is minus 20" gives a sign.
_BEFORE_OPERATOR = re.compile(
    r"²?\s*+(?:(?:squared|(?!is|was|gives|makes|equals|times|plus|minus)\w+s)\s+)?"
)


@dataclass(frozen=True)
class Number:
    """A number as typed: `sign`, `currency`, then `body`, which is `size` in digits or words."""

    start: int
    end: int
    sign: str
    currency: str
    body: str
    size: Decimal  # its exponent is that of the last digit typed: 2.70 billion is 270E+7

    @property
    def negative(self) -> bool:
        return bool(re.search("[-−–]|negative|minus", self.sign.lower() + self.currency))

    @property
    def signed(self) -> bool:
        return bool(self.sign) or self.negative

    @property
    def value(self) -> float:
        return float(-self.size if self.negative else self.size)

    @property
    def text(self) -> str:
        return self.sign + self.currency + self.body

    @property
    def in_words(self) -> bool:
        return self.body[0].isalpha()

    def step(self, hedged: bool = False) -> Decimal:
        """The precision stated. Unhedged, "300,000" has two digits: it is not 280,000."""
        typed, shortest = (int(d.as_tuple().exponent) for d in (self.size, self.size.normalize()))
        if re.search(r"\.|point", self.body) or not self.size:
            return Decimal(1).scaleb(typed)
        place = shortest if hedged else min(shortest, max(typed, self.size.adjusted() - 1))
        return Decimal(1).scaleb(place)


def find_numbers(text: str) -> list[Number]:
    found: list[Number] = []
    for match in _NUMBER.finditer(text):
        sign, currency = match["sign"] or "", match["currency"] or ""
        gap = text[found[-1].end : match.start()] if found else "."
        if sign.strip().lower() in ("minus", "plus") and _BEFORE_OPERATOR.fullmatch(gap):
            sign = ""
        body = match["words"] or match["digits"] + (match["scale"] or "")
        size = _of_words(body) if match["words"] else _of_digits(match["digits"], match["scale"])
        start = match.end() - len(sign + currency + body)
        found.append(Number(start, match.end(), sign, currency, body, size))
    return found


def power_of(scale: str | None) -> int:
    return (POWERS | SHORT_POWERS).get((scale or "").strip().lower(), 0)


def _of_digits(digits: str, scale: str | None) -> Decimal:
    return Decimal(re.sub(r"[^0-9.]", "", digits)).scaleb(power_of(scale))


def _of_words(body: str) -> Decimal:
    words = " ".join(re.findall("[a-z]+", body.lower()))
    for part, decimals in _PARTS.items():
        words = words.replace(part, f"point {decimals}")
    whole, _, fraction = words.replace("half a", "point five").partition("point ")
    total = group = 0
    for word in whole.split():
        if word in POWERS:
            total, group = total + group * 10 ** POWERS[word], 0
        else:
            group = group * 100 if word == "hundred" else group + _WORTH.get(word, 0)
    power = power_of(words.split()[-1])
    if not fraction:
        return Decimal((total + group) // 10**power).scaleb(power)
    decimals = re.sub(r"(?<=[2-9])0 (?=[1-9])|\s", "", _as_digits(fraction))
    return Decimal(f"{total + group}.{decimals}").scaleb(power)


def _as_digits(words: str) -> str:
    return " ".join(str(_WORTH[word]) for word in words.split() if word in _WORTH)
