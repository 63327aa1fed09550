"""Gathering running text and filled-in values into words and sentences."""

import re
from dataclasses import replace

from lossanim.data.figure import Figure
from lossanim.problems import Problem
from lossanim.script.model import Sentence, Word
from lossanim.script.template import SIC, Pause, Said, Spelled, Value
from lossanim.script.typed import NUMBER, say_number

_ENDING = re.compile(r"[.?!…][\"'”’)\]]*$")
_ABBREVIATION = re.compile(r"\W*(e\.g|i\.e|vs|cf|approx|Dr|Mr|Mrs|Ms|Prof|St|Fig)\.")
_SYMBOLS = {"&": "and", "=": "equals", "+": "plus", "×": "times", "÷": "divided by", "−": "minus"}
_SYMBOLS |= {"<": "less than", ">": "greater than", "≈": "about"}
_LONGEST = 60  # words; so that a script with no full stops is still taken in pieces
_LONGEST_WORD = 300  # characters


class Gatherer:
    """Takes a chapter piece by piece. Pieces with no space between them join into one word."""

    def __init__(self) -> None:
        self.line = 0
        self.links: list[str] = []  # waiting for their word
        self._sentences: list[Sentence] = []
        self._words: list[Word] = []
        self._open = False  # the last word may still grow
        self._may_end = False  # it ends in a full stop that the author typed

    def text(self, text: str, typed: bool = True) -> None:
        text = self._rejoined(text) if typed and self._words and not self._open else text
        for place, part in enumerate(SIC.split(text) if typed else [text]):
            if place and self._words:
                self._words[-1], self._open = replace(self._words[-1], sic=True), True
            end = 0
            for number in NUMBER.finditer(part):
                self._plain(part[end : number.start()], typed)
                self._piece(number[0], say_number(number), typed)
                end = number.end()
            self._plain(part[end:], typed)

    def value(self, value: Value) -> None:
        match value:
            case Figure():
                self._piece(value.shown, value.spoken, False, value)
            case Spelled(figure):
                first, space, rest = figure.spoken.partition(" ")
                self._piece(first, first, False, figure)
                self._plain(space + rest, False)
            case Said():
                self._piece(value.text, value.spoken, False)
            case Pause():
                self.end_sentence()
                if self._sentences:
                    last = self._sentences[-1]
                    self._sentences[-1] = replace(last, pause=last.pause + value.seconds)
            case str():
                self.text(value, typed=False)

    def end_sentence(self) -> None:
        if self._words and not self._words[0].typed and self._words[0].text:
            first = self._words[0]
            self._words[0] = replace(first, text=first.text[0].upper() + first.text[1:])
        if any(re.search(r"\w", word.spoken) for word in self._words):
            self._sentences.append(Sentence(tuple(self._words)))
        self._words, self._open, self._may_end = [], False, False

    def end_paragraph(self) -> None:
        self.end_sentence()
        if self._sentences:
            self._sentences[-1] = replace(self._sentences[-1], ends_paragraph=True)

    def sentences(self) -> tuple[Sentence, ...]:
        self.end_paragraph()
        return tuple(self._sentences)

    def _rejoined(self, text: str) -> str:
        """What is left of `text` once "million" has joined the "$540" that ended a line."""
        last = self._words[-1]
        number = NUMBER.match(f"{last.text} {text[:20]}")
        if not last.typed or number is None or number.end() <= len(last.text):
            return text
        self._words[-1], self._open = replace(last, text=number[0], spoken=say_number(number)), True
        return text[number.end() - len(last.text) - 1 :]

    def _plain(self, text: str, typed: bool) -> None:
        for piece in re.findall(r"\s+|\S+", text):
            if piece.isspace():
                self._open = False
            else:
                self._piece(piece, _SYMBOLS.get(piece, piece.replace("²", " squared")), typed)

    def _piece(self, text: str, spoken: str, typed: bool, figure: Figure | None = None) -> None:
        is_dash = text in ("—", "–", "-", "--") and bool(self._words)
        if not self._open and not is_dash and self._starts_sentence(text, typed):
            self.end_sentence()
        word = Word(text, spoken, self.line, tuple(self.links), figure, typed)
        if self._open or is_dash:
            last = self._words.pop()
            word = Word(
                last.text + " " * (not self._open) + text,
                last.spoken + ("," if is_dash and not self._open else spoken),
                last.line,
                last.links + word.links,
                figure if last.figure is None else last.figure,
                last.typed and typed,
                last.sic,
            )
        if len(word.text) > _LONGEST_WORD:
            raise Problem(f"a word has more than {_LONGEST_WORD} characters", line=self.line)
        self._words.append(word)
        self.links, self._open = [], True
        self._may_end = typed and bool(_ENDING.search(text)) and not _ABBREVIATION.fullmatch(text)

    def _starts_sentence(self, text: str, typed: bool) -> bool:
        if len(self._words) >= _LONGEST:
            return self._words[-1].text[-1] in ",;:.?!" or len(self._words) >= 1.5 * _LONGEST
        return self._may_end and not (typed and text[0].islower())
