"""Read the sound of a local file, on the clock that a player shows."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

import av
import av.filter
from av.container import InputContainer

from lossanim.problems import Problem

MAX_MINUTES = 60
# Playlists are left out, as they name other files and URLs.
_LOCAL_MEDIA = {
    "format_whitelist": "wav,w64,mp3,mov,aac,flac,ogg,aiff,caf,matroska,avi,mpegts,asf",
    "protocol_whitelist": "file",
}


def sound(path: Path, rate: int = 48_000) -> Iterator[av.AudioFrame]:
    """Stream mono float frames from time zero, with silence wherever the file has no sound."""
    try:
        path.open("rb").close()  # FFmpeg reports some damage as a system error, so ask first
        with _open(path) as container:
            if not container.streams.audio:
                raise Problem("this file has no sound", path)
            _check_length((container.duration or 0) / av.time_base, path)
            _check_packets(container, path)
        with _open(path) as container:
            yield from _resampled(_decoded(container, path), rate)
    except av.FFmpegError as error:
        raise Problem(
            "cannot read the recording: it is damaged, or not WAV, MP3, M4A or a video", path
        ) from error
    except OSError as error:
        raise Problem(f"cannot read the recording: {error.strerror}", path) from error


def _open(path: Path) -> InputContainer:
    return av.open(f"file:{path}", container_options=_LOCAL_MEDIA, metadata_errors="ignore")


def _check_packets(container: InputContainer, path: Path) -> None:
    """A header may understate the length, or give none, and decoding an hour takes long."""
    zero = (container.start_time or 0) / av.time_base
    tick = float(container.streams.audio[0].time_base or 0)
    with suppress(av.FFmpegError):  # some formats will not seek past their end
        container.seek(round((zero + MAX_MINUTES * 60) * av.time_base))
        for packet in container.demux(audio=0):
            _check_length((packet.pts or 0) * tick - zero, path)


def _check_length(seconds: float, path: Path) -> None:
    if seconds > MAX_MINUTES * 60:
        raise Problem(f"the recording is over the limit of {MAX_MINUTES} minutes; split it", path)


def _decoded(container: InputContainer, path: Path) -> Iterator[av.AudioFrame]:
    """A player's zero is the start of the earliest stream, which may be the picture."""
    zero = (container.start_time or 0) / av.time_base
    seconds = 0.0
    for frame in container.decode(audio=0):
        if frame.pts is not None and frame.time_base:
            frame.pts -= round(zero / frame.time_base)
        seconds = max(seconds + frame.samples / frame.rate, frame.time or 0)
        _check_length(seconds, path)  # packets may understate it too
        yield frame


def _resampled(frames: Iterator[av.AudioFrame], rate: int) -> Iterator[av.AudioFrame]:
    if (first := next(frames, None)) is None:
        return
    graph = av.filter.Graph()
    graph.link_nodes(
        graph.add_abuffer(
            sample_rate=first.rate,
            format=first.format.name,
            layout=first.layout.name,
            time_base=first.time_base,
        ),
        # Follow the timestamps, padding a late start or a gap; mix down without clipping.
        graph.add("aresample", f"{rate}:async=1:first_pts=0:min_hard_comp=0.02:rematrix_maxval=1"),
        graph.add("aformat", "sample_fmts=flt:channel_layouts=mono"),
        graph.add("abuffersink"),
    ).configure()
    for frame in chain([first], frames, [None]):
        graph.push(frame)
        with suppress(av.BlockingIOError, av.EOFError):
            while isinstance(ready := graph.pull(), av.AudioFrame):
                yield ready
