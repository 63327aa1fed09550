"""How a table is spoken of: its nouns, and the unit and rounding of each kind of number."""

from dataclasses import dataclass, replace
from functools import cached_property

from lossanim.data.dataset import Dataset
from lossanim.data.figure import Figure
from lossanim.data.numerals import Precision, denoised
from lossanim.data.subject import Subject
from lossanim.data.units import NO_UNIT, Unit, parse_unit, plural

_PERCENT = parse_unit("%")


@dataclass(frozen=True, eq=False)
class Wording:
    dataset: Dataset
    subject: Subject
    _origin: str = ""  # put before each figure's origin, to tell tables and variations apart

    @property
    def item(self) -> str:
        return self.subject.item or "example"

    @property
    def items(self) -> str:
        return self.subject.items or plural(self.item)

    @property
    def quantity(self) -> str:
        return self.subject.quantity or "value"

    @property
    def unit(self) -> str:
        """The unit of an error, in the plural; empty if there is none."""
        return self._unit.of_differences.many

    @property
    def convention(self) -> str:
        """ "predicted minus actual", or the other way round."""
        return self.subject.convention.replace("-", "minus")

    @property
    def x_name(self) -> str:
        return self.dataset.taken.get("x", ("x",))[0]

    @property
    def y_name(self) -> str:
        return self.subject.quantity or self.dataset.taken.get("y", (self.quantity,))[0]

    def level(self, value: float, origin: str = "") -> Figure:
        """A value of the quantity. It keeps more digits, so that differences can be followed."""
        precision = Precision(exact=7, digits=5, decimals=self.subject.decimals)
        return Figure(value, self._unit, self._origin + origin, precision=precision)

    def length(self, value: float, origin: str = "", signed: bool = False) -> Figure:
        """A figure in the unit of an error."""
        precision = Precision(decimals=self.subject.decimals)
        unit = self._unit.of_differences
        return Figure(value, unit, self._origin + origin, signed=signed, precision=precision)

    def area(self, value: float, origin: str = "") -> Figure:
        """A figure in the unit of a squared error."""
        return replace(self.length(value, origin), squared=True)

    def ratio(self, top: Figure, bottom: Figure, origin: str = "") -> Figure:
        value = top.value / bottom.value if bottom else 1.0
        precision = Precision(4, 4) if value < 1.05 else Precision(3, 2)  # a change must not read 1
        return Figure(value, NO_UNIT, self._origin + origin, counts=True, precision=precision)

    def count(self, count: int, origin: str) -> Figure:
        return Figure(
            count, NO_UNIT, self._origin + origin, counts=True, precision=Precision(exact=9)
        )

    def percent(self, part: float, whole: float, origin: str) -> Figure:
        value = float(100 * part / whole) if whole else 0.0
        # A share short of the whole must not round up to it.
        left = denoised(100 - value).adjusted()
        precision = Precision(3, 2, decimals=-left if 99.5 <= value < 100 else None)
        return Figure(value, _PERCENT, self._origin + origin, precision=precision)

    @cached_property
    def _unit(self) -> Unit:
        return parse_unit(self.subject.unit or self.dataset.unit)
