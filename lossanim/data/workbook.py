"""The sheets of an xlsx workbook, once it is known to fit in memory."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from lossanim.data.notation import Mark, spell
from lossanim.data.sheets import TOP_ROWS, Row, Sheet
from lossanim.problems import Problem

MAX_UNPACKED = 100_000_000
MAX_CELLS = 10_000_000

_CELL_WITH_CONTENT = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]+)(\d+)[^<>]*+(?<!/)>""")


def worksheets(data: bytes, decimal: Mark | None) -> list[Sheet]:
    try:
        _check_size(ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            _sheet(book.get_sheet_by_name(sheet.name), decimal)
            for sheet in book.sheets_metadata
            if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        ]
    except (Problem, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # damage shows as many kinds of error, even as a Rust panic
        raise Problem(f"is a damaged workbook ({error}); save it again") from None


def _check_size(archive: ZipFile) -> None:
    if "xl/workbook.xml" not in archive.namelist():
        raise Problem("is not an xlsx workbook; save it as CSV or xlsx")
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        raise Problem(f"unpacks to more than the limit of {MAX_UNPACKED:,} bytes; save it as CSV")
    # A sheet is loaded as a full rectangle, so one far cell in a tiny file can fill the memory.
    if (
        sum(_area(archive.open(part).read(part.file_size)) for part in archive.infolist())
        > MAX_CELLS
    ):
        raise Problem(f"spans more than the limit of {MAX_CELLS:,} cells; save it as CSV")


def _area(xml: bytes) -> int:
    letters, height = set(), 0
    for cell in _CELL_WITH_CONTENT.finditer(xml):
        letters.add(cell[1].upper())
        height = max(height, int(cell[2]))
    widths = (sum((c - 64) * 26**i for i, c in enumerate(name[::-1][:9])) for name in letters)
    return height * max(widths, default=0)


def _sheet(sheet: CalamineSheet, decimal: Mark | None) -> Sheet:
    cells = sheet.to_python(skip_empty_area=False)

    def rows(skip: int) -> Iterator[Row]:
        return ([spell(cell, decimal) for cell in row] for row in islice(cells, skip, None))

    return Sheet(rows, list(islice(rows(0), TOP_ROWS)), title=sheet.name)
