"""Align an author's own recording to their script."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from lossanim.speech.lexicon import learn
from lossanim.speech.listener import listen, recogniser
from lossanim.speech.media import sound
from lossanim.speech.mismatch import Mismatch, confirm
from lossanim.speech.pauses import condense

__all__ = ["Alignment", "Mismatch", "align", "sound"]

Span = tuple[float, float]


@dataclass(frozen=True)
class Alignment:
    """The start and end of every phrase of every sentence, and the length, in seconds."""

    times: tuple[tuple[Span, ...], ...]
    seconds: float


def align(path: Path, sentences: Sequence[Sequence[str]]) -> Alignment:
    """Time each phrase, or raise Mismatch where the recording first leaves the script."""
    speech = condense(path)
    decoder = recogniser()
    phrases = [[learn(decoder, phrase) for phrase in sentence] for sentence in sentences]
    script = [list(chain.from_iterable(sentence)) for sentence in phrases]
    owners = [index for index, sentence in enumerate(script) for _ in sentence]
    said = confirm(listen(decoder, speech.ticks(), script), owners, speech)
    openings = [place == 0 for sentence in script for place in range(len(sentence))]
    words = [
        speech.span(said[word].start, said[word].end, opening) if word in said else None
        for word, opening in enumerate(openings)
    ]
    return Alignment(tuple(_by_phrase(iter(words), phrases)), speech.seconds)


def _by_phrase(
    words: Iterator[Span | None], sentences: Sequence[Sequence[Sequence[str]]]
) -> Iterator[tuple[Span, ...]]:
    """A phrase with no sound, such as a dash or a swallowed word, takes no time."""
    now = 0.0
    for sentence in sentences:
        phrases = [list(filter(None, islice(words, len(phrase)))) for phrase in sentence]
        now = next((phrase[0][0] for phrase in phrases if phrase), now)
        spans = []
        for phrase in phrases:
            start, now = (phrase[0][0], phrase[-1][1]) if phrase else (now, now)
            spans.append((start, now))
        yield tuple(spans)
