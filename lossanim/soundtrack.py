"""A lesson's encoded sound, kept in pieces so that an edit costs one chapter."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from lossanim.cache import Cache, key_of
from lossanim.fingerprint import fingerprint
from lossanim.speech.voice import Phrases, Voice
from lossanim.timeline import Timing
from lossanim.video import sound
from lossanim.video.job import Segment

_SPARE_SECONDS = 0.1  # of silence after a chapter, to be cut to whole packets


def by_chapter(
    chapters: Sequence[Sequence[Phrases]], timing: Timing, voice: Voice, cache: Cache
) -> Segment:
    """Each chapter starts on the packet nearest its first frame: within 11 ms, without drift."""

    def speak(lines: list[tuple[float, Phrases]]) -> sound.Frames:
        return sound.narration((start, voice.say(words)) for start, words in lines)

    per_frame = sound.RATE / sound.PACKET_SAMPLES / timing.fps
    spans, track = iter(timing.words), list[bytes]()
    for sentences, (first, last) in zip(chapters, pairwise(timing.edges), strict=True):
        lines = [(round(next(spans)[0][0] - first / timing.fps, 6), each) for each in sentences]
        key = key_of([(start, voice.key(words)) for start, words in lines])
        seconds = (last - first) / timing.fps + _SPARE_SECONDS
        del track[round(first * per_frame) :]
        track += encoded(key, partial(speak, lines), seconds, cache).packets
    return Segment(track, [], [])


def encoded(name: str, source: Callable[[], sound.Frames], seconds: float, cache: Cache) -> Segment:
    """One piece. `name` stands for the sound that `source` streams."""
    key = key_of("sound", name, seconds, fingerprint("lossanim.video.sound", "av"))
    if (kept := cache.get(key)) is None:
        cache.put(key, kept := sound.encode(source, seconds).pack())
    return Segment.unpack(kept)
