"""Writing another value the way that a number was typed."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal

from lossanim.data.figure import Figure
from lossanim.data.numerals import denoised, spell_decimal
from lossanim.prose.numbers import POWERS, SHORT_POWERS, Number, power_of

_ARITHMETIC = Context(prec=400, rounding=ROUND_HALF_UP)
_OPPOSITES = [("minus", "plus"), ("negative", "positive"), ("-", "+"), ("−", "+"), ("–", "+")]
_OTHER_SIGN = {a: b for pair in reversed(_OPPOSITES) for a, b in (pair, pair[::-1])}


def restyled(number: Number, value: float, hedged: bool = False) -> str:
    """`value` in digits or words, with the sign, scale, commas and capital of `number`."""
    size = _rounded(abs(denoised(value)), number.step(hedged), hedged or "." in number.body)
    if size.adjusted() >= 15:
        return Figure(value).digits
    sign, currency = number.sign.lower(), number.currency
    if number.signed and number.negative != (value < 0):
        sign, currency = sign.replace(sign.strip(), _OTHER_SIGN.get(sign.strip(), "")), currency[:1]
    body = _in_words(size, number.body.lower()) if number.in_words else _in_digits(size, number)
    text = sign + currency + body
    return text[0].upper() + text[1:] if number.text[0].isupper() else text


def _rounded(size: Decimal, step: Decimal, is_rounded: bool) -> Decimal:
    """A short value in full; any other to the precision typed, and to at least two digits."""
    if len(size.as_tuple().digits) <= (2 if is_rounded else 4):
        return size
    place = min(step.adjusted(), size.adjusted() - 1)
    return size.quantize(Decimal(1).scaleb(place), context=_ARITHMETIC).normalize()


def _in_words(size: Decimal, typed: str) -> str:
    power = size.adjusted() // 3 * 3
    scale = next((name for name in POWERS if POWERS[name] == power), None)
    compact = "point" in typed or (power >= 6 and len(re.findall("illion|thousand", typed)) < 2)
    if scale and compact and power_of(re.split(r"\W", typed)[-1]):
        words = f"{spell_decimal(f'{size.scaleb(-power):f}')} {scale}"
    else:
        words = spell_decimal(f"{size:f}")
    if re.search(r"hundred\s+and", typed):
        words = re.sub(r"hundred (?!thousand|\w+illion|point)", "hundred and ", words)
    return words.replace("-", " ") if re.search(r"ty\s(?!thou|\w+illion|point)", typed) else words


def _in_digits(size: Decimal, number: Number) -> str:
    digits, space, scale = re.split(r"(\s*)([a-zA-Z]*)$", number.body, maxsplit=1)[:3]
    power = power_of(scale)
    if scale and not 0 <= size.adjusted() - power < 3:
        names = POWERS if scale.lower() in POWERS else SHORT_POWERS
        fits = [name for name in names if 0 <= size.adjusted() - names[name] < 3]
        scale = (fits[0].upper() if fits[0] in "mb" else fits[0]) if fits else ""
        space, power = space * (len(scale) > 1), power_of(scale)
    mantissa = size.scaleb(-power)
    places = max(len(digits.partition(".")[2]) * (not scale), -int(mantissa.as_tuple().exponent))
    comma = "," * ("," in digits or number.size < 1000 or number.body != digits)
    return f"{mantissa:,.{places}f}".replace(",", comma) + space + scale
