"""Reading a table into a dataset."""

import re
from collections.abc import Iterable, Mapping
from itertools import compress, islice
from pathlib import Path
from typing import Any, Protocol
from unicodedata import normalize

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lossanim.data.cells import read_numbers
from lossanim.data.columns import Roles, choose
from lossanim.data.dataset import Columns, Dataset
from lossanim.data.grid import Column, Grid, from_arrays, from_sheet
from lossanim.data.header import find_header
from lossanim.data.notation import Mark, notation
from lossanim.data.sheets import sheets
from lossanim.data.totals import refuse_totals
from lossanim.metrics import Floats
from lossanim.problems import Problem

_USUAL_NAMES = Columns()
_CONTROLS = re.compile(r"(?:\x1b\[[\d;]*m|[\s\x00-\x1f\x7f-\x9f])+")  # with terminal colours


class Frame(Protocol):
    """A data frame, such as those of pandas and Polars."""

    @property
    def columns(self) -> Iterable[Any]: ...

    def __getitem__(self, name: Any, /) -> Any: ...


def read_table(
    source: Path | Mapping[str, ArrayLike] | Frame,
    columns: Columns = _USUAL_NAMES,
    *,
    drop_missing: bool = False,
    decimal: Mark | None = None,
) -> Dataset:
    """The numbers in a CSV, TSV or xlsx file, in named arrays or in a data frame."""
    if decimal not in (None, ".", ","):
        raise Problem(f"--decimal is '.' or ',', not {decimal!r}")
    if not isinstance(source, Path):
        return _dataset("data", *_arrays(source, columns, decimal), columns, drop_missing, decimal)
    try:
        return _dataset(
            source.name, *_file(source, columns, decimal), columns, drop_missing, decimal
        )
    except Problem as problem:
        raise Problem(problem.message, source, problem.line) from None


def _file(path: Path, named: Columns, decimal: Mark | None) -> tuple[Grid, Roles]:
    header = find_header(sheets(path, decimal), named)
    roles = choose(header.headings, named)
    # A totals row says what it is in the first column, or the first that has a heading.
    margin = next(at for at, heading in enumerate(header.headings) if heading)
    return from_sheet(header, sorted({0, margin}.union(*roles.values()))), roles


def _arrays(
    source: Mapping[str, ArrayLike] | Frame, named: Columns, decimal: Mark | None
) -> tuple[Grid, Roles]:
    kind = type(source).__name__
    if hasattr(type(source), "collect"):
        raise Problem(f"a {kind} has no values until it is run; pass the result of its .collect()")
    is_frame = hasattr(source, "columns") and hasattr(source, "__getitem__")
    if not isinstance(source, Mapping) and not is_frame:
        raise Problem(
            f"a table is a Path, a mapping of names to arrays or a data frame, not {kind}"
        )
    keys = list(
        source if isinstance(source, Mapping) else getattr(source, "column_names", source.columns)
    )
    headings = [str(key).strip() for key in keys]
    roles = choose(headings, named)
    arrays = {at: (headings[at], source[keys[at]]) for found in roles.values() for at in found}
    return from_arrays(arrays, decimal), roles


def _dataset(
    name: str, grid: Grid, roles: Roles, named: Columns, drop_missing: bool, decimal: Mark | None
) -> Dataset:
    if not grid.rows:
        raise Problem("has headings but no rows")
    numeric = [at for role, found in roles.items() if role != "label" for at in found]
    measured = [at for at in numeric if at not in roles.get("x", ())]
    values, unit = read_numbers(grid, numeric, measured, decimal)
    complete = _complete_rows(grid, values, drop_missing)
    refuse_totals(grid, values, complete)
    if "label" in roles and not named.label and _is_numbered(grid.columns[roles["label"][0]]):
        roles = {role: found for role, found in roles.items() if role != "label"}

    def series(role: str) -> dict[str, Floats]:
        return {grid.columns[at].heading: values[at][complete] for at in roles.get(role, ())}

    return Dataset(
        name,
        actual=next(iter((series("actual") or series("y")).values()), None),
        predicted=series("predicted"),
        errors=series("errors"),
        x=next(iter(series("x").values()), None),
        labels=_labels(grid.columns[roles["label"][0]], complete) if "label" in roles else None,
        taken={role: tuple(grid.columns[at].heading for at in roles[role]) for role in roles},
        unit=unit,
        dropped=int((~complete).sum()),
    )


def _complete_rows(
    grid: Grid, values: Mapping[int, Floats], drop_missing: bool
) -> NDArray[np.bool_]:
    complete: NDArray[np.bool_] = ~np.any([np.isnan(it) for it in values.values()], axis=0)
    if complete.all() or (drop_missing and complete.any()):
        return complete
    index = int(complete.argmin())
    column = next(grid.columns[at] for at in values if np.isnan(values[at][index]))
    advice = "fill it in, or leave out incomplete rows with --drop-missing"
    advice = advice if complete.any() else "no row is complete"
    raise grid.problem(column, index, f"is a missing value; {advice}")


def _is_numbered(column: Column) -> bool:
    """Whether it holds nothing that reads as a name."""
    return all(notation(cell) or not cell.strip() for cell in islice(column.cells(), 1000))


def _labels(column: Column, complete: NDArray[np.bool_]) -> list[str]:
    return [
        normalize("NFC", cell if cell.isprintable() else _CONTROLS.sub(" ", cell)).strip()
        for cell in compress(column.cells(), complete.tolist())
    ]
