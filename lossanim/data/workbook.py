"""The sheets of an xlsx workbook, once it is known to fit in memory."""

import io
import re
from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import islice
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from lossanim.data.notation import Mark, spell
from lossanim.data.sheets import TOP_ROWS, Row, Sheet
from lossanim.problems import Problem

MAX_UNPACKED = 100_000_000
MAX_CELLS = 10_000_000

_TAG = re.compile(rb"<(?:\w+:)?(row|c)\b([^<>]*+)>")
_REFERENCE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)(\d*)""")


def worksheets(data: bytes, decimal: Mark | None) -> list[Sheet]:
    try:
        file = _unpacked(ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(file)
        return [
            _sheet(book.get_sheet_by_name(sheet.name, load_merged_cells=False), decimal)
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
    copy, cells = io.BytesIO(), 0
    with ZipFile(copy, "w") as unpacked:
        for part in archive.infolist():
            with archive.open(part) as file:
                content = file.read(part.file_size)
            if (cells := cells + _area(content)) > MAX_CELLS:
                raise Problem(f"spans more than the limit of {MAX_CELLS:,} cells; save it as CSV")
            unpacked.writestr(part.filename, content)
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


def _sheet(sheet: CalamineSheet, decimal: Mark | None) -> Sheet:
    cells = sheet.to_python(skip_empty_area=False)

    def rows(skip: int) -> Iterator[Row]:
        return ([spell(cell, decimal) for cell in row] for row in islice(cells, skip, None))

    return Sheet(rows, list(islice(rows(0), TOP_ROWS)), title=sheet.name)
