"""What a worker is asked to draw, what that depends on, and what comes back."""

import hashlib
import json
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from lossanim.cache import digest, key_of
from lossanim.problems import Problem
from lossanim.shots import Shot
from lossanim.theme import Theme

SIZES = {"draft": (854, 480), "hd": (1920, 1080), "4k": (3840, 2160)}
SLOWEST, FASTEST = 10, 120  # frames a second
_LIBRARIES = ("manim", "pycairo", "av", "typst", "fontpkg-inter", "numpy", "scipy", "babel")
_SHARED_SOURCE = ("stage/*.py", "video/*.py", "data/*.py", "metrics.py", "theme.py", "shots.py")


@dataclass(frozen=True)
class Format:
    width: int
    height: int
    fps: int

    @classmethod
    def of(cls, quality: str, fps: int | None = None) -> "Format":
        if quality not in SIZES:
            raise Problem(f"quality is one of {', '.join(SIZES)}")
        if fps is not None and not SLOWEST <= fps <= FASTEST:
            raise Problem(f"the frame rate must be from {SLOWEST} to {FASTEST}, not {fps}")
        return cls(*SIZES[quality], fps or (15 if quality == "draft" else 30))


@dataclass(frozen=True)
class Job:
    shot: Shot
    theme: Theme
    format: Format
    captions: tuple[tuple[range, tuple[str, ...]], ...] = ()  # to burn in, with their frames

    @property
    def own_files(self) -> list[str]:
        """Authors' scene files. They may read anything, so what they draw is never cached."""
        stills = filter(None, (self.shot.opening, self.shot.previous))
        return [still.view.spec.file for still in stills if still.view.spec.file]

    @property
    def effort(self) -> int:
        """Roughly how long it takes to draw."""
        return sum(step.frames * (1 + 2 * step.live) for step in self.shot.steps)

    @cached_property
    def key(self) -> str:
        stills = [still for still in (self.shot.opening, self.shot.previous) if still]
        scenes = Path(str(files("lossanim.scenes").joinpath("__init__.py"))).parent
        sources = [
            digest(scenes / f"{still.view.spec.name.replace('-', '_')}.py")
            for still in stills
            if not still.view.spec.file
        ]
        facts = [still.facts.digest for still in stills]
        assets = [hashlib.sha256(asset).hexdigest() for asset in self.theme.assets]
        return key_of(
            self.shot,
            self.captions,
            facts,
            self.theme.palette,
            assets,
            self.format,
            sources,
            _tools(),
        )


@dataclass(frozen=True)
class Flaw:
    """A fault of layout, at a frame counted from the start of its scene."""

    frame: int
    message: str


@dataclass(frozen=True)
class Segment:
    """Encoded packets that can follow any others of the same format."""

    packets: list[bytes]
    keyframes: list[int]
    flaws: list[Flaw]

    def pack(self) -> bytes:
        header = [list(map(len, self.packets)), self.keyframes, list(map(asdict, self.flaws))]
        return b"".join([json.dumps(header).encode(), b"\n", *self.packets])

    @classmethod
    def unpack(cls, data: bytes) -> "Segment":
        end = data.index(b"\n") + 1
        lengths, keyframes, flaws = json.loads(data[:end])
        packets = [data[end : (end := end + length)] for length in lengths]
        return cls(packets, keyframes, [Flaw(**flaw) for flaw in flaws])


@cache
def _tools() -> str:
    package = Path(__file__).parents[1]
    sources = [digest(file) for glob in _SHARED_SOURCE for file in sorted(package.glob(glob))]
    return key_of(sources, [version(library) for library in _LIBRARIES])
