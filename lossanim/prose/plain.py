"""A plain-text script as sentences, and what it says of its own subject."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from lossanim.data.source import Table
from lossanim.data.units import parse_unit, plural
from lossanim.files import stem_as_text
from lossanim.prose.numbers import find_numbers
from lossanim.script.lesson import blaming, check_length
from lossanim.script.model import Chapter, Script
from lossanim.script.sentences import Gatherer

_HEADING = re.compile(r"#{1,6} +|title: *", re.IGNORECASE)
_NOT_ITEMS = re.compile(
    r"(error|miss|mistake|residual|gap|difference|square|prediction|guess|estimate|number|value|"
    r"step|time|way|thing|model|metric|part|epoch|round|reason|i|wa|ha|give|make|become|plu|minu|"
    r"equal|come|get|leave|a|thi|it|u|turn|lesson|second|day|week|row)(e?s)"
)
_OURS = ("we have ", " our ", " all ")
_MOST_NOUNS = 20
_QUANTITIES = "price|rent|cost|time|temperature|weight|height|score|grade|demand|salary|sales"


def parse(text: str, path: Path) -> Script:
    """The author's words as one chapter, with no table and no picture."""
    lines = [line.strip() for line in text.split("\n")]
    title = _take_title(lines) or stem_as_text(path)
    words = Gatherer()
    with blaming(path):
        for number, line in enumerate(lines, 1):
            words.line = number
            if re.search(r"\w", line):
                words.text(_HEADING.sub("", line, 1) if line[0] == "#" else line)
                words.text(" ")
            else:
                words.end_paragraph()
    script = Script(path, title, (Chapter(title, 1, None, words.sentences()),), tables={})
    check_length(script)
    return script


def with_subject(table: Table, script: Script, rows: int) -> Table:
    """`table` with the noun, quantity and unit that the script plainly uses, where it has none."""
    text = " ".join(sentence.text for sentence in script.sentences).lower()
    items: Counter[str] = Counter()
    units: Counter[str] = Counter()
    for number in find_numbers(text):
        after = re.match(r" ?(°[cf]|[a-z]+)?(?: ([a-z]+))?", text[number.end : number.end + 40])
        first, second = (after[1] or "", after[2] or "") if after else ("", "")
        if unit := _known_unit(number.currency[:1] or first):
            units[unit] += 1
        elif not number.signed:
            noun = next((word for word in (first, second) if re.search("[^su]s$", word)), "")
            if noun and not _NOT_ITEMS.fullmatch(noun) and not _known_unit(noun):
                items[noun] += number.size == rows or text.endswith(_OURS, 0, number.start)
    for noun in list(items)[:_MOST_NOUNS]:
        one = _singular(noun, text)
        items[noun] += len(re.findall(rf"\b(?:first|second|last|each) {one}\b|\b{one} [0-9]", text))
    item = next((_singular(noun, text) for noun, count in items.most_common(1) if count), None)
    quantity = re.search(rf"\b(?:actual|predicted|true|real|sale) ({_QUANTITIES})", text)
    return replace(
        table,
        item=table.item or item,
        quantity=table.quantity or (quantity[1] if quantity else None),
        unit=table.unit or next((unit for unit, n in units.most_common(1) if n > 1), None),
    )


def _take_title(lines: list[str]) -> str | None:
    """Blank out the first line and return it, if it is a title and not the start of a sentence."""
    place = next((place for place, line in enumerate(lines) if line), 0)
    line, following = [*lines, ""][place : place + 2]
    wrapped = len(line) + len(following.partition(" ")[0]) > 0.8 * min(max(map(len, lines)), 80)
    apart = not re.search(r"\w", following) or (following[0].isupper() and not wrapped)
    short = len(line.split()) <= 14 and not re.search(r"[.,;:!?…][\"”’']?$", line)
    if not (_HEADING.match(line) or (short and apart)) or not any(lines[place + 1 :]):
        return None
    lines[place] = ""
    return _HEADING.sub("", line, 1) if _HEADING.match(line) else line


def _known_unit(word: str) -> str | None:
    if word in ("", "in", "s", "m", "second", "won", "percent", "points") or not _could_be_unit(
        word
    ):
        return None
    unit = parse_unit(word.upper() if word[0] == "°" else word)
    if word == "pounds":
        return word
    return (unit.prefix if word == "£" else unit.many) if unit.prefix or unit.suffix else None


def _could_be_unit(word: str) -> bool:
    return not word.isalpha() or word.endswith("s") or word in ("kg", "km", "cm", "min", "feet")


def _singular(noun: str, text: str) -> str:
    forms = [form for form in (noun[:-1], noun[:-2], noun[:-3] + "y") if plural(form) == noun]
    used = [form for form in forms if re.search(rf"\b{form}\b", text)]
    return (used or forms[-1:] if noun.endswith("ies") else used or forms or [noun])[0]
