"""The index of several lessons."""

from collections.abc import Sequence

from lossanim.publish import templates
from lossanim.publish.page import FONT, LOGO
from lossanim.script.model import Script
from lossanim.theme import Theme


def index(lessons: Sequence[tuple[Script, float]], theme: Theme) -> str:
    """Each lesson comes with its seconds. The font and the logo are the first one's."""
    folder = lessons[0][0].name
    look = templates.Look.of(theme, f"{folder}/{FONT}", f"{folder}/{LOGO}" if theme.logo else None)
    return templates.render("course.html", lessons=lessons, look=look)
