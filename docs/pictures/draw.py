"""Takes the pictures in this folder from the course's videos: `python docs/pictures/draw.py`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import av
from PIL import Image

from lossanim.api import COURSE, Options, Studio
from lossanim.shots import plan

HERE = Path(__file__).parent
HERO = ("errors", "squares", "sum", "mean")


def last_frames(result):
    ends, frames = {}, 0
    for shot in plan(result.script, result.timing):
        frames += shot.frames
        ends[frames - 1] = shot.opening.view.spec.name
    with av.open(str(next(file for file in result.files if file.suffix == ".mp4"))) as video:
        for number, frame in enumerate(video.decode(video=0)):
            if number in ends:
                yield ends[number], frame.to_image().crop((0, 0, 1920, 960))


def save(picture, name):
    picture.quantize(128, Image.Quantize.MAXCOVERAGE, 2, dither=0).save(
        HERE / f"{name}.png", optimize=True
    )


pictures = {}
with TemporaryDirectory() as out, Studio(Options(out=out)) as studio:
    for lesson in COURSE:
        pictures = dict(last_frames(studio.render(lesson))) | pictures
for name, picture in pictures.items():
    save(picture.reduce(3), name)
hero = Image.new("RGB", (1926, 966), "#66748C")
for place, name in enumerate(HERO):
    hero.paste(pictures[name].reduce(2), (place % 2 * 966, place // 2 * 486))
save(hero, "hero")
