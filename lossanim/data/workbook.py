"""The sheets of an xlsx workbook, once it is known to fit in memory."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import islice, pairwise
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from lossanim.data.notation import Mark, spell
from lossanim.data.sheets import MAX_BYTES, TOP_ROWS, Row, Sheet
from lossanim.problems import Problem

MAX_UNPACKED = 100_000_000
MAX_CELLS = 10_000_000

_TAG = re.compile(rb"<(?:\w+:)?(row|c)\b([^<>]*+)>")
_REFERENCE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)(\d*)""")
_STRING = re.compile(rb"<(?:\w+:)?si\b|\Z")
_SHARING_CELL = re.compile(  # with the string's index, if that is plainly written
    rb"""<(?:\w+:)?c\b(?>[^<>]*\st\s*=\s*["']s["'])[^<>]*+(?<!/)>(?:\s*<(?:\w+:)?v>(\d{1,9})</)?"""
)


@dataclass
class _Size:
    """What the sheets so far take once loaded, which a small file can make as large as it likes."""

    cells: int = 0
    text: int = 0

    def add(self, cells: int = 0, text: int = 0) -> None:
        self.cells += cells
        self.text += text
        if self.cells > MAX_CELLS:
            raise Problem(f"spans more than the limit of {MAX_CELLS:,} cells; save it as CSV")
        if self.text > MAX_BYTES:
            raise Problem(f"its cells hold more than the limit of {MAX_BYTES:,} bytes of text")


def worksheets(data: bytes, decimal: Mark | None) -> list[Sheet]:
    try:
        file = _unpacked(ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(file)
        size = _Size()  # again, as any number of sheets can name one part of the archive
        return [
            _sheet(book.get_sheet_by_name(sheet.name, load_merged_cells=False), size, decimal)
            for sheet in book.sheets_metadata
            if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        ]
    except (Problem, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # damage shows as many kinds of error, even as a Rust panic
        raise Problem(f"is a damaged workbook ({error}); save it again") from None


def _unpacked(archive: ZipFile) -> io.BytesIO:
    """A copy of just the bytes that were measured, whatever sizes the archive claims."""
    if "xl/workbook.xml" not in archive.namelist():
        raise Problem("is not an xlsx workbook; save it as CSV or xlsx")
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        raise Problem(f"unpacks to more than the limit of {MAX_UNPACKED:,} bytes; save it as CSV")
    parts = {}
    for part in archive.infolist():
        with archive.open(part) as file:
            parts[part.filename] = file.read(part.file_size)
    strings = b"".join(xml for name, xml in parts.items() if "sharedstrings" in name.lower())
    lengths = [b - a for a, b in pairwise(found.start() for found in _STRING.finditer(strings))]
    copy, size, longest = io.BytesIO(), _Size(), max(lengths, default=0)
    with ZipFile(copy, "w") as unpacked:
        for name, content in parts.items():
            for cell in _SHARING_CELL.finditer(content):  # each is loaded with its own copy
                size.add(text=lengths[int(cell[1])] if cell[1] else longest)
            size.add(cells=_area(content))
            unpacked.writestr(name, content)
    copy.seek(0)
    return copy


def _area(xml: bytes) -> int:
    """A sheet is loaded as a full rectangle, so one far cell in a tiny file could fill memory."""
    row = column = height = width = 0
    for tag in _TAG.finditer(xml):
        reference = _REFERENCE.search(tag[2])
        letters, digits = reference.groups() if reference else (b"", b"")
        if tag[1] == b"row":
            row, column = int(digits or row + 1), 0
            continue
        column = _column_number(letters) or column + 1
        if not tag[2].endswith(b"/"):
            height, width = max(height, int(digits or row)), max(width, column)
    return height * width


@lru_cache
def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("@"), letters[:9].upper(), 0)


def _sheet(sheet: CalamineSheet, size: _Size, decimal: Mark | None) -> Sheet:
    cells = sheet.to_python(skip_empty_area=False)
    size.add(sum(map(len, cells)), sum(len(c) for row in cells for c in row if isinstance(c, str)))

    def rows(skip: int) -> Iterator[Row]:
        return ([spell(cell, decimal) for cell in row] for row in islice(cells, skip, None))

    return Sheet(rows, list(islice(rows(0), TOP_ROWS)), title=sheet.name)
