"""The contact sheet."""

import io
from base64 import b64decode
from dataclasses import replace

import av
import numpy as np
import pytest
import short_lesson
from browsing import chromium, violations
from bs4 import BeautifulSoup
from PIL import Image
from short_lesson import LESSON

from lossanim.build import Studio
from lossanim.review.storyboard import storyboard

LOW_SCENE = """
from lossanim.stage import Box, LessonScene

class Low(LessonScene):
    name = "low"

    @classmethod
    def picture(cls, now):
        yield now.pen.rect("slab", Box(480, 810, 960, 1026), "loss")
"""


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    with Studio(short_lesson.options(tmp_path_factory.mktemp("out"))) as studio:
        yield studio


def test_each_panel_is_the_videos_frame_at_its_time_with_its_sentence(studio, tmp_path):
    lesson = short_lesson.write(tmp_path)
    result = storyboard(studio, lesson)
    (sheet,) = result.files
    assert result.warnings == [] and not list(sheet.parent.glob("*.mp4"))
    panels = BeautifulSoup(sheet.read_bytes(), "html.parser").select("li")
    said = [panel.select_one(".sentence").text for panel in panels]
    assert list(dict.fromkeys(said)) == [sentence.text for sentence in result.script.sentences]

    studio.render(lesson)
    with av.open(sheet.with_name("trees.mp4")) as mp4:
        frames = [frame.to_ndarray(format="rgb24") for frame in mp4.decode(video=0)]
    for panel in panels:
        jpeg = b64decode(panel.img["src"].partition(",")[2])
        picture = np.asarray(Image.open(io.BytesIO(jpeg)), dtype=np.int16)
        frame = round(float(panel.time.text.removeprefix("0:")) * result.timing.fps)
        nearest = min((abs(picture - near) > 60).mean() for near in frames[frame - 1 : frame + 2])
        assert nearest < 0.001


def test_a_second_storyboard_needs_no_worker(studio, tmp_path, monkeypatch):
    lesson = short_lesson.write(tmp_path)
    first = storyboard(studio, lesson).files[0].read_bytes()
    monkeypatch.setattr(studio.pool, "submit", None)
    assert storyboard(studio, lesson).files[0].read_bytes() == first


def test_a_layout_problem_is_outlined_and_reported(studio, tmp_path, monkeypatch):
    (tmp_path / "scenes.py").write_text(LOW_SCENE)
    monkeypatch.setattr(studio, "options", replace(studio.options, scenes=tmp_path / "scenes.py"))
    lesson = short_lesson.write(tmp_path, LESSON + "\n## [Low](scene:low)\nToo low.\n", name="low")
    result = storyboard(studio, lesson)
    (warning,) = result.warnings
    assert "scene 'low'" in warning and "slab is in the caption band" in warning
    with chromium() as browser:
        page = browser.new_page()
        page.goto(result.files[0].as_uri())
        frame, box = (page.locator(f".flawed .frame {x}").bounding_box() for x in ("img", "div"))
        assert (box["x"] - frame["x"]) / frame["width"] == pytest.approx(0.25, abs=0.01)
        assert (box["y"] - frame["y"]) / frame["height"] == pytest.approx(0.75, abs=0.01)
        assert box["height"] / frame["height"] == pytest.approx(0.2, abs=0.01)
        assert violations(page) == []
