"""The choices that the commands share."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from lossanim.data.source import Table
from lossanim.speech.model import DEFAULT_VOICE


@dataclass(frozen=True)
class Options:
    out: Path | str = "build"
    table: Table = field(default_factory=Table)  # laid over the lesson's own data block
    voice: str = DEFAULT_VOICE  # a Piper voice's name, the path of a model, or "none"
    audio: Path | str | None = None  # a recording, in place of a voice
    quality: Literal["draft", "hd", "4k"] = "hd"
    fps: int | None = None
    jobs: int | None = None  # default: every core
    line_length: int = 42
    burn_captions: bool = False
    theme: Path | str | None = None
    scenes: Path | str | None = None  # a Python file with scenes of the author's own
    force: bool = False  # replace files in the output folder that lossanim did not write
