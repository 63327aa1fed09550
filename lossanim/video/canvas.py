"""Redrawing only the parts of Manim's picture that changed since the last frame."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cairo
import numpy as np
from manim import Camera, LineJointType, VMobject

Rect = tuple[int, int, int, int]  # left, top, right, bottom, in pixels
_GRID = 16  # whole chroma samples, and few different sizes to convert
_MITER_LIMIT = 10  # Cairo's: a sharp corner reaches this many half widths from its point
_NEAR = 8_000  # pixels that one rectangle may waste to save drawing a second


@dataclass
class _Drawn:
    shape: bytes
    style: tuple[object, ...]
    rect: Rect
    path: cairo.Path


class Canvas:
    """Remembers each mobject's outline, style and rectangle. The camera still does the painting."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self.pixels = np.empty(camera.pixel_array.shape, np.uint8)
        self._drawn: dict[VMobject, _Drawn] = {}
        self._view: tuple[object, ...] = ()

    def update(self, mobjects: Sequence[VMobject]) -> list[Rect]:
        """Bring `pixels` up to date; the rectangles in which they may have changed."""
        camera, dirty = self._camera, []
        view = (
            *camera.frame_center,
            camera.frame_width,
            camera.frame_height,
            id(camera.background),
        )
        if view != self._view:
            self._view, self._drawn = view, {}
            self._context = camera.get_cairo_context(camera.pixel_array)
            dirty.append((0, 0, camera.pixel_width, camera.pixel_height))

        before, self._drawn = self._drawn, {}
        places, highest = {mobject: place for place, mobject in enumerate(before)}, -1
        for mobject in mobjects:
            old = before.pop(mobject, None)
            new = self._drawn[mobject] = self._look_at(mobject, old)
            if old is None:
                dirty.append(new.rect)
                continue
            if new is not old or places[mobject] < highest:  # changed, or lifted over another
                dirty += [old.rect, new.rect]
            highest = max(highest, places[mobject])
        rects = _merged(dirty + [gone.rect for gone in before.values()])
        if rects:
            self._repaint(rects)
        return rects

    def _look_at(self, mobject: VMobject, old: _Drawn | None) -> _Drawn:
        shape = mobject.points.tobytes()
        style = (
            mobject.fill_rgbas.tobytes(),
            mobject.stroke_rgbas.tobytes(),
            mobject.background_stroke_rgbas.tobytes(),
            mobject.stroke_width,
            mobject.background_stroke_width,
            mobject.joint_type,
            mobject.cap_style,
            np.asarray(mobject.sheen_direction).tobytes(),
        )
        if old is not None and old.shape == shape:
            if old.style == style:
                return old
            return _Drawn(shape, style, self._rect(mobject), old.path)
        return _Drawn(shape, style, self._rect(mobject), self._path(mobject))

    def _path(self, mobject: VMobject) -> cairo.Path:
        """The same path as the camera's, from plain lists, which is several times quicker."""
        context, points = self._context, mobject.points
        context.new_path()
        if np.isfinite(points).all():
            curves = points[: len(points) // 4 * 4, :2].reshape(-1, 8).tolist()
            splits = mobject.get_subpath_split_indices_from_points(points, n_dims=2) // 4
            curve_to = context.curve_to
            for start, end in splits.tolist():
                if start < end:
                    context.move_to(*curves[start][:2])
                    for _, _, a, b, c, d, e, f in curves[start:end]:
                        curve_to(a, b, c, d, e, f)
                    if mobject.consider_points_equals_2d(points[4 * start], points[4 * end - 1]):
                        context.close_path()
        return context.copy_path()

    def _rect(self, mobject: VMobject) -> Rect:
        camera, x, y = self._camera, mobject.points[:, 0], mobject.points[:, 1]
        width = max(mobject.get_stroke_width(), mobject.get_stroke_width(background=True))
        corner = 1.5 if mobject.joint_type is LineJointType.ROUND else _MITER_LIMIT
        reach = width * camera.cairo_line_width_multiple / 2 * corner
        left, top = self._context.user_to_device(x.min() - reach, y.max() + reach)
        right, bottom = self._context.user_to_device(x.max() + reach, y.min() - reach)
        if not math.isfinite(left + top + right + bottom):
            return 0, 0, 0, 0
        return (
            max(int((left - 1) // _GRID) * _GRID, 0),
            max(int((top - 1) // _GRID) * _GRID, 0),
            min(int((right + 1) // _GRID + 1) * _GRID, camera.pixel_width),
            min(int((bottom + 1) // _GRID + 1) * _GRID, camera.pixel_height),
        )

    def _repaint(self, rects: list[Rect]) -> None:
        """Paint whole mobjects on the camera's pixels, and keep what lies in `rects`.

        Clipping would be tidier, but Cairo then shades the edges of shapes differently.
        """
        camera, context = self._camera, self._context
        areas = [np.s_[top:bottom, left:right] for left, top, right, bottom in rects]
        assert camera.background is not None
        for area in areas:
            camera.pixel_array[area] = camera.background[area]
        for mobject, drawn in self._drawn.items():
            left, top, right, bottom = drawn.rect
            if any(a < right and left < c and b < bottom and top < d for a, b, c, d in rects):
                context.new_path()
                context.append_path(drawn.path)
                camera.apply_stroke(context, mobject, background=True)
                camera.apply_fill(context, mobject)
                camera.apply_stroke(context, mobject)
        for area in areas:
            self.pixels[area] = camera.pixel_array[area]


def _merged(rects: list[Rect]) -> list[Rect]:
    """Fewer rectangles that cover the same pixels, and not many more."""
    kept: list[Rect] = []
    for rect in sorted({r for r in rects if r[0] < r[2] and r[1] < r[3]}, key=_area):
        place = len(kept)
        while (place := place - 1) >= 0:
            a, b = rect, kept[place]
            both = (min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3]))
            if _area(both) <= _area(a) + _area(b) + _NEAR:
                del kept[place]
                rect, place = both, len(kept)
        kept.append(rect)
    return kept


def _area(rect: Rect) -> int:
    return (rect[2] - rect[0]) * (rect[3] - rect[1])
