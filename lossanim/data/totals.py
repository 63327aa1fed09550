"""Rows that sum up other rows, and would spoil every metric."""

import re
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from lossanim.data.grid import END, Column, Grid
from lossanim.metrics import Floats

_TOTAL = re.compile(
    r"[\0 -](?:(?:sub)?totals?|(?<=\0)(?:sum|summe|gesamt|totale|totaal|итого|合計|合计))"
    r"(?: ?\([^\0]*\))?[ :*]*(?=\0)"
)
# These are also ordinary words, so they count only at the foot of the table.
_STATISTIC = re.compile(r"(?:mean|average|avg|median|overall|all|r?mse|mae)[ :]*", re.I)


def refuse_totals(grid: Grid, values: Mapping[int, Floats], complete: NDArray[np.bool_]) -> None:
    last = int(np.flatnonzero(complete)[-1])
    words = [column for at, column in grid.columns.items() if at not in values and column.blocks]
    for column in words:
        if (index := _named_total(column, complete, last)) is not None:
            raise grid.problem(column, index, "marks a totals row; delete the row, or rename it")
    after_gap = grid.rows[last] - grid.rows[last - 1] > 1
    set_apart = after_gap or any(column.cell(0) and not column.cell(last) for column in words)
    # A few small numbers can add up by chance, so one column is not proof enough.
    enough = last >= 2 if set_apart else last >= 3 and len(values) > 1
    if enough and all(_adds_up(column[:last], column[last]) for column in values.values()):
        raise grid.problem(
            grid.columns[next(iter(values))],
            last,
            "is the total of the rows above; delete this totals row, or move it up if it is data",
        )


def _named_total(column: Column, complete: NDArray[np.bool_], last: int) -> int | None:
    text = END.join(["", *column.blocks, ""]).lower()
    index, counted = -1, 0
    for found in _TOTAL.finditer(text):
        index, counted = index + text.count(END, counted, found.end()), found.end()
        if complete[index]:
            return index
    foot = column.cell(last)
    is_statistic = _STATISTIC.fullmatch(foot) and text.count(END + foot.lower() + END) < 2
    return last if is_statistic else None


def _adds_up(parts: Floats, total: float) -> bool:
    """To within the rounding of cells that show three digits."""
    return total != 0 and bool(np.isclose(np.nansum(parts), total, rtol=2e-3, atol=0))
