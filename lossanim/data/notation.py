"""How one number is written: its sign, its unit and the marks between its digits."""

import math
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

import numpy as np

Mark = Literal[".", ","]
SPACERS = " \u00a0\u202f\u2009'’"  # only ever between thousands

_WORDS = ("kr.", "kr", "Rs.", "Rs", "zł", "Kč", "円", "元")
_UNIT = "|".join([r"[A-Z]{0,3}[^\w\s.,()+−–-]", "[A-Z]{3}", *map(re.escape, _WORDS)])
_NUMBER = re.compile(
    rf"""\s*+(?P<before>[(+−–-]?)\s*+(?P<prefix>{_UNIT})?\s*+(?P<between>[(+−–-]?)\s*+
    (?P<digits>(?P<plain>[.,]?\d++(?:[.,{SPACERS}]\d++)*+\.?)(?:[eE][+-]?\d++)?)
    \s*+(?P<close>\)?)\s*+(?P<suffix>{_UNIT})?\s*+(?P<after>[)−-]?)\s*+""",
    re.VERBOSE,
)
_SIGNS = {"": 1, "+": 1, "-": -1, "−": -1, "–": -1, "()": -1}


def _grammar(mark: str, thousands: str) -> re.Pattern[str]:
    western = rf"[1-9]\d{{0,2}}([{thousands}{SPACERS}])\d{{3}}(\2\d{{3}})*"
    indian = r"|[1-9]\d?(,\d\d)+,\d{3}" if thousands == "," else ""
    return re.compile(rf"(\d*|{western}{indian})([{mark}]\d*)?")


_GRAMMARS: dict[Mark, re.Pattern[str]] = {".": _grammar(".", ","), ",": _grammar(",", ".")}


@dataclass(frozen=True)
class Notation:
    sign: int
    digits: slice  # where in the cell the unsigned number is
    unit: str | None
    marks: tuple[Mark, ...]  # the decimal marks under which it makes sense
    ambiguous: bool  # its value depends on which of them is meant


def notation(cell: str) -> Notation | None:
    """How `cell` writes its number, if it holds one."""
    if not (found := _NUMBER.fullmatch(cell)):
        return None
    sign = _SIGNS.get("".join(found.group("before", "between", "close", "after")))
    units = [unit for unit in found.group("prefix", "suffix") if unit]
    marks = tuple(mark for mark, grammar in _GRAMMARS.items() if grammar.fullmatch(found["plain"]))
    if not sign or not marks or len(units) > 1 or not all(map(_is_unit, units)):
        return None
    ambiguous = len(marks) > 1 and any(mark in found["plain"] for mark in marks)
    return Notation(sign, slice(*found.span("digits")), next(iter(units), None), marks, ambiguous)


def _is_unit(text: str) -> bool:
    if re.fullmatch("[A-Z]{3}", text):
        from babel.numbers import is_currency

        return is_currency(text)
    return text == "%" or text in _WORDS or unicodedata.category(text[-1]) == "Sc"


def spell(value: object, decimal: Mark | None) -> str:
    """A stored value as text that reads back exactly."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, np.datetime64):
        return str(np.datetime_as_string(value, unit="auto"))
    if isinstance(value, float | Decimal):
        return str(value).removesuffix(".0").replace(".", decimal or ".")
    return str(value).replace("\0", "")
