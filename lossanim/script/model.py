"""A lesson once its template is filled in: chapters, sentences and words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from lossanim.catalog import Beat, SceneSpec
from lossanim.data.facts import Facts
from lossanim.data.figure import Figure

MAIN_TABLE = "data"


@dataclass(frozen=True)
class Word:
    """What captions never split: a word, or a whole figure with its unit."""

    text: str
    spoken: str
    line: int
    links: tuple[str, ...] = ()  # the beats that the author put on it
    figure: Figure | None = None
    typed: bool = True  # by the author, and not filled in from the table
    sic: bool = False  # the number that ends here, or just before, is meant as typed


@dataclass(frozen=True)
class Sentence:
    words: tuple[Word, ...]
    pause: float = 0.0  # extra seconds of silence after it
    ends_paragraph: bool = False

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


@dataclass(frozen=True)
class View:
    """A scene as one heading asks for it."""

    spec: SceneSpec
    heading: str
    table: str = MAIN_TABLE
    options: Mapping[str, str] = field(default_factory=dict)
    texts: tuple[str, ...] = ()

    @property
    def metrics(self) -> list[str]:
        return self.options["metrics"].split(",")

    def beats(self, facts: Facts) -> dict[str, tuple[int, Beat]]:
        """Every beat by its full name, in order, with the place of its group."""
        return {
            beat.name + suffix: (place, beat)
            for place, group in enumerate(self.spec.beats)
            for beat in group
            for suffix in self._suffixes(beat, facts)
        }

    def _suffixes(self, beat: Beat, facts: Facts) -> list[str]:
        if beat.each is None:
            return [""]
        if beat.each == "first":
            return [f".{facts.first.number}"]
        if beat.each == "metrics":
            return [f".{name}" for name in self.metrics]
        many = self.texts if beat.each == "texts" else getattr(facts, beat.each)
        return [f".{number}" for number in range(1, len(many) + 1)]


@dataclass(frozen=True)
class Chapter:
    title: str
    line: int
    view: View | None  # None: the picture of the chapter before goes on
    sentences: tuple[Sentence, ...]


@dataclass(frozen=True)
class Question:
    question: str
    answer: str


@dataclass(frozen=True)
class Script:
    path: Path
    title: str
    chapters: tuple[Chapter, ...]
    tables: Mapping[str, Facts]
    subtitle: str = ""
    objectives: tuple[str, ...] = ()
    key_points: tuple[str, ...] = ()
    quiz: tuple[Question, ...] = ()
    pronounce: Mapping[str, str] = field(default_factory=dict)
    theme: str | Path | None = None
    asides: tuple[Sentence, ...] = ()  # the texts of the front matter, which are not spoken
    notes: tuple[str, ...] = ()  # what the author should be told about how it was read

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for chapter in self.chapters for sentence in chapter.sentences]

    @property
    def shots(self) -> list[tuple[View, list[Chapter]]]:
        """Each view, with the chapters that are told over it."""
        shots: list[tuple[View, list[Chapter]]] = []
        for chapter in self.chapters:
            if chapter.view is not None:
                shots.append((chapter.view, []))
            if shots:
                shots[-1][1].append(chapter)
        return shots
