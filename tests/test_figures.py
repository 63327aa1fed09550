import re
from decimal import Decimal

import numpy as np
import pytest

from lossanim.api import Table
from lossanim.data.figure import Figure
from lossanim.data.units import parse_unit, plural

SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
WORDS = {word: n for n, word in enumerate(SMALL)} | {w: 20 + 10 * n for n, w in enumerate(TENS)}
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}


def heard(spoken):
    """The value of English number words, worked out without the product's code."""
    spoken, _, power = spoken.removeprefix("about ").partition(" times ten to the ")
    total, group, place = Decimal(0), Decimal(0), None
    for word in spoken.removeprefix("minus ").replace("-", " ").split():
        if word == "point":
            place = Decimal(1)
        elif word in SCALES:
            total, group, place = total + group * SCALES[word], Decimal(0), None
        elif word == "hundred":
            group *= 100
        else:
            place = place and place / 10
            group += WORDS[word] * (place or 1)
    sign = -1 if spoken.startswith("minus") else 1
    return sign * (total + group) * 10 ** (heard(power) if power else 0)


def read(label):
    text = label.removeprefix("≈ ").replace(",", "").replace("−", "-").replace(" × 10", "e")
    digits, _, scale = text.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")).partition(" ")
    return Decimal(digits) * SCALES.get(scale, 1)


def test_picture_voice_and_captions_round_alike():
    rng = np.random.default_rng(0)
    for _ in range(2000):
        typed = f"{rng.normal() * 10.0 ** rng.integers(-13, 25):.{rng.integers(1, 9)}g}"
        figure = Figure(float(typed))
        assert heard(figure.spoken) == read(figure.label)
        assert figure.shown in (figure.label.replace("≈", "about"), figure.spoken)
        assert abs(read(figure.label) / Decimal(typed) - 1) <= Decimal("0.0005")
        assert figure.spoken.startswith("about") == (read(figure.label) != Decimal(typed))


@pytest.mark.parametrize(
    ("value", "unit", "label", "shown", "spoken"),
    [
        (20_000, "dollars", "$20,000", "$20,000", "twenty thousand dollars"),
        (-1, "USD", "−$1", "−$1", "minus one dollar"),
        (12.5, "€", "€12.50", "€12.50", "twelve euros and fifty cents"),
        (0.01, "GBP", "£0.01", "£0.01", "one penny"),
        (0.995, "$", "$0.995", "$0.995", "zero point nine nine five dollars"),
        (999_999.5, "$", "≈ $1 million", "about $1 million", "about one million dollars"),
        (0.1 + 0.2, "none", "0.3", "0.3", "zero point three"),
        (-0.0, "minutes", "0 min", "0 minutes", "zero minutes"),
        (1, "min", "1 min", "1 minute", "one minute"),
        (
            50 / 3,
            "kg",
            "≈ 16.67 kg",
            "about 16.67 kilograms",
            "about sixteen point six seven kilograms",
        ),
        (5, None, "5", "5", "five"),
        (42, "percent", "42%", "42%", "forty-two percent"),
        (3, "CHF", "3 CHF", "3 Swiss francs", "three Swiss francs"),
        (1, "miles per hour", "1", "1 mile per hour", "one mile per hour"),
    ],
)
def test_forms(value, unit, label, shown, spoken):
    figure = Figure(value, parse_unit(unit))
    assert (figure.label, figure.shown, figure.spoken) == (label, shown, spoken)


def test_plurals():
    nouns = ["house", "delivery", "day", "batch", "person", "cup of tea"]
    assert list(map(plural, nouns)) == [
        "houses",
        "deliveries",
        "days",
        "batches",
        "people",
        "cups of tea",
    ]


def test_no_float_noise_reaches_a_learner():
    facts = Table({"actual": [1_000_000, 0.1, 0.3], "predicted": [1_000_000.1, 0.3, 0]}).read()
    assert [row.error.label for row in facts.rows] == ["+0.1", "+0.2", "−0.3"]
    assert facts.error_sum.label == "0"


@pytest.mark.parametrize("seed", range(10))
def test_the_errors_of_a_fitted_line_add_up_to_exactly_zero(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(3e4, 9e4, rng.integers(3, 300)).round()
    assert Table({"x": x, "y": rng.normal(size=len(x)).round(2)}).read().error_sum.label == "0"
    assert Table({"x": x, "y": 0.1 * x + 0.7}).read().perfect


def test_a_share_short_of_the_whole_is_not_said_to_be_all():
    share = Table({"error": [1, 1, 500]}).read().largest.share
    assert re.fullmatch(r"≈ 99\.9+\d%", share.label)
