"""A moment at which the picture rests, as a worker hands it to the storyboard."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rest:
    start: int  # the frame, within its shot, on which the step that leads here starts
    frames: int  # of that step
    beats: list[str]
    jpeg: str  # in Base64
    flaws: dict[str, list[float]]  # each with its box, in percent of the frame
