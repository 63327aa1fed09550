"""A table as an author names it: on the command line, in a lesson file or in Python."""

import math
import re
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from lossanim.data.dataset import Columns
from lossanim.data.subject import Change, Subject
from lossanim.metrics import Convention
from lossanim.problems import Problem

if TYPE_CHECKING:
    from lossanim.data.facts import Facts


@dataclass(frozen=True)
class Table:
    """Where the numbers are and what they are about. Whatever is left out is found or neutral."""

    file: Any = None  # a path; in Python also a mapping of arrays or a data frame
    actual: str | None = None
    predicted: str | tuple[str, ...] = ()
    errors: str | tuple[str, ...] = ()
    x: str | None = None
    y: str | None = None
    label: str | None = None
    decimal: Literal[".", ","] | None = None
    drop_missing: bool = False
    item: str | None = None
    items: str | None = None
    quantity: str | None = None
    unit: str | None = None
    error: Convention | None = None
    delta: float | None = None
    decimals: int | None = None
    what_if: Change | None = None
    losses: tuple[float, ...] = ()

    def over(self, other: "Table") -> "Table":
        """These settings on top of a lesson's own. New data keeps none of the old wording."""
        if self.file is not None:
            return self
        mine = {field.name: getattr(self, field.name) for field in fields(self)}
        return replace(other, **{k: v for k, v in mine.items() if v != getattr(Table, k)})

    def read(self, convention: Convention | None = None) -> "Facts":
        """`convention` is the lesson's; the table's own `error` comes first."""
        from lossanim.data.facts import Facts
        from lossanim.data.table import read_table

        self._validate()
        columns = Columns(
            self.actual, _several(self.predicted), _several(self.errors), self.x, self.y, self.label
        )
        source = Path(self.file) if isinstance(self.file, str) else self.file
        dataset = read_table(source, columns, drop_missing=self.drop_missing, decimal=self.decimal)
        shared = {f.name: getattr(self, f.name) for f in fields(Subject) if f.name != "convention"}
        residuals = any("resid" in heading.lower() for heading in dataset.errors)
        usual: Convention = "actual - predicted" if residuals else "predicted - actual"
        return Facts(dataset, Subject(convention=self.error or convention or usual, **shared))

    def _validate(self) -> None:
        change = self.what_if or Change(1, error=0)
        moves = [value for value in (change.predicted, change.error) if value is not None]
        if self.file is None:
            raise Problem("there is no table: name a file under 'data', or pass --data FILE")
        if self.items is None and re.search(r"[^isua]s$", self.item or ""):
            message = f"item takes a singular; if '{self.item}' is one, give its plural as items"
            raise Problem(message)
        if self.delta is not None and not 1e-100 <= self.delta <= 1e100:
            raise Problem(f"delta must be a positive number, not {self.delta:g}")
        if self.decimals is not None and not 0 <= self.decimals <= 9:
            raise Problem("decimals must be from 0 to 9")
        if len(moves) != 1 or not abs(moves[0]) <= 1e100:
            raise Problem("what_if needs a row and one number, either 'predicted' or 'error'")
        if len(self.losses) > 5 or not all(0 <= loss < math.inf for loss in self.losses):
            raise Problem("losses takes up to five numbers, none below zero")


def _several(names: str | tuple[str, ...]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)
