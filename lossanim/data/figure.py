"""A number as a learner meets it: in the picture, in the captions and in the voice."""

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property, total_ordering

from lossanim.data.numerals import Numeral, Precision, denoised, numeral, spell
from lossanim.data.units import NO_UNIT, Unit


@total_ordering
@dataclass(frozen=True, eq=False)
class Figure:
    """A value, its unit and its origin. All three forms come from one rounding."""

    value: float
    unit: Unit = NO_UNIT
    origin: str = ""  # the fact that it states, which is also its beat: "mse", "error.2"
    signed: bool = False  # a positive value carries a plus
    squared: bool = False  # the unit is squared, and is left unsaid unless asked for
    says_squared: bool = False
    counts: bool = False  # things or times, so captions spell it out up to ten
    precision: Precision = field(default_factory=Precision)

    @property
    def size(self) -> "Figure":
        """Without its sign."""
        return replace(self, value=abs(self.value), signed=False)

    @property
    def bare(self) -> "Figure":
        """Without its unit."""
        return replace(self, unit=NO_UNIT)

    @property
    def with_unit(self) -> "Figure":
        """With its unit, even if that is squared."""
        return replace(self, says_squared=True)

    @property
    def rounded(self) -> bool:
        return self._numeral.rounded

    @property
    def label(self) -> str:
        """For the picture: "+$20,000", "≈ 17.32 min"."""
        return "≈ " * self.rounded + self.digits

    @property
    def compact(self) -> str:
        """The label where room is short: "≈$130.4B"."""
        short = re.sub(r" ([mbt])r?illion", lambda scale: scale[1].upper(), self._numeral.shown)
        prefix = "" if self.squared else self._sign + self.unit.prefix
        return "≈" * self.rounded + prefix + short.replace(" ", "")

    @property
    def equation(self) -> str:
        """For the right-hand side of a formula: "= 540 million", "≈ 17.32 min"."""
        return f"{'≈' if self.rounded else '='} {self.digits}"

    @property
    def digits(self) -> str:
        """The label with no mark of rounding."""
        if self.squared:
            return self._numeral.shown + self._squared_unit
        return f"{self._sign}{self.unit.prefix}{self._numeral.shown}{self.unit.suffix}"

    @property
    def shown(self) -> str:
        """For the captions: "five", "+$20,000", "about 17.32 minutes"."""
        if self.squared or self.unit.prefix or self.unit.suffix == "%":
            text = self.digits
        elif self.counts and self._numeral.shown in _SMALL_COUNTS:
            text = self._numeral.spoken
        else:
            text = f"{self._sign}{self._numeral.shown} {self._unit_name}".rstrip()
        return "about " * self.rounded + text

    @property
    def spoken(self) -> str:
        """For the voice: "plus twenty thousand dollars"."""
        if self.squared:
            words = self._numeral.spoken + self._squared_unit
        elif self.unit.hundredth and self._has_cents:
            whole, cents = divmod(int(self._numeral.mantissa * 100), 100)
            parts = ((whole, (self.unit.one, self.unit.many)), (cents, self.unit.hundredth))
            words = " and ".join(f"{spell(n)} {names[n != 1]}" for n, names in parts if n)
        else:
            words = f"{self._numeral.spoken} {self._unit_name}".rstrip()
        return "about " * self.rounded + {"+": "plus ", "−": "minus ", "": ""}[self._sign] + words

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Figure | int | float) and denoised(self.value) == _exact(other)

    def __lt__(self, other: "Figure | float") -> bool:
        return denoised(self.value) < _exact(other)

    def __hash__(self) -> int:
        return hash(denoised(self.value))

    def __bool__(self) -> bool:
        return self.value != 0

    @cached_property
    def _numeral(self) -> Numeral:
        found = numeral(self.value, self.precision)
        if self.unit.hundredth and not self.squared and not found.power:
            if found.rounded and 1 <= found.mantissa < 100:
                found = numeral(self.value, Precision(exact=0, decimals=2))
            if found.mantissa.as_tuple().exponent == -1:  # $12.50, not $12.5
                found = replace(found, mantissa=found.mantissa.quantize(Decimal("0.01")))
        return found

    @property
    def _has_cents(self) -> bool:
        return not self._numeral.power and self._numeral.mantissa.as_tuple().exponent == -2

    @property
    def _sign(self) -> str:
        return "−" if self.value < 0 else "+" * (self.signed and self.value > 0)

    @property
    def _unit_name(self) -> str:
        return self.unit.one if self._numeral.shown == "1" else self.unit.many

    @property
    def _squared_unit(self) -> str:
        return f" {self._unit_name} squared" if self.says_squared and self.unit.many else ""


_SMALL_COUNTS = {str(count) for count in range(11)}


def _exact(number: Figure | float) -> Decimal:
    return denoised(number.value if isinstance(number, Figure) else number)
