"""Cisco's H.264 decoder, as a second opinion beside FFmpeg's."""

import ctypes as c
from ctypes.util import find_library

import numpy as np

LIBRARY = find_library("openh264")


class BufferInfo(c.Structure):
    _fields_ = (
        ("status", c.c_int),
        ("timestamps", c.c_ulonglong * 2),
        ("width", c.c_int),
        ("height", c.c_int),
        ("format", c.c_int),
        ("stride", c.c_int * 2),
        ("planes", c.c_void_p * 3),
    )


def luma(packets):
    """Each frame's Y plane. Error concealment is off, so any fault in the stream raises."""
    library, decoder = c.CDLL(LIBRARY), c.c_void_p()
    assert library.WelsCreateDecoder(c.byref(decoder)) == 0
    methods = c.cast(decoder, c.POINTER(c.POINTER(c.c_void_p))).contents
    initialize = c.CFUNCTYPE(c.c_long, c.c_void_p, c.c_void_p)(methods[0])
    decode = c.CFUNCTYPE(c.c_int, c.c_void_p, c.c_char_p, c.c_int, c.c_void_p, c.c_void_p)(
        methods[3]
    )
    flush = c.CFUNCTYPE(c.c_int, c.c_void_p, c.c_void_p, c.c_void_p)(methods[5])
    assert initialize(decoder, c.create_string_buffer(64)) == 0
    for packet in [*packets, None, None]:  # it holds frames back, in case of B-frames
        planes, info = (c.c_void_p * 3)(), BufferInfo()
        if packet is None:
            assert flush(decoder, planes, c.byref(info)) == 0
        else:
            assert decode(decoder, packet, len(packet), planes, c.byref(info)) == 0
        if info.status == 1:
            data = c.string_at(planes[0], info.stride[0] * info.height)
            yield np.frombuffer(data, np.uint8).reshape(info.height, -1)[:, : info.width]
    library.WelsDestroyDecoder(decoder)
