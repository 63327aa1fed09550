"""A script's words as sound and times, from a voice or from a recording."""

import json
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from lossanim.cache import Cache, digest, key_of
from lossanim.problems import Problem
from lossanim.script.model import Script, Sentence
from lossanim.speech.pronounce import respell
from lossanim.speech.utterance import Span
from lossanim.speech.voice import Voice
from lossanim.timeline import Timing, follow, pace

if TYPE_CHECKING:
    import av

_MOST_THREADS = 4  # each sentence under way takes up to 200 MB


@dataclass(frozen=True)
class Narration:
    timing: Timing
    key: str  # of the sound
    sound: Callable[[], Iterator["av.AudioFrame"]]


def phrases(script: Script, sentence: Sentence) -> tuple[str, ...]:
    return tuple(respell(word.spoken, script.pronounce) for word in sentence.words)


def speak(script: Script, voice: Voice, fps: int, jobs: int, done: Callable[[], None]) -> Narration:
    sentences = [phrases(script, sentence) for sentence in script.sentences]

    def timed(sentence: tuple[str, ...]) -> tuple[Span, ...]:
        spans = voice.say(sentence).spans
        done()
        return spans

    if not all(map(voice.knows, sentences)):
        voice.load()  # here, so that a download can be interrupted and fails only once
    threads = ThreadPoolExecutor(min(jobs, _MOST_THREADS))
    try:
        timing = pace(script, threads.map(timed, sentences), fps)
    finally:
        threads.shutdown(cancel_futures=True)

    def sound() -> Iterator["av.AudioFrame"]:
        from lossanim.video.sound import narration

        starts = (words[0][0] for words in timing.words)
        return narration(zip(starts, map(voice.say, sentences), strict=True))

    return Narration(timing, key_of([voice.key(each) for each in sentences], timing), sound)


def listen(script: Script, recording: Path, fps: int, cache: Cache) -> Narration:
    from lossanim.speech import recording as aligner

    if not recording.is_file():
        raise Problem("there is no such recording", recording)
    next(aligner.sound(recording), None)  # refuses an overlong file before it is hashed
    sentences = [[word.spoken for word in sentence.words] for sentence in script.sentences]
    sources = [digest(file) for file in sorted(Path(aligner.__file__).parent.glob("*.py"))]
    key = key_of("alignment", digest(recording), sentences, sources)
    if (kept := cache.get(key)) is None:
        try:
            found = aligner.align(recording, sentences)
        except aligner.Mismatch as mismatch:
            if mismatch.sentence is None:
                raise
            line = script.sentences[mismatch.sentence].words[0].line
            raise Problem(f"{recording.name}: {mismatch.message}", script.path, line) from None
        cache.put(key, kept := json.dumps([found.times, found.seconds]).encode())
    times, seconds = json.loads(kept)
    timing = follow(script, [[(a, b) for a, b in each] for each in times], seconds, fps)
    return Narration(timing, key_of(key, timing), lambda: aligner.sound(recording))


def wording(script: Script) -> list[list[str]]:
    """What is said in each chapter, apart from case and punctuation."""
    return [
        [
            re.sub(r"\W", "", word.spoken).lower()
            for each in chapter.sentences
            for word in each.words
        ]
        for chapter in script.chapters
    ]


def regrouped(script: Script, timing: Timing) -> Timing:
    """`timing` for a script with the same wording, whose sentences may end elsewhere."""
    spans = (span for sentence in timing.words for span in sentence)
    words = tuple(tuple(islice(spans, len(sentence.words))) for sentence in script.sentences)
    return Timing(timing.fps, words, timing.edges)
