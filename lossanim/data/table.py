"""Reading a table into a dataset."""

import csv
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from lossanim.data.dataset import Columns, Dataset
from lossanim.problems import Problem


def read_table(
    source: Path | Mapping[str, ArrayLike],
    columns: Columns = Columns(),  # noqa: B008
    *,
    drop_missing: bool = False,
    decimal: Literal[".", ","] | None = None,
) -> Dataset:
    """The numbers of a clean CSV file or of arrays."""
    if isinstance(source, Path):
        name, rows = source.name, csv.reader(source.read_text("utf-8").splitlines())
        cells = {head: np.array(rest) for head, *rest in zip(*rows, strict=True)}
    else:
        name, cells = "data", {head: np.asarray(rest) for head, rest in source.items()}

    def find(*starts: str) -> tuple[str, ...]:
        return tuple(head for head in cells if head.lower().startswith(starts))

    actual = (columns.y or columns.actual or next(iter(find("actual", "y")), ""),)
    predicted = () if columns.x else columns.predicted or find("predicted")
    errors, x = columns.errors or find("error"), (columns.x,) if columns.x else find("x")
    if not (predicted or errors or x):
        raise Problem("has no columns with the usual names", name)
    taken = {"actual": actual, "predicted": predicted} if predicted else {"errors": errors}
    taken = {"x": x, "y": actual} if x and not predicted else taken
    read = {role: {h: cells[h].astype(float) for h in heads} for role, heads in taken.items()}
    label = (columns.label,) if columns.label else find("name", "label", "item")
    return Dataset(
        name,
        actual=None if "errors" in read else cells[actual[0]].astype(float),
        predicted=read.get("predicted", {}),
        errors=read.get("errors", {}),
        x=read["x"][x[0]] if "x" in read else None,
        labels=cells[label[0]].tolist() if label else None,
        taken=taken | ({"label": label[:1]} if label else {}),
    )
