"""What a table is about, and the choices that a lesson makes for it."""

from dataclasses import dataclass

from lossanim.metrics import Convention


@dataclass(frozen=True)
class Change:
    """One cell with another value: the prediction of a row, or its error."""

    row: int  # counted from 1
    predicted: float | None = None
    error: float | None = None


@dataclass(frozen=True)
class Subject:
    item: str | None = None
    items: str | None = None  # the plural, where the usual rules fail
    quantity: str | None = None
    unit: str | None = None
    convention: Convention = "predicted - actual"
    delta: float | None = None
    decimals: int | None = None
    what_if: Change | None = None
    losses: tuple[float, ...] = ()  # later losses that only the script gives
