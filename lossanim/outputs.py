"""A lesson's output folder. Files arrive in it whole and together, or not at all."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from lossanim.problems import Problem

_RECORD = ".lossanim.json"


class Outputs:
    """Write into `staging`, then `publish`. Get one from `opened`."""

    def __init__(self, folder: Path, force: bool) -> None:
        self.folder, self.staging, self._force = folder, folder / ".partial", force
        try:
            self.record: dict[str, Any] = json.loads((folder / _RECORD).read_bytes())
        except (FileNotFoundError, ValueError):
            self.record = {}

    def is_intact(self, name: str) -> bool:
        """Is this file still as we wrote it?"""
        path = self.folder / name
        return path.is_file() and self.record.get("files", {}).get(name) == digest(path)

    def claim(self, *names: str) -> None:
        """Refuse to go on if that would replace a file which we did not write."""
        for name in names:
            path = self.folder / name
            if path.exists() and name not in self.record.get("files", {}) and not self._force:
                raise Problem("was not made by lossanim; use another --out, or --force", path)

    def write_text(self, name: str, text: str) -> None:
        (self.staging / name).write_text(text, encoding="utf-8", newline="\n")

    def publish(self, **facts: object) -> list[Path]:
        """Move the staged files into place, and add `facts` to the record."""
        staged = sorted(self.staging.iterdir())
        self.claim(*(path.name for path in staged))
        files = self.record.get("files", {}) | {path.name: digest(path) for path in staged}
        self.record |= {**facts, "files": files}
        self.write_text(_RECORD, json.dumps(self.record))
        # The record goes first: if we are killed among the renames, its digests tell.
        for path in (self.staging / _RECORD, *staged):
            path.replace(self.folder / path.name)
        return [self.folder / path.name for path in staged]


@contextmanager
def opened(folder: Path, force: bool = False) -> Iterator[Outputs]:
    """Waits for any other run that is writing to the same folder."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"):
        outputs = Outputs(folder, force)
        shutil.rmtree(outputs.staging, ignore_errors=True)  # left by a run that was killed
        outputs.staging.mkdir()
        try:
            yield outputs
        finally:
            shutil.rmtree(outputs.staging, ignore_errors=True)


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
