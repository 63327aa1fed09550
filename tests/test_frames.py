"""Our frame path against stock Manim's, before and after encoding."""

import os
from dataclasses import replace

import av
import manim as m
import numpy as np
import openh264
import pytest
from manim.renderer.cairo_renderer import CairoRenderer
from playing import shots_of

from lossanim.api import COURSE, Table
from lossanim.stage.finder import scene_class
from lossanim.video.encoder import Encoder
from lossanim.video.job import Format
from lossanim.video.renderer import Renderer, manim_set_to

SMALL = Format(480, 270, 10)


def assert_frames_equal_stock(make_scene, camera_class=m.Camera):
    expected, differences = [], []

    class Stock(CairoRenderer):
        def add_frame(self, frame, num_frames=1):
            expected.extend([frame] * num_frames)

    def compare(pixels, changed, frames):
        for left, top, right, bottom in changed:  # so a change that is not reported shows too
            kept[top:bottom, left:right] = pixels[top:bottom, left:right]
        difference = np.abs(kept - expected[len(differences) + frames - 1]).max()
        differences.extend([difference] * frames)

    kept = np.zeros((SMALL.height, SMALL.width, 4), np.int16)
    with manim_set_to(SMALL):
        make_scene(Stock(camera_class=camera_class)).render()
        make_scene(Renderer(compare, camera_class=camera_class)).render()
    assert len(differences) == len(expected)
    assert max(differences) <= 1
    return len(expected)


@pytest.mark.parametrize("lesson", COURSE)
def test_our_scenes_equal_stock_manims(lesson):
    for shot in shots_of(lesson, Table())[1]:
        scene = scene_class(shot.opening.view.spec)
        frames = assert_frames_equal_stock(lambda r: scene(shot, renderer=r))  # noqa: B023
        assert frames == shot.frames


class Random(m.MovingCameraScene):
    def __init__(self, seed, renderer):
        super().__init__(renderer=renderer)
        self.rng = np.random.default_rng(seed)

    def shape(self):
        rng = self.rng
        kind = rng.choice([m.Square, m.Circle, m.Triangle, m.Star, m.Line, m.Annulus])
        colors = [m.ManimColor(tuple(rng.random(3).tolist())) for _ in range(rng.integers(1, 3))]
        shape = kind().scale(rng.uniform(0.3, 2)).rotate(rng.uniform(0, 6)).move_to(self.place())
        shape.set_fill(colors, rng.choice([0, 0.5, 1])).set_z_index(rng.integers(3))
        return shape.set_stroke(colors[0], rng.choice([0, 2, 40]), rng.choice([0.5, 1]))

    def place(self):
        return np.array([self.rng.uniform(-9, 9), self.rng.uniform(-5, 5), 0])

    def construct(self):
        shapes = [self.shape() for _ in range(10)]
        self.add(*shapes[:6], m.VGroup(*shapes[6:]))
        for step in self.rng.permutation(9):
            one = shapes[self.rng.integers(len(shapes))]
            if step == 0:
                self.remove(one)
            elif step == 1:
                self.bring_to_front(one)
            elif step == 2:
                one.set_z_index(-1)
            else:
                self.play(self.animation(step, one), run_time=0.4)
            self.wait(0.25)

    def animation(self, step, one):
        return {
            3: lambda: m.FadeOut(one),
            4: lambda: m.FadeIn(self.shape()),
            5: lambda: m.Transform(one, self.shape()),
            6: lambda: m.Create(self.shape()),
            7: lambda: one.animate.move_to(self.place()).rotate(1),
            8: lambda: self.camera.frame.animate.scale(0.8).shift(self.place() / 4),
        }[step]()


@pytest.mark.parametrize("seed", range(12))
def test_random_scenes_equal_stock_manims(seed):
    assert_frames_equal_stock(lambda renderer: Random(seed, renderer), m.MovingCamera)


def test_each_scene_opens_on_the_last_frame_of_the_one_before():
    def ends(shot):
        frames = []
        scene = scene_class(shot.opening.view.spec)
        scene(
            shot, renderer=Renderer(lambda pixels, *_: frames.append(pixels.astype(int)))
        ).render()
        return frames[0], frames[-1]

    with manim_set_to(Format(320, 180, 30)):
        pairs = [ends(shot) for shot in shots_of("mse", Table(), 30)[1][3:7]]
    for (_, last), (first, other) in zip(pairs, pairs[1:], strict=False):  # noqa: RUF007
        assert np.abs(first - last).mean() < 0.1 * np.abs(other - last).mean()


@pytest.fixture(scope="module", params=[Format(854, 480, 15), Format(1920, 1080, 10)], ids=str)
def encoded(request):
    """Two scenes' packets, one after the other, with the true luma of every frame."""
    format, packets, truth = request.param, [], []
    for shot in shots_of("mse", Table(), format.fps)[1][3:5]:
        encoder = Encoder(format)

        def write(pixels, changed, frames, encoder=encoder):
            encoder.write(pixels, changed, frames)
            weights = np.array([0.2126, 0.7152, 0.0722, 0], np.float32) * 219 / 255  # BT.709
            truth.extend([(pixels @ weights + 16.5).astype(np.uint8)] * frames)

        with manim_set_to(format):  # the long last hold needs a keyframe in its middle
            longer = replace(shot, frames=shot.frames + 12 * format.fps * bool(packets))
            scene_class(shot.opening.view.spec)(longer, renderer=Renderer(write)).render()
        packets += encoder.packets
    return packets, truth


def ffmpeg_luma(packets):
    decoder = av.CodecContext.create("h264", "r")
    decoder.options = {"err_detect": "explode+bitstream+compliant+aggressive"}
    for packet in [*map(av.Packet, packets), None]:
        for frame in decoder.decode(packet):
            assert not frame.is_corrupt
            yield frame.to_ndarray()[: frame.height]


def test_every_decoded_frame_has_a_luma_psnr_of_45_db(encoded):
    packets, truth = encoded
    for decoded, true in zip(ffmpeg_luma(packets), truth, strict=True):
        difference = decoded.astype(np.float32) - true
        assert np.mean(difference * difference) <= 255**2 / 10**4.5


@pytest.mark.skipif(not (openh264.LIBRARY or os.getenv("CI")), reason="OpenH264 is not installed")
def test_a_second_decoder_gives_the_same_frames(encoded):
    packets, _ = encoded
    for ours, theirs in zip(ffmpeg_luma(packets), openh264.luma(packets), strict=True):
        assert np.array_equal(ours, theirs)
