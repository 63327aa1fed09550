"""One frame of a video as a JPEG."""

import io
from pathlib import Path

_WIDEST = 1280  # what YouTube asks for


def frame_of(video: Path, seconds: float) -> bytes:
    """The frame that starts at `seconds`, decoded from the keyframe before it."""
    import av
    from av.video.reformatter import Colorspace, Interpolation
    from PIL import Image

    with av.open(f"file:{video.absolute()}") as mp4:
        stream = mp4.streams.video[0]
        assert stream.time_base is not None
        moment = round(seconds / stream.time_base)
        mp4.seek(moment, stream=stream)
        frame = next(each for each in mp4.decode(stream) if (each.pts or 0) >= moment)
        width = min(frame.width, _WIDEST)
        picture = frame.reformat(
            format="rgb24",
            width=width,
            height=frame.height * width // frame.width,
            src_colorspace=Colorspace.ITU709,
            interpolation=Interpolation.LANCZOS
            | Interpolation.ACCURATE_RND
            | Interpolation.FULL_CHR_H_INT,
        )
    jpeg = io.BytesIO()
    Image.fromarray(picture.to_ndarray()).save(jpeg, "JPEG", quality=92, subsampling=0)
    return jpeg.getvalue()
