"""The colours, font and logo of a course. Each colour has one meaning."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, StringConstraints

from lossanim.files import decode, read_bytes
from lossanim.problems import Problem, unknown
from lossanim.settings import Settings, Yaml

PALETTES = {
    "dark": {
        "background": "#0E131D",
        "panel": "#182030",
        "line": "#66748C",
        "muted": "#A3B0C4",
        "text": "#F2F5FA",
        "actual": "#F2F5FA",
        "predicted": "#6DB9FF",
        "high": "#FF9159",
        "low": "#35D0B0",
        "loss": "#FFD95E",
        "absolute": "#F79AD3",
        "huber": "#B3A8FF",
    },
    "light": {
        "background": "#FCFBF7",
        "panel": "#F1EFE7",
        "line": "#7D8594",
        "muted": "#555F70",
        "text": "#151A24",
        "actual": "#151A24",
        "predicted": "#0B62C4",
        "high": "#B9430A",
        "low": "#00765F",
        "loss": "#8F5F00",
        "absolute": "#B02A7E",
        "huber": "#5B46CF",
    },
}
_MOST_BYTES = 30_000_000


class Theme(Settings):
    base: Annotated[Literal["dark", "light"], BeforeValidator(lambda name: str(name).lower())] = (
        "dark"
    )
    colors: dict[str, Annotated[str, StringConstraints(pattern=r"^#[0-9A-Fa-f]{6}$")]] = {}  # noqa: RUF012
    font: Path | None = None  # a TTF or OTF file
    logo: Path | None = None  # an SVG file

    @property
    def palette(self) -> dict[str, str]:
        return PALETTES[self.base] | self.colors


def load_theme(choice: str | Path | None) -> Theme:
    """ "dark", "light", or the theme in a YAML file."""
    if choice is None or choice in PALETTES:
        return Theme.model_validate({"base": choice or "dark"})
    path = Path(choice)
    if not path.suffix:
        raise Problem(unknown("theme", str(choice), PALETTES))
    settings = Yaml(Theme, decode(read_bytes(path, _MOST_BYTES))[0], path)
    theme = settings.value
    for role in theme.colors:
        if role not in PALETTES["dark"]:
            line = settings.line("colors", role)
            raise Problem(unknown("colour", role, PALETTES["dark"]), path, line)
    for role, behind, ratio, least in weak_contrasts(theme):
        message = f"'{role}' has a contrast of {ratio:.2f}:1 on '{behind}', and needs {least}:1"
        raise Problem(message, path, settings.line("colors", role))
    files = {name: getattr(theme, name) for name in ("font", "logo") if getattr(theme, name)}
    for name, file in files.items():
        if not (path.parent / file).is_file():
            raise Problem(f"there is no {name} file {file}", path, settings.line(name))
        read_bytes(path.parent / file, _MOST_BYTES)  # refuses one that is unreadable or huge
    return theme.model_copy(update={k: (path.parent / v).resolve() for k, v in files.items()})


def weak_contrasts(theme: Theme) -> list[tuple[str, str, float, float]]:
    """Where the theme falls short of WCAG: 4.5:1 for text, 3:1 for shapes."""
    palette, grounds = theme.palette, ("background", "panel")
    pairs = (
        (role, behind, contrast(palette[role], palette[behind]), 3 if role == "line" else 4.5)
        for behind in grounds
        for role in palette
        if role not in grounds
    )
    return [pair for pair in pairs if pair[2] < pair[3]]


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def rgb(color: str) -> tuple[float, ...]:
    return tuple(channel / 255 for channel in bytes.fromhex(color[1:]))


def _luminance(color: str) -> float:
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb(color))
    return float(sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True)))
