"""Correcting numbers in the author's own file, and altering no other byte."""

import difflib
import os
import re
import shutil
import tempfile
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from lossanim.files import decode, read_bytes
from lossanim.problems import Problem
from lossanim.prose.numbers import Number, find_numbers
from lossanim.prose.report import Finding
from lossanim.script.lesson import MOST_BYTES

_UNSPOKEN = re.compile(r"\{[{%#][^{}]*+\}\}?|<!--(?:[^<-]|-(?!->))*+-->|\]\([^()\s]*+\)")


def placed(findings: Sequence[Finding], text: str, is_lesson: bool) -> list[tuple[Finding, Number]]:
    """Each finding that stands for one place in `text`, with that place.

    A number in a loop, or on a line with another like it in a branch not taken, has none.
    """
    if is_lesson:
        text = _UNSPOKEN.sub(lambda tag: re.sub(r"[^\r\n]", "|", tag[0]), text)
    ends = [end.end() for end in re.finditer(r"\r\n?|\n", text)]
    typed: dict[tuple[int, str], list[Number]] = defaultdict(list)
    for number in find_numbers(text):
        typed[bisect_right(ends, number.start) + 1, " ".join(number.text.split())].append(number)
    heard: dict[tuple[int, str], list[Finding]] = defaultdict(list)
    for finding in findings:
        heard[finding.line, " ".join(finding.said.split())].append(finding)
    alike = (key for key in heard if len(heard[key]) == len(typed[key]))
    return [pair for key in alike for pair in zip(heard[key], typed[key], strict=True)]


def corrected(text: str, findings: Sequence[Finding], is_lesson: bool) -> str:
    pieces, end = [], 0
    for finding, number in sorted(placed(findings, text, is_lesson), key=lambda p: p[1].start):
        if finding.sure and finding.right is not None:
            pieces += [text[end : number.start], _rewrapped(finding.right, number.text)]
            end = number.end
        if finding.sure and finding.turn is not None:
            wrong, right = (words.split()[-1] for words in finding.turn)
            if word := re.compile(rf"\b{wrong}\b").search(text, end, end + 60):
                pieces += [text[end : word.start()], right]
                end = word.end()
    return "".join([*pieces, text[end:]])


def fix(path: Path, findings: Sequence[Finding], is_lesson: bool) -> str:
    """Replace the file with its corrected text, all at once. Returns the change as a diff."""
    data = read_bytes(path, MOST_BYTES)
    old, encoding = decode(data)
    new = corrected(old, findings, is_lesson)
    if new == old:
        return ""
    try:
        mark, found, rest = data.partition(old.encode(encoding))
        if not found or rest:
            raise UnicodeError
        _replace(path.resolve(), mark + new.encode(encoding))
    except UnicodeError:
        raise Problem("cannot be corrected in its encoding; save it as UTF-8", path) from None
    lines = (old.splitlines(), new.splitlines())
    return "\n".join(difflib.unified_diff(*lines, str(path), str(path), lineterm="", n=0))


def _rewrapped(new: str, old: str) -> str:
    """`new` with the spaces and line ends that `old` had between its words."""
    gaps, words = re.findall(r"\s+", old), new.split(" ")
    kept = [*gaps, *" " * len(words)][: len(words) - 1]
    lost = "".join(gap for gap in gaps[len(kept) :] if gap.strip(" "))
    if lost and kept:
        kept[-1], lost = kept[-1].strip(" ") + lost, ""
    return lost + "".join(word + gap for word, gap in zip(words, [*kept, ""], strict=True))


def _replace(path: Path, data: bytes) -> None:
    if not os.access(path, os.W_OK):
        raise Problem("is read-only, and nothing was changed", path)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".lossanim-") as folder:
        draft = Path(folder) / path.name
        draft.write_bytes(data)
        shutil.copymode(path, draft)
        draft.replace(path)
