"""A lesson's encoded sound, kept in pieces so that an edit costs one chapter."""

from collections.abc import Callable
from functools import cache, partial
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path

from lossanim.cache import Cache, digest, key_of
from lossanim.narration import Narration, phrases
from lossanim.script.model import Script
from lossanim.speech.voice import Voice
from lossanim.timeline import Timing
from lossanim.video import sound
from lossanim.video.job import Segment

_SPARE_SECONDS = 0.1  # of silence after a chapter, to be cut to whole packets


def whole(recorded: Narration, store: Cache) -> Segment:
    """A recording has no true silence to be joined in, so it is one piece."""
    return _encoded(recorded.key, recorded.sound, recorded.timing.seconds, store)


def by_chapter(script: Script, timing: Timing, voice: Voice, store: Cache) -> Segment:
    """Each chapter starts on the packet nearest its first frame: within 11 ms, without drift."""

    def speak(lines: list[tuple[float, tuple[str, ...]]]) -> sound.Frames:
        return sound.narration((start, voice.say(words)) for start, words in lines)

    per_frame = sound.RATE / sound.PACKET_SAMPLES / timing.fps
    spans, track = iter(timing.words), list[bytes]()
    for chapter, (first, last) in zip(script.chapters, pairwise(timing.edges), strict=True):
        lines = [
            (round(next(spans)[0][0] - first / timing.fps, 6), phrases(script, sentence))
            for sentence in chapter.sentences
        ]
        key = key_of([(start, voice.key(words)) for start, words in lines])
        seconds = (last - first) / timing.fps + _SPARE_SECONDS
        del track[round(first * per_frame) :]
        track += _encoded(key, partial(speak, lines), seconds, store).packets
    return Segment(track, [], [])


def _encoded(
    name: str, source: Callable[[], sound.Frames], seconds: float, store: Cache
) -> Segment:
    key = key_of("sound", name, seconds, _tools())
    if (kept := store.get(key)) is None:
        store.put(key, kept := sound.encode(source, seconds).pack())
    return Segment.unpack(kept)


@cache
def _tools() -> str:
    return key_of(digest(Path(sound.__file__)), version("av"))
