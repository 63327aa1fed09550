"""Text and formulas as outlines. Typst sets them, and each glyph is converted only once."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from uuid import uuid4
from xml.etree import ElementTree

import fontpkg_inter
import numpy as np
import svgelements
import typst

from lossanim.cache import Cache, key_of
from lossanim.metrics import Floats
from lossanim.problems import Problem

_EM = 16  # points; Inter is drawn for reading, not for posters, at this size
_STRUT = 255  # a term that is not drawn, and shows where the baseline of a formula is
_HREF = "{http://www.w3.org/1999/xlink}href"
_NO_SUCH_CHARACTER = "\U0010fffd"


@dataclass(frozen=True)
class Setting:
    """Outlines by term, in ems, from the left end of the first baseline."""

    terms: dict[int, Floats]
    width: float
    glyphs: frozenset[str]


def typesetter(font: Path | None) -> "Typesetter":
    return _typesetter(font, font.read_bytes() if font else b"")


@cache
def _typesetter(font: Path | None, content: bytes) -> "Typesetter":
    """Typst reads whole folders of fonts, so an author's font is given a folder to itself."""
    if font is None:
        return Typesetter("Inter", [])
    folder = Cache.default().folder / "fonts" / key_of(content)
    folder.mkdir(parents=True, exist_ok=True)
    partial = folder / uuid4().hex
    partial.write_bytes(content)
    partial.replace(folder / "font.ttf")
    families = typst.Fonts(False, False, [str(folder)]).families()
    if not families:
        raise Problem("is not a TTF or OTF font", font)
    return Typesetter(families[0], [str(folder)])


class Typesetter:
    def __init__(self, family: str, folders: list[str]) -> None:
        self._folders = [*folders, str(fontpkg_inter.ROOT / "files")]
        fonts = typst.Fonts(include_system_fonts=False, font_paths=[*self._folders])
        self._family = _quoted(family)
        self._compilers = {False: typst.Compiler(font_paths=fonts, ignore_system_fonts=True)}
        self.text = lru_cache(4096)(self._text)
        self.formula = lru_cache(256)(self._formula)

    def _text(self, text: str, weight: int, wrap: float | None = None) -> Setting:
        """`text` exactly as typed, in lines of at most `wrap` ems."""
        width = f"{wrap}em" if wrap else "auto"
        missing = self._missing(weight)
        for system_fonts in (False, True):
            source = f"#box(width: {width}, text(weight: {weight}, {_quoted(text)}))"
            setting = self._compile(source, system_fonts)
            if not setting.glyphs & missing:
                return setting
        if len(text) > 1:
            for character in text:
                self._text(character, weight)
        name = unicodedata.name(text[0], "unnamed")
        raise Problem(f"no installed font can draw '{text}' (U+{ord(text[0]):04X}, {name})")

    def _formula(self, source: str, terms: tuple[str, ...]) -> Setting:
        """Typst math of our own, in which `term(...)` marks out each of `terms`."""
        tags = (
            f"#let {name}(x) = text(fill: rgb({i}, 0, 0), x)" for i, name in enumerate(terms, 1)
        )
        fonts = (
            f'(name: {self._family}, covers: regex("[0-9A-Za-z=+−]")), "New Computer Modern Math"'
        )
        style = f"#show math.equation: set text(font: ({fonts}), weight: 500)"
        strut = f"#box(width: 0pt, text(fill: rgb({_STRUT}, 0, 0))[.])"
        return self._compile("\n".join([*tags, style, f"{strut}#box($display({source})$)"]))

    @cache  # noqa: B019 (typesetters live as long as the process)
    def _missing(self, weight: int) -> frozenset[str]:
        """The glyph that stands in for one that no font has, and the mark of a colour glyph."""
        source = f"#text(weight: {weight}, {_quoted(_NO_SUCH_CHARACTER)})"
        return self._compile(source).glyphs | {"image"}

    def _compile(self, body: str, system_fonts: bool = False) -> Setting:
        if system_fonts not in self._compilers:
            self._compilers[system_fonts] = typst.Compiler(font_paths=[*self._folders])
        source = (
            "#set page(width: auto, height: auto, margin: 0pt, fill: none)\n"
            "#set par(leading: 0.52em)\n"
            f'#set text(font: ({self._family}, "Inter"), size: {_EM}pt)\n'
            "#set text(features: (calt: 0))\n"  # or "-->" would become an arrow
            f'#show regex("[0-9]+"): set text(number-width: "tabular")\n{body}'
        )
        svg = self._compilers[system_fonts].compile(input=source.encode(), format="svg")
        assert isinstance(svg, bytes)
        return _outlines(ElementTree.fromstring(svg))


def curves(path: svgelements.Path) -> Floats:
    """An SVG path as cubic Bézier points."""
    path.approximate_arcs_with_cubics()
    points = []
    for piece in path:
        if isinstance(piece, svgelements.Move):
            continue
        start, end = complex(piece.start), complex(piece.end)
        if isinstance(piece, svgelements.CubicBezier):
            points += [start, complex(piece.control1), complex(piece.control2), end]
        elif isinstance(piece, svgelements.QuadraticBezier):
            control = complex(piece.control)
            points += [start, (start + 2 * control) / 3, (end + 2 * control) / 3, end]
        elif abs(end - start) > 1e-9:
            points += [start, (2 * start + end) / 3, (start + 2 * end) / 3, end]
    return np.array(points, dtype=complex).view(float).reshape(-1, 2)


@lru_cache(4096)
def _glyph(path: str) -> Floats:
    return curves(svgelements.Path(path))


def _outlines(svg: ElementTree.Element) -> Setting:
    symbols = {f"#{each.get('id')}": each for each in svg.iterfind("{*}defs/{*}symbol")}
    terms: dict[int, list[Floats]] = defaultdict(list)
    glyphs: set[str] = set()
    baselines: list[float] = []

    def visit(node: ElementTree.Element, scale: complex, shift: Floats) -> None:
        numbers = [float(n) for n in re.findall(r"-?[\d.]+", node.get("transform", ""))]
        if numbers:  # Typst only shifts, and flips for glyphs
            shift = shift + np.array([*numbers, 0][:2] if len(numbers) < 6 else numbers[4:])
            scale = complex(numbers[0], numbers[3]) if len(numbers) == 6 else scale
        if node.tag.endswith("}use"):
            outline = next(iter(symbols[node.attrib[_HREF]]), node).get("d")
            glyphs.add(node.attrib[_HREF] if outline else "image")
            baselines.append(shift[1])
            points = _glyph(outline or "") + np.array([float(node.get(k, 0)) for k in "xy"])
            term = int(node.get("fill", "#00")[1:3], 16)
            terms[term].append(points * (scale.real, scale.imag) + shift)
        elif node.tag.endswith("}path"):  # the rule of a fraction or a root
            length, half = _glyph(node.attrib["d"])[-1, 0], float(node.attrib["stroke-width"]) / 2
            rule = _glyph(f"M 0 {-half} H {length} V {half} H 0 Z")
            terms[int(node.attrib["stroke"][1:3], 16)].append(rule + shift)
        elif not node.tag.endswith("}defs"):
            for child in node:
                visit(child, scale, shift)

    visit(svg, 1 + 1j, np.zeros(2))
    terms.pop(_STRUT, None)
    origin = np.array([0, baselines[0] if baselines else 0])
    joined = {term: (np.concatenate(parts) - origin) / _EM for term, parts in terms.items()}
    return Setting(joined, float(svg.attrib["viewBox"].split()[2]) / _EM, frozenset(glyphs))


def _quoted(text: str) -> str:
    """A Typst string value, which is never read as markup."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
