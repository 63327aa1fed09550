"""Drawing the pictures on which a shot rests. Only workers import this, and with it Manim."""

import io
from base64 import b64encode
from dataclasses import replace

from manim import ManimColor
from PIL import Image

from lossanim.review.rest import Rest
from lossanim.stage import Box, finder, layout
from lossanim.stage.marks import HEIGHT, WIDTH
from lossanim.video.job import Job
from lossanim.video.renderer import Renderer, manim_set_to


def draw(job: Job) -> list[Rest]:
    rests, still = list[Rest](), job.shot.opening
    with manim_set_to(job.format), finder.blaming(*job.own_files):
        renderer = Renderer(lambda *_: None)
        scene = finder.scene_class(still.view.spec)(job.shot, job.theme, renderer=renderer)
        renderer.camera.background_color = ManimColor(job.theme.palette["background"])
        for step in job.shot.steps:
            if rests and not step.beats:
                continue  # it only stresses a figure
            still = replace(still, told=still.told + step.beats)
            scene.show(scene.marks(still))
            renderer.render(scene, 0)
            flaws = {text: _percent(box) for text, box in layout.flaws(scene.actors.values())}
            jpeg = _jpeg(Image.fromarray(renderer.canvas.pixels))
            if not rests or (jpeg, flaws) != (rests[-1].jpeg, rests[-1].flaws):
                rests.append(Rest(step.frame, step.frames, list(step.beats), jpeg, flaws))
    return rests


def _jpeg(picture: Image.Image) -> str:
    file = io.BytesIO()
    picture.convert("RGB").save(file, "JPEG", quality=88, subsampling=0)
    return b64encode(file.getvalue()).decode()


def _percent(box: Box) -> list[float]:
    """Left, top, width and height, moved onto the frame if the box is off it."""
    left, right = (min(max(100 * x / WIDTH, 0), 100) for x in (box.left, box.right))
    top, bottom = (min(max(100 * y / HEIGHT, 0), 100) for y in (box.top, box.bottom))
    return [round(each, 2) for each in (left, top, right - left, bottom - top)]
