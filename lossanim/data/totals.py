"""Rows that sum up other rows, and would spoil every metric."""

import re
from collections.abc import Callable, Mapping
from math import isclose

import numpy as np
from numpy.typing import NDArray

from lossanim.data.dataset import Dataset
from lossanim.data.grid import END, Column, Grid
from lossanim.metrics import Floats

_TOTAL = re.compile(
    r"[\0 -](?:(?:sub)?totals?|(?<=\0)(?:sum|summe|gesamt|totale|totaal|итого|合計|合计))"
    r"(?: ?\([^\0]{,40}\))?[ :*]*(?=\0)"
)
# These are also ordinary words, so they count only at the foot of the table.
_STATISTIC = re.compile(
    r"(?:mean|average|avg|median|overall|all|r?mse|mae|sd|st(?:d|andard)?\.? ?dev(?:iation)?|std"
    r"|var(?:iance)?|m(?:in|ax)imum|count|range)[ .:]*",
    re.I,
)
_FOOT = 6  # rows
_ROUNDING = 2e-3  # of cells that show about three digits


def refuse_totals(grid: Grid, values: Mapping[int, Floats], complete: NDArray[np.bool_]) -> None:
    last = int(np.flatnonzero(complete)[-1])
    words = [column for at, column in grid.columns.items() if at not in values and column.blocks]
    for column in words:
        if (index := _named_total(column, complete, last)) is not None:
            raise grid.problem(column, index, "marks a totals row; delete the row, or rename it")
    if last >= 2 and _sums_up(grid, list(values.values()), words, last):
        complaint = "sums up the rows above; delete this totals row, or move it up if it is data"
        raise grid.problem(grid.columns[next(iter(values))], last, complaint)


def may_end_in_total(table: Dataset) -> bool:
    """Whether the last row is the sum of the others, in a table where that could be chance."""
    columns = [table.x, table.actual, *table.predicted.values(), *table.errors.values()]
    return all(
        len(it) > 2 and it[-1] and isclose(it[:-1].sum(), it[-1], rel_tol=_ROUNDING)
        for it in columns
        if it is not None
    )


def _named_total(column: Column, complete: NDArray[np.bool_], last: int) -> int | None:
    text = END.join(["", *column.blocks, ""]).lower()
    index, counted = -1, 0
    for found in _TOTAL.finditer(text):
        index, counted = index + text.count(END, counted, found.end()), found.end()
        if complete[index]:
            return index
    for index in range(max(last - _FOOT + 1, min(last, 1)), last + 1):
        foot = column.cell(index)
        if (
            _STATISTIC.fullmatch(foot)
            and complete[index]
            and text.count(END + foot.lower() + END) < 2
        ):
            return index
    return None


def _sums_up(grid: Grid, columns: list[Floats], words: list[Column], last: int) -> bool:
    def equals(summary: Callable[[Floats], float], tolerance: float) -> bool:
        pairs = ((it[:last][~np.isnan(it[:last])], it[last]) for it in columns)
        return all(
            foot and above.size and isclose(summary(above), foot, rel_tol=tolerance)
            for above, foot in pairs
        )

    rows = grid.rows
    if rows[last] - rows[last - 1] > rows[1] - rows[0] or any(
        it.cell(0) and re.match("(?i)total|sum|$", it.cell(last)) for it in words
    ):
        return equals(np.sum, _ROUNDING) or equals(np.mean, _ROUNDING)
    # Nothing sets the row apart, and a few short numbers can add up by chance.
    if len(columns) > 1:
        return last >= 3 and equals(np.sum, _ROUNDING)
    return float(f"{columns[0][last]:.3g}") != columns[0][last] and equals(np.sum, 1e-9)
