"""Shorten a recording's pauses, which would skew the recogniser's idea of the voice."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lossanim.speech.media import sound

RATE = 16_000
TICKS_PER_SECOND = 100  # a tick is one of the recogniser's frames
_TICK = RATE // TICKS_PER_SECOND
_MARGIN = 25  # ticks kept on either side of a sound
_FAINT = 10  # ticks of a word's edge that noise may hide
_LEAD = 3  # ticks by which the recogniser is early, as each frame looks ahead
_SILENCE = 1e-4  # -80 dB


@dataclass(frozen=True)
class Condensed:
    """A recording without its long pauses."""

    path: Path
    seconds: float
    kept: NDArray[np.intp]  # the original tick of each one that remains
    sounding: NDArray[np.bool_]  # whether each of those stands out from the background
    gain: float

    def ticks(self) -> Iterator[bytes]:
        """Stream what remains as 16-bit samples."""
        for samples in compress(_ticks(self.path), np.bincount(self.kept)):
            yield ((samples * self.gain).clip(-1, 1) * 32767).astype(np.int16).tobytes()

    def time(self, tick: int) -> float:
        """Where a remaining tick is in the whole recording, in seconds."""
        return int(self.kept[min(tick, len(self.kept) - 1)]) / TICKS_PER_SECOND

    def span(self, start: int, end: int, opening: bool) -> tuple[float, float] | None:
        """The same for a word's ticks, less any silence that the recogniser took for part of it."""
        sounds = start + np.flatnonzero(self.sounding[start:end])
        if not sounds.size:
            return None
        if opening:  # a sentence's first word may have swallowed the last one's tail and the pause
            sounds = np.split(sounds, np.flatnonzero(np.diff(sounds) > 2 * _FAINT) + 1)[-1]
        start, end = max(start, sounds[0] - _FAINT), min(end, sounds[-1] + _FAINT)
        return self.time(start + _LEAD), self.time(end + _LEAD)


def condense(path: Path) -> Condensed:
    """Keep what stands out from the recording's own background."""
    power = np.fromiter((samples.var() for samples in _ticks(path)), float)
    seconds = len(power) / TICKS_PER_SECOND
    level = np.sqrt(_around(power, 2))
    audible = level[level > _SILENCE]
    if not audible.size:
        return Condensed(path, seconds, np.empty(0, np.intp), np.empty(0, bool), 1)
    background, loud = np.percentile(audible, [2, 99])
    sounding = level > max(1.5 * background, loud / 50)
    kept = np.flatnonzero(_around(sounding, _MARGIN))
    return Condensed(path, seconds, kept, sounding[kept], 0.2 / loud)


def _around(values: NDArray[np.generic], reach: int) -> NDArray[np.float64]:
    """The mean of each value and its neighbours."""
    width = 2 * reach + 1
    sums = np.convolve(np.pad(values.astype(float), (0, 1)), np.ones(width))
    return np.asarray(sums[reach : reach + len(values)] / width, np.float64)


def _ticks(path: Path) -> Iterator[NDArray[np.float32]]:
    rest = np.empty(0, np.float32)
    for frame in sound(path, RATE):
        samples = np.concatenate([rest, np.nan_to_num(frame.to_ndarray()[0])])
        whole, rest = np.split(samples, [len(samples) // _TICK * _TICK])
        yield from whole.reshape(-1, _TICK)
