"""A lesson's output folder. Files arrive in it whole and together, or not at all."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from lossanim.cache import digest
from lossanim.files import staging
from lossanim.problems import Problem, writing

_RECORD, _LOCK, _READY = ".lossanim.json", ".lossanim.lock", ".lossanim.ready"


class Outputs:
    """Write into `staging`, then `publish`. Get one from `opened`."""

    def __init__(self, folder: Path, staging: Path, force: bool) -> None:
        self.folder, self.staging, self._force = folder, staging, force
        try:
            self.record: dict[str, Any] = json.loads((folder / _RECORD).read_bytes())
        except (FileNotFoundError, ValueError):
            self.record = {}
        self._keys: dict[str, str] = {}  # of the files that `refresh` staged or kept
        self._withdrawn: list[str] = []

    def is_intact(self, name: str) -> bool:
        """Is this file still as we wrote it?"""
        path = self.folder / name
        return path.is_file() and self.record.get("files", {}).get(name) == digest(path)

    def claim(self, *names: str) -> None:
        """Refuse to go on if that would replace a file which we did not write."""
        for name in names:
            path = self.folder / name
            if path.is_dir():
                raise Problem("is a folder; move it, or use another --out", path)
            taken = path.exists() or path.is_symlink()
            if taken and name not in self.record.get("files", {}) and not self._force:
                raise Problem("was not made by lossanim; use another --out, or --force", path)

    def write_text(self, name: str, text: str) -> None:
        (self.staging / name).write_text(text, encoding="utf-8", newline="\n")

    def refresh(self, name: str, key: str, make: Callable[[], bytes]) -> None:
        """Stage a file, unless the one in place was made for the same `key`."""
        if self.record.get("keys", {}).get(name) != key or not self.is_intact(name):
            (self.staging / name).write_bytes(make())
        self._keys[name] = key

    def withdraw(self, name: str) -> None:
        """Have `publish` remove a file of ours that no longer belongs."""
        if self.is_intact(name):
            self._withdrawn.append(name)

    def publish(self, **facts: object) -> list[Path]:
        """Move the staged files into place, and add `facts` to the record."""
        staged = sorted(self.staging.iterdir())
        self.claim(*(path.name for path in staged))
        files = self.record.get("files", {}) | {path.name: digest(path) for path in staged}
        files = {name: files[name] for name in files if name not in self._withdrawn}
        self.record |= {**facts, "files": files, "keys": self.record.get("keys", {}) | self._keys}
        self.write_text(_RECORD, json.dumps(self.record))
        for name in self._withdrawn:
            (self.folder / name).unlink()
        self.staging.rename(self.folder / _READY)  # from here on it is finished, if not by this run
        _deliver(self.folder)
        return sorted(self.folder / name for name in {*self._keys, *(p.name for p in staged)})


@contextmanager
def opened(folder: Path, force: bool = False) -> Iterator[Outputs]:
    """Waits for any other run that is writing to the same folder."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / _LOCK), staging(folder) as hidden:
            try:
                _deliver(folder)  # after a run that was killed
                yield Outputs(folder, hidden, force)
            finally:
                _deliver(folder)  # after Ctrl-C


def _deliver(folder: Path) -> None:
    """Move into place whatever is left of a finished set of files."""
    if (ready := folder / _READY).exists():
        # Replacing a large file takes a moment, in which the others should not be waiting.
        for path in sorted(ready.iterdir(), key=lambda path: path.stat().st_size):
            path.replace(folder / path.name)
        ready.rmdir()
