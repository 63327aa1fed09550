"""The one error that authors see."""

import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)


class Problem(Exception):
    """Something an author can put right. The command line prints it and exits with status 1."""

    def __init__(self, message: str, file: Path | str | None = None, line: int | None = None):
        super().__init__(message, file, line)
        self.message, self.file, self.line = message, file, line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.message}" if place else self.message


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Word the complaint about a name that does not exist, with the nearest one that does."""
    nearest = get_close_matches(name, list(known), n=1, cutoff=0)
    return f"unknown {kind} '{name}'" + (f"; did you mean '{nearest[0]}'?" if nearest else "")


@contextmanager
def writing(place: Path | str, advice: str = "") -> Iterator[None]:
    """Blame `place` for a full or read-only disk. The system names no file, or a hidden one."""
    try:
        yield
    except OSError as error:
        if error.errno not in _DISK_FAULTS:
            raise
        raise Problem(f"cannot be written: {error.strerror}. {advice}".strip(), place) from error
