"""What stands around every scene: the chapter's heading, the logo and burnt-in captions."""

from functools import cache
from pathlib import Path
from xml.etree.ElementTree import ParseError

import numpy as np
import svgelements

from lossanim.problems import Problem
from lossanim.stage.marks import LEFT, MIDDLE, RIGHT, Box, Mark, Picture
from lossanim.stage.pen import BOLD, Pen
from lossanim.stage.typeset import curves
from lossanim.theme import Theme

HEADING_Y = 92
_LOGO = Box(1836, 60, 1900, 124)  # in the margin, where no scene draws


def heading(pen: Pen, text: str) -> Picture:
    yield pen.rect("heading.bar", Box(LEFT, HEADING_Y - 22, LEFT + 8, HEADING_Y + 22), "loss", 1, 0)
    yield pen.text("heading", text, LEFT + 30, HEADING_Y, 46, align="left", weight=BOLD, room=830)


def caption(pen: Pen, lines: tuple[str, ...]) -> list[Mark]:
    """Burnt-in lines, in the band that scenes keep clear."""
    top = 992 - 28 * (len(lines) - 1)
    return [
        pen.text(f"caption.{place}", line, MIDDLE, top + 56 * place, 44, room=RIGHT - LEFT)
        for place, line in enumerate(lines)
    ]


def logo(theme: Theme) -> Picture:
    return _logo(theme.logo, theme.logo.read_bytes()) if theme.logo else ()


@cache
def _logo(file: Path, _content: bytes) -> list[Mark]:
    """The filled shapes of an SVG file, in their own colours."""
    try:
        elements = list(svgelements.SVG.parse(str(file)).elements())
    except (ParseError, AttributeError):
        raise Problem("the logo is not an SVG file", file) from None
    shapes = [e for e in elements if isinstance(e, svgelements.Shape) and e.fill.value is not None]
    if not shapes:
        raise Problem("the logo has no filled shapes", file)
    outlines = [curves(abs(svgelements.Path(shape))) for shape in shapes]
    low, high = np.concatenate(outlines).min(axis=0), np.concatenate(outlines).max(axis=0)
    scale = _LOGO.width / (high - low).max()
    return [
        Mark(
            f"logo.{place}",
            (outline - (low + high) / 2) * scale + (_LOGO.x, _LOGO.y),
            shape.fill.hexrgb,
        )
        for place, (shape, outline) in enumerate(zip(shapes, outlines, strict=True))
    ]
