"""Where in a file the table is: its sheet or separator, and its row of headings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lossanim.data.columns import recognised
from lossanim.data.dataset import Columns
from lossanim.data.notation import notation
from lossanim.data.sheets import MAX_COLUMNS, SEPARATORS, Row, Sheet
from lossanim.problems import Problem

_LOOKAHEAD = 5


@dataclass(frozen=True)
class Header:
    sheet: Sheet
    row: int  # counted from 1, as a spreadsheet does
    headings: Row
    known: int  # how many of the headings promise numbers
    has_numbers: bool
    fits: bool  # the next row is as wide

    @property
    def merit(self) -> tuple[bool, int, bool, int]:
        return self.has_numbers, self.known, self.fits, _filled(self.headings)


def find_header(sheets: Sequence[Sheet], named: Columns) -> Header:
    headers = [header for sheet in sheets if (header := _header(sheet, named))]
    if not headers:
        raise Problem("is empty")
    best = max(headers, key=lambda header: header.merit)
    rivals = [header.sheet.title for header in headers if header.merit[:2] == best.merit[:2]]
    if best.sheet.title and best.known and len(rivals) > 1:
        names = " and ".join(map(repr, rivals))
        raise Problem(f"has a table on each of the sheets {names}; hide all but one")
    if len(best.headings) > MAX_COLUMNS:
        raise Problem(f"has more than the limit of {MAX_COLUMNS:,} columns")
    return best


def _header(sheet: Sheet, named: Columns) -> Header | None:
    """The last row of known headings before numbers begin; failing that, the fullest row."""
    rows = [
        (number, [" ".join(cell.split()) for cell in row])
        for number, row in enumerate(sheet.top, 1)
        if _filled(row)
    ]
    headers: list[Header] = []
    promised: set[int] = set()
    for at, (number, row) in enumerate(rows):
        if _has_number(row, promised):
            break
        below = [cells for _, cells in rows[at + 1 :]]
        following = below[0] if below else row
        is_title = _filled(row) == 1 < _filled(following)
        unsplit = sheet.separator and len(row) == 1 and _splits(sheet.top[number - 1][0])
        known = set() if is_title or unsplit else recognised(row, named)
        promised = known if len(known) >= len(promised) else promised
        numbers = any(_has_number(cells, known or range(len(row))) for cells in below[:_LOOKAHEAD])
        headers.append(Header(sheet, number, row, len(known), numbers, len(row) == len(following)))
    return max(headers, key=_likelihood, default=None)


def _likelihood(header: Header) -> tuple[int, int]:
    if header.known:
        return header.known, header.row if header.has_numbers else -header.row
    return 0, _filled(header.headings)


def _splits(cell: str) -> bool:
    return any(separator in cell for separator in SEPARATORS)


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _has_number(row: Row, positions: Iterable[int]) -> bool:
    return any(notation(row[at]) for at in positions if at < len(row))
