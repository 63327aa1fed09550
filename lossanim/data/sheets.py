"""Rows of text, from a delimited file or a workbook."""

import csv
import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice, repeat
from pathlib import Path

from lossanim import files
from lossanim.data.notation import Mark
from lossanim.problems import Problem

MAX_BYTES = 200_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 1_000
MAX_LINE = 1_000_000
TOP_ROWS = 50
SEPARATORS = ",;\t|"
TOO_MANY_ROWS = f"has more than the limit of {MAX_ROWS:,} rows"

Row = list[str]


@dataclass(frozen=True)
class Sheet:
    """One way to read a file: a workbook's sheet, or text split at one separator."""

    rows: Callable[[int], Iterator[Row]]  # all but the first so many
    top: list[Row]  # where the headings must be
    title: str | None = None
    separator: str | None = None
    line: Callable[[int], int | None] = lambda row: None  # where a row starts in the text


def sheets(path: Path, decimal: Mark | None) -> list[Sheet]:
    data = files.read_bytes(path, MAX_BYTES)
    if data.startswith(b"PK\x03\x04"):
        from lossanim.data.workbook import worksheets

        return worksheets(data, decimal)
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_ROWS + TOP_ROWS:
        raise Problem(TOO_MANY_ROWS)
    # Held as UTF-8, which takes a quarter of the memory that a stream of text would.
    data = files.decode(data)[0].removesuffix("\x1a").encode(errors="replace") if data else data
    if b"\0" in data:
        raise Problem("holds NUL bytes, so it is neither text nor xlsx; save it as CSV or xlsx")
    for start in range(0, len(data) - MAX_LINE, MAX_LINE):
        if all(data.find(end, start, start + MAX_LINE) < 0 for end in (b"\n", b"\r")):
            raise Problem(f"has a line longer than the limit of {MAX_LINE:,} bytes")
    return [_delimited(data, separator) for separator in SEPARATORS]


def _delimited(data: bytes, separator: str) -> Sheet:
    split = partial(csv.reader, delimiter=separator, skipinitialspace=True)

    def lines() -> Iterator[str]:
        text = io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")
        return map(str.lstrip, text, repeat(" "))

    def line(row: int) -> int:
        reader = split(lines())
        for _ in islice(reader, row - 1):
            pass
        return reader.line_num + 1

    def rows(skip: int) -> Iterator[Row]:
        # Strictly, since an unclosed quote would swallow the rows after it.
        skipped, done = line(skip + 1) - 1, 0
        reader = split(islice(lines(), skipped, None), strict=True)
        try:
            for row in reader:
                done = reader.line_num
                yield row
        except csv.Error as error:
            message = f"a quotation mark is unclosed or misplaced, or a cell is too long ({error})"
            raise Problem(message, line=skipped + done + 1) from None

    top: list[Row] = []
    with suppress(csv.Error):  # `rows` reports it, if this turns out to be the separator
        top.extend(row[: MAX_COLUMNS + 1] for row in islice(split(lines()), TOP_ROWS))
    return Sheet(rows, top, separator=separator, line=line)
