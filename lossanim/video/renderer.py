"""Manim's Cairo renderer, with our own way from mobjects to frames."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any

import numpy as np
from manim import Camera, Mobject, Scene, VMobject, color_to_int_rgba, tempconfig
from manim.renderer.cairo_renderer import CairoRenderer
from numpy.typing import NDArray

from lossanim.video.canvas import Canvas, Rect
from lossanim.video.job import Format

Sink = Callable[[NDArray[np.uint8], list[Rect], int], None]  # pixels, what changed, frames


Overlay = tuple[range, list[VMobject]]  # drawn over the scene during these frames


class QuickCamera(Camera):
    def init_background(self) -> None:
        """Filled a row at a time, and not a pixel at a time."""
        color = color_to_int_rgba(self.background_color, self.background_opacity)
        row = np.tile(color.astype(self.pixel_array_dtype), (1, self.pixel_width, 1))
        self.background = row.repeat(self.pixel_height, axis=0)


class Renderer(CairoRenderer):
    """Hands each frame to `sink`. Manim's cache, file writer and static layer go unused."""

    def __init__(
        self, sink: Sink, overlays: Sequence[Overlay] = (), camera_class: type[Camera] = QuickCamera
    ) -> None:
        super().__init__(camera_class=camera_class)
        self._sink, self._overlays, self.canvas = sink, overlays, Canvas(self.camera)
        self._frame = 0

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        scene.compile_animation_data(*args, **kwargs)
        if scene.is_current_animation_frozen_frame():
            self._emit(scene, int(scene.duration / (1 / self.camera.frame_rate)))
        else:
            scene.begin_animations()
            scene.play_internal()
        self.num_plays += 1

    def render(self, scene: Scene, time: float, moving_mobjects: Any = None) -> None:
        self._emit(scene, 1)

    def scene_finished(self, scene: Scene) -> None:
        pass

    def _emit(self, scene: Scene, frames: int) -> None:
        # A mobject that is in the scene twice is drawn in its last place.
        family = reversed(
            dict.fromkeys(reversed(_leaves(scene.mobjects + scene.foreground_mobjects)))
        )
        stack, end = sorted(family, key=attrgetter("z_index")), self._frame + frames
        edges = {edge for span, _ in self._overlays for edge in (span.start, span.stop)}
        for stop in sorted(edge for edge in {*edges, end} if self._frame < edge <= end):
            over = [each for span, marks in self._overlays if self._frame in span for each in marks]
            changed = self.canvas.update(stack + over)
            self._sink(self.canvas.pixels, changed, stop - self._frame)
            self._frame = stop
        self.time = end / self.camera.frame_rate


@contextmanager
def manim_set_to(format: Format) -> Iterator[None]:
    """Manim's settings are global, so they are changed for one scene at a time."""
    settings = {
        "pixel_width": format.width,
        "pixel_height": format.height,
        "frame_rate": format.fps,
    }
    with tempconfig(
        {
            **settings,
            "dry_run": True,
            "disable_caching": True,
            "progress_bar": "none",
            "verbosity": "ERROR",
        }
    ):
        yield


def _leaves(mobjects: list[Mobject]) -> list[VMobject]:
    found = []
    for mobject in mobjects:
        if isinstance(mobject, VMobject) and len(mobject.points):
            found.append(mobject)
        if mobject.submobjects:
            found += _leaves(mobject.submobjects)
    return found
