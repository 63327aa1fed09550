"""H.264 at a constant frame rate, with no work for what stands still.

One YUV frame is kept, and only changed rectangles are converted into it.

Held frames are not encoded at all. A P-frame that says "nothing changed" does not depend on
the picture, so one is made from a blank picture and used for every held frame. It leaves the
decoder's reference as it was, so x264 can carry on afterwards without knowing of it. Only the
frame numbers would jump, so we write those ourselves. This needs an encoder that holds no frame
back and keeps one reference; `_X264` sees to that.

A hold opens on a keyframe, so the picture that stays longest has no trace of the motion before.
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
    "subme=1:cabac=1:8x8dct=1:ref=1:bframes=0:rc-lookahead=0:sync-lookahead=0:"
    "scenecut=0:keyint=infinite:weightp=0:aq-mode=0:force-cfr=1:"
    "colorprim=bt709:transfer=bt709:colormatrix=bt709:range=tv"
)
_WORTH_A_KEYFRAME = 6  # frames of a hold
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
        # A small picture has more detail in every block, and needs finer steps.
        settings = f"qp={26 if format.height >= 1080 else 21}:{_X264}"
        self._codec.options = {"preset": "ultrafast", "forced-idr": "1", "x264-params": settings}
        self._frame = av.VideoFrame(format.width, format.height, "yuv420p")
        self._planes = _planes(self._frame)
        for plane in self._planes:
            plane.fill(128)
        self._moves = 0  # frames encoded since the last keyframe

    def write(self, pixels: NDArray[np.uint8], changed: list[Rect], frames: int = 1) -> None:
        """Add `frames` frames of `pixels`, which differ from the last only within `changed`."""
        for rect in changed:
            self._convert(pixels, rect)
        for left in range(frames, 0, -1):
            new = bool(changed) and left == frames
            age = len(self.packets) - self.keyframes[-1] if self.keyframes else 0
            settles = left >= _WORTH_A_KEYFRAME and self._moves > 1
            # Not on a hold's last frame: the next segment opens on a keyframe too.
            overdue = age >= _KEYFRAME_SECONDS * self._format.fps and (new or left > 1)
            if not age or settles or overdue:
                self.keyframes.append(len(self.packets))
                self.packets.append(self._encode(PictureType.I))
            else:
                packet = self._encode(PictureType.P) if new else _unchanged(self._format)
                self.packets.append(_numbered(packet, age))

    def _encode(self, kind: PictureType) -> bytes:
        self._frame.pts, self._frame.pict_type = (self._frame.pts or 0) + 1, kind
        self._moves = 0 if kind == PictureType.I else self._moves + 1
        (packet,) = self._codec.encode(self._frame)
        return bytes(packet)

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
def _unchanged(format: Format) -> bytes:
    blank = Encoder(format)
    blank._encode(PictureType.I)
    return blank._encode(PictureType.P)


def _numbered(packet: bytes, age: int) -> bytes:
    """The P-frame with `frame_num` set (H.264, 7.3.3): the four bits after the first seven.

    They follow a start code and a one-byte header. Set bits on both sides of them keep this from
    ever forming a start code.
    """
    header = int.from_bytes(packet[5:7])
    return packet[:5] + (header & ~0b1111_00000 | age % 16 << 5).to_bytes(2) + packet[7:]


@lru_cache(256)
def _converter(_width: int, _height: int) -> VideoReformatter:
    """One for each size, as setting one up costs more than using it."""
    return VideoReformatter()


def _planes(frame: av.VideoFrame) -> list[NDArray[np.uint8]]:
    return [
        np.frombuffer(plane, np.uint8).reshape(plane.height, plane.line_size)[:, : plane.width]  # type: ignore[call-overload]
        for plane in frame.planes
    ]
