"""What a worker is asked to draw, what that depends on, and what comes back."""

import json
from dataclasses import asdict, dataclass
from functools import cached_property

from lossanim.cache import digest, key_of
from lossanim.fingerprint import fingerprint
from lossanim.problems import Problem
from lossanim.shots import Shot, Still
from lossanim.theme import Theme

SIZES = {"draft": (854, 480), "hd": (1920, 1080), "4k": (3840, 2160)}
SLOWEST, FASTEST = 10, 120  # frames a second
_DRAWN_BY = (
    *(f"lossanim.{name}" for name in ("stage", "video", "data", "metrics", "theme", "shots")),
    *("manim", "pycairo", "av", "typst", "fontpkg-inter", "numpy", "scipy", "babel"),
)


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
        return [still.view.spec.file for still in self._stills if still.view.spec.file]

    @property
    def effort(self) -> int:
        """Roughly how long it takes to draw."""
        return sum(step.frames * (1 + 2 * step.live) for step in self.shot.steps)

    @cached_property
    def key(self) -> str:
        specs = [still.view.spec for still in self._stills]
        scenes = fingerprint(*(spec.module for spec in specs if not spec.file))
        tables = [still.facts.digest for still in self._stills]
        look = self.theme.palette, [digest(f) for f in (self.theme.font, self.theme.logo) if f]
        return key_of(
            self.shot, self.captions, tables, look, self.format, scenes, fingerprint(*_DRAWN_BY)
        )

    @property
    def _stills(self) -> list[Still]:
        return [still for still in (self.shot.opening, self.shot.previous) if still]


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
