"""Rounding a value, once, and spelling the result."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache
from typing import Literal

from unicode_rbnf import FormatPurpose, RbnfEngine

SCALES = {6: "million", 9: "billion", 12: "trillion"}
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_ARITHMETIC = Context(prec=400, rounding=ROUND_HALF_UP)


@dataclass(frozen=True)
class Precision:
    exact: int = 5  # a value of up to this many significant digits is given in full
    digits: int = 4  # any other is rounded to this many, or to a whole number below a million
    decimals: int | None = None  # or to this many decimals, where a lesson asks for that


@dataclass(frozen=True)
class Numeral:
    """A size as it is written and said: `mantissa` times ten to the `power`."""

    mantissa: Decimal
    power: int
    rounded: bool

    @property
    def shown(self) -> str:
        digits = f"{self.mantissa:,f}"
        if self.power in SCALES:
            return f"{digits} {SCALES[self.power]}"
        return f"{digits} × 10{str(self.power).translate(_SUPERSCRIPT)}" if self.power else digits

    @property
    def spoken(self) -> str:
        words = spell_decimal(f"{self.mantissa:f}")
        if self.power in SCALES:
            return f"{words} {SCALES[self.power]}"
        minus = "minus " * (self.power < 0)
        return f"{words} times ten to the {minus}{spell(abs(self.power))}" if self.power else words


def denoised(value: float) -> Decimal:
    """The decimal that a float stands for: 0.1 + 0.2 is 0.3."""
    return Decimal(f"{value:.13g}").normalize()


def numeral(value: float, precision: Precision) -> Numeral:
    """The size of `value`, with halves rounded up as at school."""
    true = size = abs(denoised(value))
    if len(true.as_tuple().digits) > precision.exact:
        place = true.adjusted() - precision.digits + 1
        if precision.decimals is not None and true.adjusted() >= -precision.decimals:
            place = -precision.decimals if true < 10**6 else place
        elif true < 10**6:
            place = min(place, 0)
        size = true.quantize(Decimal(1).scaleb(place), context=_ARITHMETIC).normalize()
    magnitude = size.adjusted()
    if not -5 < magnitude < 15:
        power = magnitude
    elif magnitude < 6 or (len(size.as_tuple().digits) > 5 and magnitude < 9):
        power = 0
    else:
        power = magnitude // 3 * 3
    return Numeral(size.scaleb(-power), power, size != true)


def spell(number: int, kind: Literal["cardinal", "ordinal", "year"] = "cardinal") -> str:
    return _engine().format_number(number, FormatPurpose[kind.upper()]).text


def spell_decimal(digits: str) -> str:
    """Say "17.32" as "seventeen point three two"."""
    whole, point, fraction = digits.partition(".")
    words = [spell(int(whole or 0)), *["point"] * len(point), *(spell(int(d)) for d in fraction)]
    return " ".join(words)


@cache
def _engine() -> RbnfEngine:
    return RbnfEngine.for_language("en")
