"""The part of a cache key that says which code made the result."""

from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from lossanim.cache import digest, key_of


@cache
def fingerprint(*names: str) -> str:
    """Changes with any of these modules or packages of ours, or installed libraries."""
    return key_of([_source(n) if n.startswith("lossanim.") else version(n) for n in names])


def _source(name: str) -> list[str]:
    """Found without importing it, as that may load Manim."""
    spec = find_spec(name)
    assert spec and spec.origin, name
    file = Path(spec.origin)
    files = sorted(file.parent.rglob("[!.]*.*")) if spec.submodule_search_locations else [file]
    return [digest(each) for each in files if "__pycache__" not in each.parts]
