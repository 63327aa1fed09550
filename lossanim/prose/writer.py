"""Writing an imported script as the Markdown of a lesson file."""

import re
from collections.abc import Iterator
from itertools import accumulate

from lossanim.data.figure import Figure
from lossanim.prose.numbers import find_numbers
from lossanim.script.model import Script, Sentence, Word

_MARKUP = re.compile(r"[\\`*_\[\]<{}]|&(?=[#\w])|(?<=\{)[%#]|(?<=<)!")
_BLOCK_START = re.compile(r"^([0-9]*)([#>+~=-](?![$\w])|[.)](?= |$))")


def markdown(script: Script) -> str:
    lines: list[str] = []
    for chapter in script.chapters:
        heading = _escaped(chapter.title)
        heading = f"[{heading}](scene:{chapter.view.spec.name})" if chapter.view else heading
        lines += ["", f"## {heading}", ""]
        for sentence in chapter.sentences:
            line = _BLOCK_START.sub(r"\1\\\2", " ".join(_pieces(sentence)))
            lines += [line, *[""] * sentence.ends_paragraph]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).rstrip() + "\n"


def _pieces(sentence: Sentence) -> Iterator[str]:
    text, words = sentence.text, sentence.words
    starts = [0, *accumulate(len(word.text) + 1 for word in words)]
    ends = {number.start: number.end for number in find_numbers(text)}
    place = 0
    while place < len(words):
        word, start = words[place], starts[place]
        end = ends.get(start, start + len(word.text.rstrip(".,;:!?")))
        piece = _escaped(text[start:end])
        if start in ends and (found := _placeholder(word, text, start, end)):
            piece, end = found
        elif word.links:
            piece = f"[{piece}](#{word.links[0]})"
        else:
            end = start + len(word.text.rstrip(".,;:!?"))
            piece = _escaped(text[start:end])
        while starts[place + 1] <= end:
            place += 1
        yield piece + " [sic]" * words[place].sic + _escaped(text[end : starts[place + 1] - 1])
        place += 1


def _placeholder(word: Word, text: str, start: int, end: int) -> tuple[str, int] | None:
    """A placeholder that gives the very words typed, and where those end."""
    if word.figure is None:
        return None
    name = _expression(word.links[0] if "loss.1" in word.links else word.figure.origin)
    for form, figure in _forms(word.figure):
        for spelled, shown in (("", figure.shown), (" | words", figure.spoken)):
            shown = shown[0].upper() + shown[1:] if start == 0 else shown
            fits = re.compile(re.escape(shown) + r"(?!\w)").match(text, start)
            if fits and fits.end() >= end:
                return f"{{{{ {name}{form}{spelled} }}}}", fits.end()
    return None


def _forms(figure: Figure) -> list[tuple[str, Figure]]:
    forms = [("", figure), (".bare", figure.bare)]
    return forms + [(f".size{form}", each.size) for form, each in forms]


def _expression(origin: str) -> str:
    kind, _, number = origin.partition(".")
    if not number:
        return kind
    return f"stages[{int(number) - 1}].mse" if kind == "loss" else f"rows[{int(number) - 1}].{kind}"


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda mark: "\\" + mark[0], text)
