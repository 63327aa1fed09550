"""From a lesson file to a script."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from lossanim.catalog import SCENES, SceneSpec
from lossanim.data.facts import Facts
from lossanim.data.source import Table
from lossanim.files import decode, read_bytes, stem_as_text
from lossanim.problems import Problem, unknown
from lossanim.script import front_matter
from lossanim.script.front_matter import FrontMatter
from lossanim.script.markdown import Section, aside, sections
from lossanim.script.model import MAIN_TABLE, Chapter, Question, Script, Sentence
from lossanim.script.template import Template
from lossanim.script.typed import NUMBER
from lossanim.script.views import check_links, view_of
from lossanim.settings import Yaml

COURSE = ("mse", "cost-functions", "outliers", "best-fit")
MOST_BYTES = 200_000
MOST_WORDS = 10_000
MOST_NUMBERS = 3_000
MOST_CHAPTERS = 200
MOST_PAUSE = 1800  # seconds in all


def find(lesson: str | Path) -> Path:
    """The file of a bundled lesson's name, or the path as given."""
    if lesson in COURSE:
        return Path(str(files("lossanim.transcripts") / f"{lesson}.md"))
    path = Path(lesson)
    if (within := path / f"{path.name}.md").is_file():  # a folder that `new` wrote
        return within
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx"):
        raise Problem("is a table, not a lesson; use it as in: render mse --data FILE", path)
    if not path.exists() and path.name == lesson and not path.suffix:
        raise Problem(unknown("lesson", str(lesson), COURSE))
    return path


def read_text(path: Path) -> str:
    return tidy(decode(read_bytes(path, MOST_BYTES))[0])


def tidy(text: str) -> str:
    """With one kind of line end and of space, and no control characters or colour codes."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", text)
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\xa0\u202f]", " ", re.sub(r"\r\n?", "\n", text))


def load(path: Path, table: Table, scenes: Mapping[str, SceneSpec] = SCENES) -> Script:
    return parse(read_text(path), path, table, scenes)


def parse(text: str, path: Path, table: Table, scenes: Mapping[str, SceneSpec] = SCENES) -> Script:
    """`text` as the lesson at `path`, with `table` laid over its data block."""
    front, body = front_matter.split(text, path)
    tables = _tables(front, path, table)
    template = Template(path, tables[MAIN_TABLE], tables)
    settings = front.value
    lines = text.split("\n")
    asides: list[Sentence] = []

    def filled(text: str, *place: str | int) -> str:
        with blaming(path, front.line(*place)):
            sentences = aside(text, front.line(*place), template)
        asides.extend(front_matter.on_their_lines(sentences, lines))
        return template.plain(text, front.line(*place))

    def each_filled(name: str) -> tuple[str, ...]:
        return tuple(filled(text, name, i) for i, text in enumerate(getattr(settings, name)))

    script = Script(
        path=path,
        title=filled(settings.title, "title") if settings.title else stem_as_text(path),
        subtitle=filled(settings.subtitle, "subtitle"),
        objectives=each_filled("objectives"),
        key_points=each_filled("key_points"),
        quiz=tuple(
            Question(filled(q.question, "quiz", i), filled(q.answer, "quiz", i, "answer"))
            for i, q in enumerate(settings.quiz)
        ),
        pronounce=settings.pronounce,
        theme=path.parent / settings.theme
        if settings.theme and "." in settings.theme
        else settings.theme,
        tables=tables,
        chapters=(),
    )
    with blaming(path):
        chapters = _chapters(sections(body, template), script, scenes)
    script = replace(script, chapters=chapters, asides=tuple(asides))
    check_length(script)
    for view, shown in script.shots:
        sentences = [sentence for chapter in shown for sentence in chapter.sentences]
        check_links(view, tables[view.table], sentences, script)
    return script


def check_length(script: Script) -> None:
    words = sum(len(sentence.words) for sentence in script.sentences)
    if not 0 < words <= MOST_WORDS:
        message = f"a lesson has from 1 to {MOST_WORDS:,} words; this has {words:,}"
        raise Problem(message, script.path)
    if len(script.chapters) > MOST_CHAPTERS:
        line = script.chapters[MOST_CHAPTERS].line
        raise Problem(f"a lesson has at most {MOST_CHAPTERS} chapters", script.path, line)
    if sum(sentence.pause for sentence in script.sentences) > MOST_PAUSE:
        raise Problem(f"a lesson's pauses add up to at most {MOST_PAUSE:,} seconds", script.path)
    texts = (sentence.text for sentence in (*script.sentences, *script.asides))
    if sum(len(NUMBER.findall(text)) for text in texts) > MOST_NUMBERS:
        raise Problem(f"a lesson has at most {MOST_NUMBERS:,} numbers in digits", script.path)


def _tables(front: Yaml[FrontMatter], path: Path, given: Table) -> dict[str, Facts]:
    def read(name: str, table: Table, over: Table, *place: str) -> Facts:
        with blaming(path, front.line(*place)):
            if table.file is not None and not isinstance(table.file, str):
                raise Problem("'file' takes the path of a table")
            if table.file is not None and over.file is None:
                table = replace(table, file=path.parent / table.file)
                if not os.path.isfile(table.file):  # noqa: PTH113 (takes any name, however odd)
                    line = front.line(*place, "file")
                    raise Problem(f"there is no table {table.file}", path, line)
            facts = over.over(table).read(front.value.error)
        return facts if name == MAIN_TABLE else replace(facts, _origin=f"{name}/")

    named = front.value.tables.items()
    tables = {name: read(name, table, Table(), "tables", name) for name, table in named}
    return tables | {MAIN_TABLE: read(MAIN_TABLE, front.value.data, given, "data")}


def _chapters(
    found: list[Section], script: Script, scenes: Mapping[str, SceneSpec]
) -> tuple[Chapter, ...]:
    chapters: list[Chapter] = []
    for section in found:
        sentences, title = section.words.sentences(), section.title or script.title
        with blaming(script.path, section.line):
            if section.words.links:
                raise Problem(f"the link to '{section.words.links[0]}' has no word to start on")
            if section.link and not sentences:
                raise Problem(f"the chapter '{title}' has nothing to say")
            link = section.link or (None if chapters else "scene:title")
            if sentences:
                view = view_of(link, title, script, scenes) if link else None
                chapters.append(Chapter(title, section.line, view, sentences))
    return tuple(chapters)


@contextmanager
def blaming(path: Path, line: int | None = None) -> Iterator[None]:
    """Give a place to any problem that has none yet."""
    try:
        yield
    except Problem as problem:
        if problem.file:
            raise
        raise Problem(problem.message, path, problem.line or line) from None
