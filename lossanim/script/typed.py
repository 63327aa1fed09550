"""Saying numbers that an author typed as digits."""

import re

from lossanim.data.figure import Figure
from lossanim.data.numerals import spell, spell_decimal
from lossanim.data.units import NO_UNIT, parse_unit

NUMBER = re.compile(
    r"(?<![\w.])(?P<sign>[-−+])?(?P<currency>[$€£¥₹])?"
    r"(?P<digits>(?:[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15})(?:\.[0-9]{1,18})?|\.[0-9]{1,18})"
    r"(?:(?P<ordinal>st|nd|rd|th)|(?P<short>k|K|M|B|bn)|\s(?P<scale>thousand|[mb]illion|trillion))?"
    r"(?P<percent>\s?%)?(?P<squared>²)?(?!\w)"
)
_SHORT = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion"}
_SIGNS = {"-": "minus", "−": "minus", "+": "plus"}


def say_number(number: re.Match[str]) -> str:
    """A match of NUMBER in words, digit for digit as it was typed."""
    digits = number["digits"].replace(",", "")
    scale = number["scale"] or _SHORT.get((number["short"] or "").lower())
    unit = parse_unit(number["currency"] or (number["percent"] or "").strip())
    if number["ordinal"] and digits.isdigit():
        return spell(int(digits), "ordinal")
    if re.fullmatch(r"(19|20)[0-9]{2}", number[0]):
        return spell(int(digits), "year")
    if unit.hundredth and not scale and re.fullmatch(r"[0-9]{1,3}\.[0-9]{2}", digits):
        words, unit = Figure(float(digits), unit).spoken, NO_UNIT
    else:
        words = spell_decimal(digits)
    name = unit.one if digits == "1" and not scale else unit.many
    parts = (_SIGNS.get(number["sign"]), words, scale, name, number["squared"] and "squared")
    return " ".join(part for part in parts if part)
