"""Joining segments, sound and chapters into an MP4, with no re-encoding."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from heapq import merge
from pathlib import Path
from typing import Any

import av

from lossanim.timeline import TimedChapter
from lossanim.video.job import Format, Segment
from lossanim.video.sound import PACKET_SAMPLES, RATE


def write_mp4(
    path: Path,
    segments: Sequence[Segment],
    sound: Segment,
    chapters: Sequence[TimedChapter],
    title: str,
    format: Format,
) -> None:
    options = {"movflags": "+faststart", "fflags": "+bitexact"}
    frame, sample = Fraction(1, format.fps), Fraction(1, RATE)
    samples = round(chapters[-1].end * RATE)
    with av.open(f"file:{path.absolute()}", "w", "mp4", container_options=options) as mp4:
        mp4.metadata["title"] = title
        video = mp4.add_mux_stream(
            "h264", format.fps, width=format.width, height=format.height, time_base=frame
        )
        # The same settings as made the packets, for the stream's header.
        audio = mp4.add_stream("aac", RATE, layout="mono")
        audio.metadata["language"] = "eng"
        mp4.set_chapters(
            [
                {
                    "id": number,
                    "start": round(chapter.start * format.fps),
                    "end": round(chapter.end * format.fps),
                    "time_base": frame,
                    "metadata": {"title": chapter.title},
                }
                for number, chapter in enumerate(chapters)
            ]
        )

        def pictures() -> Iterator[tuple[float, "av.Packet[Any]"]]:
            start = 0
            for segment in segments:
                for place, data in enumerate(segment.packets):
                    packet = _packet(data, video, start + place, 1, frame)
                    packet.is_keyframe = place in segment.keyframes
                    yield (start + place) / format.fps, packet
                start += len(segment.packets)

        def sounds() -> Iterator[tuple[float, "av.Packet[Any]"]]:
            # AAC's first packet only primes the decoder, so it lies before zero.
            starts = range(-PACKET_SAMPLES, samples, PACKET_SAMPLES)
            for start, data in zip(starts, sound.packets, strict=False):
                packet = _packet(data, audio, start, min(PACKET_SAMPLES, samples - start), sample)
                packet.is_keyframe = True
                yield start / RATE, packet

        for _, packet in merge(pictures(), sounds(), key=lambda timed: timed[0]):
            mp4.mux_one(packet)


def _packet(
    data: bytes, stream: av.stream.Stream, at: int, length: int, unit: Fraction
) -> "av.Packet[Any]":
    packet = av.Packet(data)
    packet.stream, packet.time_base = stream, unit
    packet.pts, packet.dts, packet.duration = at, at, length
    return packet
