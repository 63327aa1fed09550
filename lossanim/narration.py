"""A script's words as sound and times, from a voice or from a recording."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

from lossanim.cache import Cache, digest, key_of
from lossanim.fingerprint import fingerprint
from lossanim.problems import Problem
from lossanim.script.model import Script, Sentence
from lossanim.speech.pronounce import respell
from lossanim.speech.utterance import Span
from lossanim.speech.voice import Phrases, Voice
from lossanim.timeline import Timing, follow, pace
from lossanim.video.job import Segment

_MOST_THREADS = 4  # each sentence under way takes up to 200 MB


@dataclass(frozen=True)
class Narration:
    timing: Timing
    key: str  # of the sound
    track: Callable[[], Segment]  # encodes it, which only a video needs


def phrases(script: Script, sentence: Sentence) -> Phrases:
    return tuple(respell(word.spoken, script.pronounce) for word in sentence.words)


def speak(
    script: Script,
    voice: Voice,
    fps: int,
    jobs: int = 1,
    done: Callable[[int], None] = lambda _: None,
) -> Narration:
    chapters = [[phrases(script, each) for each in c.sentences] for c in script.chapters]
    sentences = list(chain.from_iterable(chapters))

    def timed(sentence: Phrases) -> tuple[Span, ...]:
        spans = voice.say(sentence).spans
        done(1)
        return spans

    if not all(map(voice.knows, sentences)):
        voice.load()  # here, so that a download can be interrupted and fails only once
    threads = ThreadPoolExecutor(min(jobs, _MOST_THREADS))
    try:
        timing = pace(script, threads.map(timed, sentences), fps)
    finally:
        threads.shutdown(cancel_futures=True)

    def track() -> Segment:
        from lossanim import soundtrack

        return soundtrack.by_chapter(chapters, timing, voice, voice.cache)

    return Narration(timing, key_of([voice.key(each) for each in sentences], timing), track)


def listen(script: Script, recording: Path, fps: int, cache: Cache) -> Narration:
    from lossanim import soundtrack
    from lossanim.speech import recording as aligner

    if not recording.is_file():
        raise Problem("there is no such recording", recording)
    next(aligner.sound(recording), None)  # refuses an overlong file before it is hashed
    sentences = [[word.spoken for word in sentence.words] for sentence in script.sentences]
    code = fingerprint("lossanim.speech", "pocketsphinx")
    key = key_of("alignment", digest(recording), sentences, code)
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
    # A recording has no true silence to be joined in, so it is encoded in one piece.
    sound = partial(aligner.sound, recording)
    track = partial(soundtrack.encoded, key, sound, timing.seconds, cache)
    return Narration(timing, key_of(key, timing), track)
