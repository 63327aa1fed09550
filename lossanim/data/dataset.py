"""A table once its columns have been found and its cells read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lossanim.metrics import Floats


@dataclass(frozen=True)
class Columns:
    """The columns that the author named. Those left out are found by their usual names."""

    actual: str | None = None
    predicted: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()
    x: str | None = None
    y: str | None = None
    label: str | None = None


@dataclass(frozen=True, eq=False)
class Dataset:
    """Finite numbers in columns of one length, in one of three shapes.

    Actual values with predictions; errors alone; or x with actual values (y) and no predictions.
    """

    source: str
    actual: Floats | None = None
    predicted: Mapping[str, Floats] = field(default_factory=dict)  # by heading; the first leads
    errors: Mapping[str, Floats] = field(default_factory=dict)  # only when nothing else is given
    x: Floats | None = None
    labels: Sequence[str] | None = None
    taken: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # role -> headings
    unit: str | None = None  # the currency or percent sign that the cells carry
    dropped: int = 0  # incomplete rows left out on request
