"""The cells of the chosen columns, gathered from a sheet or from arrays."""

from array import array
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from operator import itemgetter

import numpy as np
from numpy.typing import ArrayLike

from lossanim.data.header import Header
from lossanim.data.notation import Mark, spell
from lossanim.data.sheets import MAX_ROWS, TOO_MANY_ROWS, Row
from lossanim.metrics import Floats
from lossanim.problems import Problem

END = "\0"  # between the cells of a block
_BLOCK = 512


@dataclass(frozen=True)
class Column:
    """Cells joined into blocks: a million separate strings would be large and slow."""

    heading: str
    blocks: Sequence[str] = ()
    stored: Floats | None = None  # instead of blocks, for an array of numbers

    def cells(self) -> Iterator[str]:
        if self.stored is not None:
            return (spell(value, None) for value in self.stored.tolist())
        return chain.from_iterable(block.split(END) for block in self.blocks)

    def cell(self, index: int) -> str:
        if self.stored is not None:
            return spell(float(self.stored[index]), None)
        return self.blocks[index // _BLOCK].split(END)[index % _BLOCK].strip()


@dataclass(frozen=True)
class Grid:
    columns: Mapping[int, Column]  # by position in the table
    rows: Sequence[int]  # each row's number, as its author sees it
    separator: str | None = None  # none for a workbook or arrays
    line: Callable[[int], int | None] = lambda row: None

    def place(self, column: Column, index: int) -> str:
        return f"row {self.rows[index]}, column '{column.heading}'"

    def problem(self, column: Column, index: int, complaint: str) -> Problem:
        cell = column.cell(index)
        shown = repr(cell if len(cell) <= 40 else cell[:40] + "…") if cell else "the empty cell"
        message = f"{self.place(column, index)}: {shown} {complaint}"
        return Problem(message, line=self.line(self.rows[index]))


def from_sheet(header: Header, positions: Collection[int]) -> Grid:
    numbers = array("l")
    blocks: dict[int, list[str]] = {at: [] for at in positions}
    rows = _body(header, numbers.append)
    while block := list(islice(rows, _BLOCK)):
        for at in positions:
            blocks[at].append(END.join(map(itemgetter(at), block)))
    columns = {at: Column(header.headings[at], blocks[at]) for at in positions}
    return Grid(columns, numbers, header.sheet.separator, header.sheet.line)


def _body(header: Header, note: Callable[[int], None]) -> Iterator[Row]:
    """The rows that hold something, each at least as wide as the header."""
    width = len(header.headings)
    # A separator at the end of every row is harmless. On only some, it means that cells moved.
    trailing = all(len(row) == width + 1 for row in header.sheet.top[header.row :] if any(row))
    for number, row in enumerate(header.sheet.rows(header.row), header.row + 1):
        # In a table of one column, "" is how a missing value is told from an empty line.
        if not "".join(row).strip() and not len(row) == width == 1:
            continue
        if len(row) < width:
            if row[0].startswith("# "):
                continue
            row += [""] * (width - len(row))
        elif len(row) > width and not (trailing and len(row) == width + 1 and not row[-1].strip()):
            raise Problem(
                f"row {number} has {len(row)} cells under {width} headings; "
                f"put quotes around any cell that contains {header.sheet.separator!r}",
                line=header.sheet.line(number),
            )
        note(number)
        yield row


def from_arrays(arrays: Mapping[int, tuple[str, ArrayLike]], decimal: Mark | None) -> Grid:
    found = {at: _column(heading, values, decimal) for at, (heading, values) in arrays.items()}
    lengths = {column.heading: length for column, length in found.values()}
    if len(set(lengths.values())) > 1:
        counts = ", ".join(f"'{heading}' has {length:,}" for heading, length in lengths.items())
        raise Problem(f"the columns differ in length: {counts}")
    columns = {at: column for at, (column, _) in found.items()}
    return Grid(columns, range(1, max(lengths.values()) + 1))


def _column(heading: str, values: ArrayLike, decimal: Mark | None) -> tuple[Column, int]:
    misshapen = Problem(f"column '{heading}' must hold one value for each row")
    try:
        cells = np.asanyarray(values, dtype=None if hasattr(values, "__array__") else object)
    except ValueError:
        raise misshapen from None
    if not cells.ndim or cells.shape[1:] not in ((), (1,)):
        raise misshapen
    if len(cells) > MAX_ROWS:
        raise Problem(TOO_MANY_ROWS)
    cells = cells.ravel()
    if cells.dtype.kind in "iuf" or set(map(type, cells)) == {float}:
        return Column(heading, stored=np.ma.filled(cells.astype(float), np.nan)), len(cells)
    blocks = [
        END.join(spell(cell, decimal) for cell in cells[start : start + _BLOCK])
        for start in range(0, len(cells), _BLOCK)
    ]
    return Column(heading, blocks), len(cells)
