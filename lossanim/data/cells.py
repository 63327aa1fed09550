"""The numbers in a grid's cells.

A column has few patterns (`$9,999.99`) however long it is. Each is examined once, and the cells
are then converted in bulk.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from operator import getitem

import numpy as np
from numpy.typing import NDArray

from lossanim.data.grid import END, Column, Grid
from lossanim.data.notation import SPACERS, Mark, Notation, notation
from lossanim.metrics import Floats

# Squares, and sums of millions of them, stay far inside the range of a float.
SMALLEST, LARGEST = 1e-100, 1e100

_MISSING = re.compile(r"|[#<]?n[./]?a[.>]?|-?nan|nat|null|none|missing|\?|#[a-z/0]+[!?]", re.I)
_NINES = bytes.maketrans(b"12345678", b"99999999")
_WRITTEN_WITH_A_POINT = ("$", "US$", "£", "¥", "₹")
_NAMES = {".": "point", ",": "comma"}


@dataclass(frozen=True)
class _Pattern:
    column: Column
    first: int  # the index of the first cell that has it
    notation: Notation | None  # none for a missing value


@dataclass(frozen=True)
class _Survey:
    column: Column
    patterns: list[_Pattern]
    blocks: list[NDArray[np.int32]]  # which pattern each cell has


def read_numbers(
    grid: Grid, positions: Sequence[int], measured: Sequence[int], decimal: Mark | None
) -> tuple[dict[int, Floats], str | None]:
    """Each column's values, NaN where missing, and the unit that the `measured` ones share."""
    surveys = {at: _survey(grid, grid.columns[at]) for at in positions}
    mark = _decimal_mark(grid, list(surveys.values()), decimal)
    for at in set(positions) - set(measured):
        _unit(grid, [surveys[at]])
    unit = _unit(grid, [surveys[at] for at in measured])
    return {at: _in_range(grid, it.column, _values(it, mark)) for at, it in surveys.items()}, unit


def _survey(grid: Grid, column: Column) -> _Survey:
    codes: dict[str, int] = defaultdict(count().__next__)
    survey, start = _Survey(column, [], []), 0
    for block in column.blocks:
        shapes = _shapes(block)
        survey.blocks.append(np.fromiter(map(codes.__getitem__, shapes), np.int32, len(shapes)))
        for code in range(len(survey.patterns), len(codes)):
            at = int(np.argmax(survey.blocks[-1] == code))
            written = notation(shapes[at])
            if not written and not _MISSING.fullmatch(shapes[at].strip()):
                raise grid.problem(column, start + at, _why_not(shapes[at]))
            survey.patterns.append(_Pattern(column, start + at, written))
        start += len(shapes)
    return survey


def _shapes(block: str) -> list[str]:
    """The cells with every digit made a 9, but for leading zeros: `0,125` has no thousands."""
    text = np.frombuffer(bytearray(block.encode(errors="replace").translate(_NINES)), np.uint8)
    is_zero = text == ord("0")
    follows_digit = (is_zero | (text == ord("9")))[:-1]
    text[1:] += (is_zero[1:] & follows_digit) * np.uint8(9)
    return text.tobytes().decode().split(END)


def _why_not(cell: str) -> str:
    if re.fullmatch(r"[^\w–—-]*+[-–—]\W*", cell):
        return "could be zero or a missing value; write 0 or leave the cell empty"
    return "is not a finite number" if re.search("(?i)inf|∞", cell) else "is not a number"


def _written(surveys: Sequence[_Survey]) -> Iterator[tuple[_Pattern, Notation]]:
    return ((it, it.notation) for survey in surveys for it in survey.patterns if it.notation)


def _decimal_mark(grid: Grid, surveys: Sequence[_Survey], decimal: Mark | None) -> Mark:
    """The one that was given, or that some cell proves. It must suit every cell."""
    mark, reason = decimal, f"--decimal is '{decimal}'"
    for pattern, written in _written(surveys):
        if not mark and len(written.marks) == 1:
            mark = written.marks[0]
            reason = f"{grid.place(pattern.column, pattern.first)} has a decimal {_NAMES[mark]}"
        if mark and mark not in written.marks:
            complaint = f"needs a decimal {_NAMES[written.marks[0]]}, but {reason}"
            raise grid.problem(pattern.column, pattern.first, complaint)
    # Stored numbers are spelled by us, so they prove nothing about the text among them.
    if not decimal and not (mark and grid.separator):
        _refuse_ambiguity(grid, surveys, mark)
    return mark or "."


def _refuse_ambiguity(grid: Grid, surveys: Sequence[_Survey], mark: Mark | None) -> None:
    point_is_usual = grid.separator in (",", None)
    for pattern, written in _written(surveys):
        cell = pattern.column.cell(pattern.first)
        plain = point_is_usual and "." in cell and written.unit in (None, "%")
        english = written.unit in _WRITTEN_WITH_A_POINT and (point_is_usual or "," in cell)
        if written.ambiguous and (mark == "," or not (plain or english)):
            complaint = (
                "is ambiguous: it could have decimals or thousands; "
                "give the table's decimal mark with --decimal . or --decimal ,"
            )
            raise grid.problem(pattern.column, pattern.first, complaint)


def _unit(grid: Grid, surveys: Sequence[_Survey]) -> str | None:
    units = ((pattern, written.unit) for pattern, written in _written(surveys) if written.unit)
    example, unit = next(units, (None, None))
    for pattern, written in _written(surveys):
        # A bare number among dollars is dollars, but 0.5 among percentages could be 50%.
        if example and written.unit != unit and (written.unit or unit == "%"):
            if not written.unit and pattern.column.cell(pattern.first) == "0":
                continue
            complaint = f"is not in {unit}, unlike {grid.place(example.column, example.first)}"
            raise grid.problem(pattern.column, pattern.first, complaint)
    return unit


def _values(survey: _Survey, mark: Mark) -> Floats:
    if survey.column.stored is not None:
        return survey.column.stored
    written = [pattern.notation for pattern in survey.patterns]
    signs = np.array([it.sign if it else np.nan for it in written])
    spans = np.array([it.digits if it else slice(0) for it in written])
    values: list[Floats] = []
    for block, codes in zip(survey.column.blocks, survey.blocks, strict=True):
        # The leading zero gives the missing values something to convert.
        text = "0" + f"{END}0".join(map(getitem, block.split(END), spans[codes].tolist()))
        for thousands in SPACERS + ".,".replace(mark, ""):
            text = text.replace(thousands, "")
        values.append(np.array(text.replace(",", ".").split(END), float) * signs[codes])
    return np.concatenate(values) + 0.0  # which turns -0 into 0


def _in_range(grid: Grid, column: Column, values: Floats) -> Floats:
    size = np.abs(values)
    if (outside := (size > LARGEST) | ((size < SMALLEST) & (size > 0))).any():
        complaint = f"is out of range: a number is 0, or from {SMALLEST} to {LARGEST} in size"
        raise grid.problem(column, int(outside.argmax()), complaint)
    return values
