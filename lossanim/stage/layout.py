"""Checking what is really on screen whenever the picture rests."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations

from lossanim.stage.actors import Actor
from lossanim.stage.marks import CAPTION_BAND, HEIGHT, SMALLEST_TEXT, WIDTH, Box


def flaws(actors: Iterable[Actor]) -> Iterator[tuple[str, Box]]:
    marks = [replace(actor.mark, points=actor.pose.points) for actor in actors]
    for mark in marks:
        box, name = mark.box, f"'{mark.text}'" if mark.text else mark.key
        if not (0 <= box.left <= box.right <= WIDTH and 0 <= box.top <= box.bottom <= HEIGHT):
            yield f"{name} is off the frame", box
        elif box.bottom > CAPTION_BAND:
            yield f"{name} is in the caption band", box
        if mark.text is not None and mark.size < SMALLEST_TEXT:
            yield f"{name} is smaller than {SMALLEST_TEXT} px", box
    for one, other in combinations((mark for mark in marks if mark.text is not None), 2):
        same_formula = one.key.partition("~")[0] == other.key.partition("~")[0]
        if one.box.meets(other.box) and not same_formula:
            yield f"'{one.text or one.key}' overlaps '{other.text or other.key}'", one.box
