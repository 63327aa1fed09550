"""Filling in the HTML templates. Styles and scripts are inlined, so a page needs no server."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from lossanim import clock
from lossanim.theme import Theme

ASSETS = Path(__file__).with_name("assets")


@dataclass(frozen=True)
class Look:
    """A theme as a page needs it. The font and the logo are paths from the page."""

    base: str
    palette: dict[str, str]
    font: str | None = None
    logo: str | None = None
    burnt_captions: bool = False  # then the track starts switched off

    @classmethod
    def of(cls, theme: Theme, font: str | None = None, logo: str | None = None) -> "Look":
        return cls(theme.base, theme.palette, font, logo)


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(ASSETS),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        stamp=clock.stamp, precise=clock.precise, file_url=lambda name: quote(os.fsencode(name))
    )
    environment.globals["asset"] = lambda name: (ASSETS / name).read_text(encoding="utf-8")
    return environment
