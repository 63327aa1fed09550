"""Finding the class behind a scene's name."""

import runpy
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lossanim.catalog import SceneSpec
from lossanim.problems import Problem

if TYPE_CHECKING:
    from lossanim.stage.scene import LessonScene


def scene_class(spec: SceneSpec) -> "type[LessonScene]":
    if spec.file is not None:
        return _own(spec.file)[spec.name]
    return _scenes(vars(import_module(spec.module)), spec.module)[spec.name]


def describe(file: str) -> list[SceneSpec]:
    """The scenes in an author's Python file, which this runs."""
    found = [scene.spec(file) for scene in _own(file).values()]
    if not found:
        raise Problem("has no subclass of lossanim.stage.LessonScene with a name", file)
    return found


@contextmanager
def blaming(*files: str | None) -> Iterator[None]:
    """Report a fault in an author's scene with its line."""
    try:
        yield
    except SyntaxError as error:
        raise Problem(f"SyntaxError: {error.msg}", error.filename, error.lineno) from None
    except Exception as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in files]
        if isinstance(error, Problem) or not any(files):
            raise
        file, line = (
            (frames[-1].filename, frames[-1].lineno) if frames else (max(files, key=bool), None)
        )
        raise Problem(f"{type(error).__name__}: {error}", file, line) from None


def _own(file: str) -> "dict[str, type[LessonScene]]":
    with blaming(file):
        return _run(file, Path(file).read_bytes())


@cache
def _run(file: str, _content: bytes) -> "dict[str, type[LessonScene]]":
    return _scenes(runpy.run_path(file, run_name="own_scenes"), "own_scenes")


def _scenes(names: dict[str, Any], module: str) -> "dict[str, type[LessonScene]]":
    classes = (each for each in names.values() if isinstance(each, type))
    return {
        each.name: each
        for each in classes
        if each.__module__ == module and hasattr(each, "picture") and hasattr(each, "name")
    }
