"""Numbers as people type them: reading them, and writing another in the same style."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lossanim.data.numerals import spell
from lossanim.prose.numbers import find_numbers
from lossanim.prose.style import restyled


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("negative thirty thousand", [-30_000]),
        ("$300k, €1.5M, 2bn and $4m but 4m", [300_000, 1.5e6, 2e9, 4e6]),
        ("two point seven billion", [2.7e9]),
        ("Two billion seven hundred million", [2.7e9]),
        ("seventeen point three two, or seventeen point thirty-two", [17.32, 17.32]),
        ("17.32. Then .5 and 1,234,567.", [17.32, 0.5, 1_234_567]),
        ("−$30,000, $-5 and +7", [-30_000, -5, 7]),
        ("five hundred and forty\nmillion", [540e6]),
        ("twenty-three thousand, two hundred thirty-eight", [23_238]),
        ("half a billion, a thousand, two and a half million", [5e8, 1000, 2.5e6]),
        ("four hundred and four hundred", [400, 400]),
        ("thirty thousand and twenty-five thousand", [30_000, 25_000]),
        ("two thousand five hundred and six thousand", [2500, 6000]),
        ("300 dollars minus 280 is minus 20", [300, 280, -20]),
        ("nine million, one hundred and forty-four million", [9e6, 144e6]),
        ("point eight, nought point nought five, but the point one makes", [0.8, 0.05, 1]),
        ("six and a quarter, or two and three quarters", [6.25, 2.75]),
        ("3 squared plus 4 squared minus 5", [3, 4, 5]),
        ("the twenty-first, 2.65e-11, 26,500,000,000,000,000,000,000,000", []),
        ("pages 10-20", [10, 20]),
        ("the 2nd, someone, v1.2.3, often, 1990s", []),
    ],
)
def test_values(text, values):
    assert [number.value for number in find_numbers(text)] == values


@given(st.integers(0, 10**15 - 1))
@settings(max_examples=100, deadline=None)
def test_every_whole_number_is_read_back_from_its_words_and_digits(value):
    for text in (spell(value), f"{value:,}"):
        assert [number.size for number in find_numbers(f"It is {text}.")] == [value]


@pytest.mark.parametrize(
    ("text", "step", "hedged"),
    [("17.30", "0.01", "0.01"), ("300,000", "1e4", "1e5"), ("three billion", "1e9", "1e9")],
)
def test_precision(text, step, hedged):
    [number] = find_numbers(text)
    assert (number.step(), number.step(hedged=True)) == (Decimal(step), Decimal(hedged))


@pytest.mark.parametrize(
    ("typed", "value", "right"),
    [
        ("two point eight billion", 2.7e9, "two point seven billion"),
        ("Five hundred and sixty million", 540e6, "Five hundred and forty million"),
        ("5.4 billion", 540e6, "540 million"),
        ("$310k", 280_000, "$280k"),
        ("$2.8M", 280_000, "$280k"),
        ("2,800,000,000", 2.7e9, "2,700,000,000"),
        ("21000", 22_000, "22000"),
        ("18.32", 17.320508, "17.32"),
        ("$25,100", 23_237.9, "$23,200"),
        ("+20", -20, "-20"),
        ("negative ten thousand", 10_000, "positive ten thousand"),
        ("ten thousand", -30_000, "thirty thousand"),
    ],
)
def test_a_correction_keeps_the_style(typed, value, right):
    assert restyled(find_numbers(typed)[0], value) == right
