"""Units and nouns: how they are written, said and counted."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Unit:
    one: str = ""
    many: str = ""
    prefix: str = ""  # a currency sign
    suffix: str = ""  # the short form that follows a number in the picture
    hundredth: tuple[str, str] | None = None  # cent, cents

    @property
    def of_differences(self) -> "Unit":
        """Two percentages differ by points, not by percent."""
        return _POINTS if self.suffix == "%" else self


NO_UNIT = Unit()
_POINTS = Unit("percentage point", "percentage points", suffix=" pp")
_CENT = ("cent", "cents")
_KNOWN = (
    Unit("dollar", "dollars", prefix="$", hundredth=_CENT),
    Unit("euro", "euros", prefix="€", hundredth=_CENT),
    Unit("pound", "pounds", prefix="£", hundredth=("penny", "pence")),
    Unit("yen", "yen", prefix="¥"),
    Unit("rupee", "rupees", prefix="₹"),
    Unit("won", "won", prefix="₩"),
    Unit("percent", "percent", suffix="%"),
    Unit("degree", "degrees", suffix="°"),
    Unit("degree Celsius", "degrees Celsius", suffix=" °C"),
    Unit("degree Fahrenheit", "degrees Fahrenheit", suffix=" °F"),
    Unit("foot", "feet", suffix=" ft"),
    Unit("inch", "inches", suffix=" in"),
    Unit("person", "people"),
    *(
        Unit(name, f"{name}s", suffix=f" {short}")
        for short, name in (
            ("ms", "millisecond"), ("s", "second"), ("min", "minute"), ("h", "hour"),
            ("mm", "millimeter"), ("cm", "centimeter"), ("m", "meter"), ("km", "kilometer"),
            ("mi", "mile"), ("mg", "milligram"), ("g", "gram"), ("kg", "kilogram"),
            ("lb", "pound"), ("ml", "milliliter"), ("L", "liter"), ("V", "volt"), ("W", "watt"),
            ("kW", "kilowatt"), ("MW", "megawatt"), ("kWh", "kilowatt hour"),
        )
    ),
)  # fmt: skip
_IRREGULAR = {"person": "people", "child": "children", "mouse": "mice", "leaf": "leaves"}


def parse_unit(name: str | None) -> Unit:
    """A unit from its name, symbol or currency code."""
    name = (name or "").strip()
    if name.lower() in ("", "none"):
        return NO_UNIT
    if name.lower() == "pounds":  # money or weight: the word alone is true of both
        return Unit("pound", "pounds")
    for unit in _KNOWN:
        if name.lower() in (unit.one.lower(), unit.many.lower()):
            return unit
        if name in (unit.prefix, unit.suffix.strip()):
            return unit
    return _currency(name) or Unit(re.sub(r"(?<=\w\w[^s\W])s\b", "", name, count=1), name)


def plural(noun: str) -> str:
    head, of, tail = noun.partition(" of ")
    *before, last = head.split(" ")
    if last in _IRREGULAR:
        last = _IRREGULAR[last]
    elif re.search(r"[^aeiou]y$", last):
        last = last[:-1] + "ies"
    else:
        last += "es" if re.search(r"(s|x|z|ch|sh)$", last) else "s"
    return " ".join([*before, last]) + of + tail


def _currency(name: str) -> Unit | None:
    from babel import Locale, numbers

    symbols = Locale("en").currency_symbols
    code = next((code for code, symbol in symbols.items() if symbol == name), name)
    if not numbers.is_currency(code):
        return None
    symbol = symbols.get(code, code)
    usual = next((unit for unit in _KNOWN if unit.prefix == symbol), None)
    one, many = (numbers.get_currency_name(code, count, "en") for count in (1, 2))
    if symbol.isalpha():
        return Unit(one, many, suffix=f" {symbol}")
    return usual or Unit(one, many, prefix=symbol)
