"""Errors laid end to end."""

from dataclasses import dataclass

from lossanim.stage.columns import tone
from lossanim.stage.marks import Box, Mark, Picture
from lossanim.stage.pen import BOLD, Pen
from lossanim.stage.scene import Now


@dataclass(frozen=True)
class Link:
    key: str
    length: float  # signed, in the unit of the errors
    color: str
    label: str
    size_label: str


def links(now: Now) -> list[Link]:
    """Each told row's error, then the other rows' as one link for each direction."""
    facts = now.facts
    found = [
        Link(str(row.number), row.error.value, tone(row), row.error.label, row.size.label)
        for row in facts.rows
    ]
    if facts.rest is not None:
        sums = {"high": facts.rest.high_sum, "low": facts.rest.low_sum}
        found += [Link(way, sum.value, way, "others", "others") for way, sum in sums.items() if sum]
    return found


def laid(
    pen: Pen, name: str, chain: list[Link], start: Box, scale: float, signed: bool = True
) -> dict[str, list[Mark]]:
    """Each link's bar and, where it fits, its label, onward from the left edge of `start`."""
    marks, x = {}, start.left
    for place, link in enumerate(chain):
        end = x + (link.length if signed else abs(link.length)) * scale
        box, delay = Box(min(x, end), start.top, max(x, end), start.bottom), 0.06 * place
        parts = [pen.rect(f"{name}.{link.key}", box, link.color).parted()]
        text = link.label if signed else link.size_label
        if pen.width(text, 28, BOLD) < box.width - 14:
            key = f"{'error' if signed else 'size'}.{link.key}"
            parts.append(
                pen.text(
                    key, text, box.x, box.y, 38, "background", weight=BOLD, room=box.width - 14
                )
            )
        marks[link.key], x = [part.after(delay) for part in parts], end
    return marks


def bracket(
    pen: Pen, key: str, left: float, right: float, y: float, color: str, tip: float = -14
) -> Mark:
    """A line that spans a length, its ends turned toward what it measures."""
    return pen.line(key, [(left, y + tip), (left, y), (right, y), (right, y + tip)], color, 4)


def arrow(
    pen: Pen, key: str, start: tuple[float, float], end: tuple[float, float], color: str
) -> Picture:
    tail, tip = complex(*start), complex(*end)
    if abs(tip - tail) > 24:
        back = (tail - tip) / abs(tip - tail) * 20
        corners = (tip, tip + back * (1 + 0.5j), tip + back * (1 - 0.5j))
        yield pen.line(key, [start, ((tip + back).real, (tip + back).imag)], color, 4).traced()
        yield pen.polygons(f"{key}.head", [(c.real, c.imag) for c in corners], color)
