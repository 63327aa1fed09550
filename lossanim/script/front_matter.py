"""The settings at the top of a lesson file."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Literal

from lossanim.data.source import Table
from lossanim.metrics import Convention
from lossanim.problems import Problem
from lossanim.script.model import Question, Sentence, Word
from lossanim.settings import Settings, Yaml


class FrontMatter(Settings):
    format: Literal["1"] = "1"
    title: str | None = None
    subtitle: str = ""
    data: Table = Table()
    tables: dict[str, Table] = {}  # noqa: RUF012 (pydantic copies defaults)
    error: Convention | None = None
    theme: str | None = None
    pronounce: dict[str, str] = {}  # noqa: RUF012
    objectives: tuple[str, ...] = ()
    key_points: tuple[str, ...] = ()
    quiz: tuple[Question, ...] = ()


def split(text: str, path: Path) -> tuple[Yaml[FrontMatter], str]:
    """The front matter, and the text with empty lines in its place so that lines keep count."""
    opening = re.match(r"\s*---[ \t]*\n", text)
    if opening is None:
        return Yaml(FrontMatter, "", path), text
    first_line = opening[0].count("\n") + 1
    closing = re.compile(r"^---[ \t]*$", re.MULTILINE).search(text, opening.end())
    if closing is None:
        raise Problem("the front matter has no closing '---' line", path, first_line - 1)
    front = Yaml(FrontMatter, text[opening.end() : closing.start()], path, first_line)
    return front, "\n" * text.count("\n", 0, closing.end()) + text[closing.end() :]


def on_their_lines(sentences: tuple[Sentence, ...], lines: list[str]) -> Iterator[Sentence]:
    """A setting's sentences, with each typed word on its own line, which YAML folds away."""
    row, column = sentences[0].words[0].line - 1 if sentences else 0, 0

    def placed(word: Word) -> Word:
        nonlocal row, column
        start = word.text.partition(" ")[0]
        for ahead in range(row, min(row + 3, len(lines)) * word.typed):
            if (found := lines[ahead].find(start, column if ahead == row else 0)) >= 0:
                row, column = ahead, found + len(start)
                break
        return replace(word, line=row + 1)

    return (replace(each, words=tuple(map(placed, each.words))) for each in sentences)
