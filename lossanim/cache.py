"""A disposable store of results, keyed on content and safe under concurrent runs."""

import hashlib
import os
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import platformdirs

from lossanim.problems import writing

LIMIT_BYTES = 2_000_000_000
_SUFFIX = ".entry"  # only files of ours are ever removed, wherever the cache is pointed


def key_of(*parts: object) -> str:
    """A key for everything that a result depends on. Each part needs a complete `repr`."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@dataclass(frozen=True)
class Cache:
    folder: Path

    @classmethod
    def default(cls) -> "Cache":
        folder = os.getenv("LOSSANIM_CACHE") or platformdirs.user_cache_dir("lossanim")
        return cls(Path(folder).absolute())

    def has(self, key: str) -> bool:
        return (self.folder / (key + _SUFFIX)).exists()

    def get(self, key: str) -> bytes | None:
        """The entry, unless it is missing or damaged."""
        path = self.folder / (key + _SUFFIX)
        try:
            with path.open("rb") as file:
                checksum, data = file.read(4), file.read()
        except FileNotFoundError:
            return None
        with suppress(OSError):  # file times only choose what to evict
            os.utime(path)
        return data if checksum == _checksum(data) else None

    def put(self, key: str, data: bytes) -> None:
        partial = self.folder / (uuid4().hex + _SUFFIX)  # if a kill strands it, it ages out
        with writing(self.folder, "It is the cache; LOSSANIM_CACHE can name another folder."):
            self.folder.mkdir(parents=True, exist_ok=True)
            try:
                with partial.open("wb") as file:
                    file.writelines((_checksum(data), data))
                partial.replace(self.folder / (key + _SUFFIX))
            finally:
                partial.unlink(missing_ok=True)

    def size(self) -> int:
        return sum(stat.st_size for _, stat in self._entries())

    def trim(self, limit: int = LIMIT_BYTES) -> None:
        """Remove the least recently used entries until `limit` bytes hold the rest."""
        for path, stat in sorted(self._entries(), key=lambda entry: -entry[1].st_mtime):
            limit -= stat.st_size
            if limit < 0:
                path.unlink(missing_ok=True)

    def _entries(self) -> list[tuple[Path, os.stat_result]]:
        entries = []
        for path in self.folder.glob("*" + _SUFFIX):
            with suppress(FileNotFoundError):  # another run may be trimming too
                entries.append((path, path.stat()))
        return entries


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)
