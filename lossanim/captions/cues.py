"""Cutting timed words into cues: the cheapest set of breaks for a whole chapter."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from lossanim.captions import breaks
from lossanim.clock import precise
from lossanim.timeline import TimedChapter, TimedWord

LINE_LENGTH = 42
# In milliseconds, as caption files count.
SHORTEST, LONGEST = 834, 7000
_EARLY, _LINGER, _SMALLEST_GAP = 60, 500, 500
FASTEST, _COMFORTABLE = 20, 17  # characters a second


@dataclass(frozen=True)
class Cue:
    start: int  # milliseconds
    end: int
    lines: tuple[str, ...]

    @property
    def rate(self) -> float:
        return sum(map(len, self.lines)) * 1000 / max(self.end - self.start, 1)

    @property
    def strained(self) -> bool:
        """The speech leaves too little time to read it, or draws it out too long."""
        return self.rate > FASTEST or not SHORTEST <= self.end - self.start <= LONGEST

    @property
    def warning(self) -> str:
        return (
            f"caption at {precise(self.start / 1000)} has {(self.end - self.start) / 1000:.2f} s "
            f"at {self.rate:.0f} characters a second: {' '.join(self.lines)}"
        )


def cues(chapters: Sequence[TimedChapter], fps: int, line_length: int = LINE_LENGTH) -> list[Cue]:
    words: list[TimedWord] = []
    ends: set[int] = set()  # of sentences
    walls: set[int] = set()  # no cue runs from one chapter into the next
    for chapter in chapters:
        for sentence in chapter.sentences:
            words += (part for word in sentence for part in _fitting(word, line_length))
            ends.add(len(words))
        walls.add(len(words))
    gap = math.ceil(2000 / fps)
    # A cue comes in a little early, where the one before need not give way for that.
    free = [0, *(round(word.end * 1000) + gap for word in words)]
    said = [round(word.start * 1000) for word in words]
    starts = [min(max(at - _EARLY, earliest), at) for at, earliest in zip(said, free, strict=False)]
    starts.append(round(chapters[-1].end * 1000) + gap)
    prices = [0.0, *(breaks.cost(a.text, b.text) for a, b in pairwise(words)), 0.0]
    for end in ends:
        prices[end] = 0.0

    best: list[tuple[float, int, Cue | None]] = [(0.0, 0, None)]
    for stop in range(1, len(words) + 1):
        end = _out(round(words[stop - 1].end * 1000), starts[stop], gap)
        choices, crossing = [], 0.0
        for first in range(stop - 1, -1, -1):
            texts = [word.text for word in words[first:stop]]
            layout = _lines(texts, prices[first:stop], line_length)
            if layout is None:
                break
            cue = Cue(starts[first], max(end, starts[first] + 1), layout[1])
            price = best[first][0] + 1.5 * prices[stop] + layout[0] + crossing + _strain(cue)
            choices.append((price, first, cue))
            if first in walls or words[first].start - words[first - 1].end > 1.5:
                break
            if first in ends:  # two sentences share a cue only if one is too short alone
                crossing += 25 if stop in ends else 120
        best.append(min(choices, key=lambda choice: choice[0]))

    found, stop = [], len(words)
    while (last := best[stop][2]) is not None:
        found.append(last)
        stop = best[stop][1]
    return found[::-1]


def _out(said: int, following: int, gap: int) -> int:
    """When a cue ends: closed up to the next, or else clear of it by half a second."""
    if following - gap <= said + _LINGER:
        return following - gap
    return min(said + _LINGER, following - _SMALLEST_GAP)


def _lines(
    texts: list[str], prices: Sequence[float], width: int
) -> tuple[float, tuple[str, ...]] | None:
    whole = " ".join(texts)
    if len(whole) <= width:
        return 0.0, (whole,)
    layouts = []
    for place in range(1, len(texts)):
        top, bottom = " ".join(texts[:place]), " ".join(texts[place:])
        if max(len(top), len(bottom)) <= width:
            layouts.append((prices[place] + abs(len(top) - len(bottom)) / 6, (top, bottom)))
    return min(layouts, default=None)


def _strain(cue: Cue) -> float:
    rushed = max(cue.rate - _COMFORTABLE, 0)
    return 4 + 2 * min(rushed, 30) + 200 * cue.strained + 6 * (sum(map(len, cue.lines)) < 14)


def _fitting(word: TimedWord, width: int) -> Iterator[TimedWord]:
    """The word, or its parts if no line can hold it."""
    parts = [word.text] if len(word.text) <= width else textwrap.wrap(word.text, width)
    each = (word.end - word.start) / len(parts)
    for place, part in enumerate(parts):
        yield TimedWord(part, word.start + place * each, word.start + (place + 1) * each)
