"""The sound track: sentences in their places, at a standard loudness, as AAC."""

import gc
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction

import av
import numpy as np

from lossanim.speech.utterance import Utterance
from lossanim.video.job import Segment

RATE = 48_000
PACKET_SAMPLES = 1024
_LUFS = -16.0
_CEILING = 10 ** (-3 / 20)  # room under -1 dBTP for what lies between samples, and for AAC
_SILENCE = -69.0
_MAKE_UP = 1.4  # for what the limiter takes, of which it then takes a part again

Frames = Iterator[av.AudioFrame]


def narration(sentences: Iterable[tuple[float, Utterance]]) -> Frames:
    """Each utterance placed so that its first word starts at the given second."""
    position = 0
    for start, utterance in sentences:
        gap = round((start - utterance.spans[0][0]) * utterance.rate) - position
        samples = np.frombuffer(utterance.samples, "<i2")[max(-gap, 0) :]
        samples = np.concatenate([np.zeros(max(gap, 0), "<i2"), samples])
        if len(samples):
            frame = av.AudioFrame.from_ndarray(samples[None], "s16", "mono")
            frame.sample_rate, frame.time_base = utterance.rate, Fraction(1, utterance.rate)
            frame.pts, position = position, position + len(samples)
            yield frame


def encode(source: Callable[[], Frames], seconds: float) -> Segment:
    """`source` is streamed anew for each pass, so memory does not grow with its length."""
    gain = _shortfall(source())
    gain += _MAKE_UP * _shortfall(source(), *_levelled(gain))
    samples = round(seconds * RATE)
    codec = _codec()
    frames = _filtered(
        source(),
        ("aresample", f"{RATE}:osf=flt"),
        *_levelled(gain),
        ("apad", f"whole_len={samples}"),
        ("atrim", f"end_sample={samples}"),
        ("asetnsamples", f"{16 * PACKET_SAMPLES}:p=0"),
    )
    packets = [bytes(packet) for frame in frames for packet in codec.encode(frame)]
    packets += [bytes(packet) for packet in codec.encode(None)]
    gc.collect()  # a filter graph sits in a reference cycle, with megabytes that Python cannot see
    return Segment(packets, [], [])


def _levelled(gain: float) -> list[tuple[str, str]]:
    limiter = f"limit={_CEILING}:level=0:latency=1:attack=2:release=20"
    return [("volume", f"{gain:.2f}dB"), ("alimiter", limiter)]


def _shortfall(frames: Frames, *filters: tuple[str, str]) -> float:
    """Decibels under the standard loudness; none for silence."""
    loudness = _SILENCE
    for frame in _filtered(frames, *filters, ("ebur128", "metadata=1")):
        loudness = float(frame.metadata.get("lavfi.r128.I", loudness))
    return _LUFS - loudness if loudness > _SILENCE else 0.0


def _codec() -> av.AudioCodecContext:
    codec = av.CodecContext.create("aac", "w")
    codec.sample_rate, codec.layout, codec.format, codec.bit_rate = RATE, "mono", "fltp", 96_000
    codec.options = {"aac_coder": "fast", "aac_pns": "0", "aac_tns": "0"}
    return codec


def _filtered(frames: Frames, *filters: tuple[str, str]) -> Frames:
    graph = av.filter.Graph()
    for count, frame in enumerate(frames):
        if count == 0:
            source = graph.add_abuffer(
                sample_rate=frame.sample_rate,
                format=frame.format.name,
                layout=frame.layout.name,
                time_base=frame.time_base,
            )
            steps = [graph.add(*each) for each in filters]
            graph.link_nodes(source, *steps, graph.add("abuffersink")).configure()
        graph.push(frame)
        yield from _drained(graph)
    graph.push(None)
    yield from _drained(graph)


def _drained(graph: av.filter.Graph) -> Frames:
    try:
        while isinstance(frame := graph.pull(), av.AudioFrame):
            yield frame
    except (av.BlockingIOError, av.EOFError):
        return
