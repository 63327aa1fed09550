"""Reading authors' files, and writing beside them."""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lossanim.problems import Problem


def read_bytes(path: Path, limit: int) -> bytes:
    """The file's content, unless it is longer than `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = b"" if path.stat().st_size > limit else file.read(limit + 1)
            too_large = max(len(data), path.stat().st_size) > limit
    except OSError as error:
        raise Problem(f"cannot be read: {error.strerror}", path) from None
    if too_large:
        raise Problem(f"is larger than the limit of {limit:,} bytes", path)
    return data


def stem_as_text(path: Path) -> str:
    """A name that the locale cannot read holds bytes, which no page or video can."""
    return os.fsencode(path.stem).decode(errors="replace")


def decode(data: bytes) -> tuple[str, str]:
    """The text in `data`, without a byte order mark, and the name of its encoding."""
    from bs4 import UnicodeDammit

    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # our own message names the place
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    return found.unicode_markup or "", found.original_encoding or "utf-8"


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """An empty hidden folder in `folder`, from which finished files can be renamed into place."""
    hidden = folder / ".lossanim.partial"
    shutil.rmtree(hidden, ignore_errors=True)  # left by a run that was killed
    try:
        hidden.mkdir(parents=True)
        yield hidden
    finally:
        shutil.rmtree(hidden, ignore_errors=True)
