"""H.264 at a constant frame rate, with no work for what stands still.

One YUV frame is kept, and only changed rectangles are converted into it.

Held frames are not encoded at all. A P-frame that says "nothing changed" does not depend on
the picture, only on its frame number, which counts from the last keyframe modulo 16. So sixteen
such packets are made once, from a blank picture, and reused. The encoder knows nothing of them,
so motion resumes on a keyframe. This needs an encoder that holds no frame back and keeps one
reference; `_X264` sees to that.
"""

from fractions import Fraction
from functools import cache, lru_cache

import av
import numpy as np
from av.video.frame import PictureType
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from lossanim.video.canvas import Rect
from lossanim.video.job import Format

_X264 = (
    "qp=22:ipratio=1.2:cabac=1:8x8dct=1:ref=1:bframes=0:rc-lookahead=0:sync-lookahead=0:"
    "scenecut=0:keyint=infinite:weightp=0:aq-mode=0:force-cfr=1:"
    "colorprim=bt709:transfer=bt709:colormatrix=bt709:range=tv"
)
_FRAME_NUMBERS = 16
_WORTH_A_KEYFRAME = 6  # a shorter hold is encoded like any other frames
_KEYFRAME_SECONDS = 10


class Encoder:
    def __init__(self, format: Format) -> None:
        self.packets: list[bytes] = []
        self.keyframes: list[int] = []
        self._format = format
        self._codec = av.CodecContext.create("libx264", "w")
        self._codec.width, self._codec.height = format.width, format.height
        self._codec.pix_fmt, self._codec.thread_count = "yuv420p", 1
        self._codec.time_base, self._codec.framerate = Fraction(1, format.fps), Fraction(format.fps)
        self._codec.options = {"preset": "ultrafast", "forced-idr": "1", "x264-params": _X264}
        self._frame = av.VideoFrame(format.width, format.height, "yuv420p")
        self._planes = _planes(self._frame)
        for plane in self._planes:
            plane.fill(128)
        self._in_step = False  # the codec made the last packet itself

    def write(self, pixels: NDArray[np.uint8], changed: list[Rect], frames: int = 1) -> None:
        """Add `frames` frames of `pixels`, which differ from the last only within `changed`."""
        for rect in changed:
            self._convert(pixels, rect)
        for left in range(frames, 0, -1):
            age = len(self.packets) - self.keyframes[-1] if self.keyframes else 0
            # Never on a hold's last frame: the next segment opens on a keyframe too.
            stale = age >= _KEYFRAME_SECONDS * self._format.fps and (left > 1 or frames == 1)
            new = not age or (bool(changed) and left == frames)
            if new or stale or (self._in_step and frames < _WORTH_A_KEYFRAME):
                self._encode(keyframe=stale or not self._in_step)
            else:
                self.packets.append(_unchanged(self._format)[(age - 1) % _FRAME_NUMBERS])
                self._in_step = False

    def _encode(self, keyframe: bool) -> None:
        self._frame.pts = len(self.packets)
        self._frame.pict_type = PictureType.I if keyframe else PictureType.NONE
        self.keyframes += [len(self.packets)] * keyframe
        (packet,) = self._codec.encode(self._frame)
        self.packets.append(bytes(packet))
        self._in_step = True

    def _convert(self, pixels: NDArray[np.uint8], rect: Rect) -> None:
        left, top, right, bottom = rect
        part = av.VideoFrame.from_numpy_buffer(pixels[top:bottom, left:right], "rgba")
        converted = _converter(right - left, bottom - top).reformat(
            part,
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation=Interpolation.AREA,  # reads nothing outside each 2 x 2 block
            threads=1,
        )
        for step, whole, piece in zip((1, 2, 2), self._planes, _planes(converted), strict=True):
            whole[top // step : bottom // step, left // step : right // step] = piece


@cache
def _unchanged(format: Format) -> list[bytes]:
    blank = Encoder(format)
    for frame in range(1 + _FRAME_NUMBERS):
        blank._encode(keyframe=frame == 0)
    return blank.packets[1:]


@lru_cache(64)
def _converter(_width: int, _height: int) -> VideoReformatter:
    """One for each size, as setting one up costs more than using it."""
    return VideoReformatter()


def _planes(frame: av.VideoFrame) -> list[NDArray[np.uint8]]:
    return [
        np.frombuffer(plane, np.uint8).reshape(plane.height, plane.line_size)[:, : plane.width]
        for plane in frame.planes
    ]
