"""One clock for every word and chapter. Each chapter starts on a whole frame, so nothing drifts."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lossanim.script.model import Script
from lossanim.speech.utterance import Span

SENTENCE_PAUSE = 0.4  # between the last sound of one sentence and the first of the next
LEAD_IN = 0.8  # before a chapter's first word, while one picture becomes the next
LEAD_OUT = 0.6
ENDING = 1.5


@dataclass(frozen=True)
class Timing:
    """When things are said. It is kept beside a video, for making its captions again."""

    fps: int
    words: tuple[tuple[Span, ...], ...]  # by sentence
    edges: tuple[int, ...]  # the frame on which each chapter starts, then the number of frames

    @property
    def seconds(self) -> float:
        return self.edges[-1] / self.fps


@dataclass(frozen=True)
class TimedWord:
    text: str
    start: float
    end: float


@dataclass(frozen=True)
class TimedChapter:
    title: str
    start: float
    end: float
    sentences: tuple[tuple[TimedWord, ...], ...]


def pace(script: Script, spans: Iterable[Sequence[Span]], fps: int) -> Timing:
    """Lay sentences, each timed from its own start, one after another with pauses."""
    each, words, edges = iter(spans), [], [0]
    for chapter in script.chapters:
        origin, clock = edges[-1] / fps, LEAD_IN
        for sentence in chapter.sentences:
            own = next(each)
            shift = clock - own[0][0]
            words.append(tuple((origin + a + shift, origin + b + shift) for a, b in own))
            clock = own[-1][1] + shift + SENTENCE_PAUSE + sentence.pause
        clock += (ENDING if chapter is script.chapters[-1] else LEAD_OUT) - SENTENCE_PAUSE
        edges.append(edges[-1] + math.ceil(clock * fps))
    return Timing(fps, tuple(words), tuple(edges))


def follow(script: Script, words: Sequence[Sequence[Span]], seconds: float, fps: int) -> Timing:
    """Keep a recording's own times, and start each chapter in the pause before it."""
    edges, told = [0], 0
    for chapter in script.chapters[:-1]:
        told += len(chapter.sentences)
        silence, speech = words[told - 1][-1][1], words[told][0][0]
        start = max(speech - LEAD_IN, (silence + speech) / 2)
        edges.append(max(math.floor(start * fps), edges[-1] + 1))
    end = math.ceil(max(seconds, words[-1][-1][1] + ENDING) * fps)
    return Timing(fps, tuple(map(tuple, words)), (*edges, max(end, edges[-1] + 1)))


def timed_chapters(script: Script, timing: Timing) -> tuple[TimedChapter, ...]:
    spans = iter(timing.words)
    return tuple(
        TimedChapter(
            chapter.title,
            timing.edges[place] / timing.fps,
            timing.edges[place + 1] / timing.fps,
            tuple(
                tuple(
                    TimedWord(word.text, *span)
                    for word, span in zip(sentence.words, next(spans), strict=True)
                )
                for sentence in chapter.sentences
            ),
        )
        for place, chapter in enumerate(script.chapters)
    )
