import json
import os
import subprocess
import sys
from pathlib import Path

import av
import numpy as np
import pytest
from commands import QUICK
from PIL import ImageFont

from lossanim import api
from lossanim.api import Options, Problem, Table
from lossanim.theme import PALETTES, Theme, contrast, load_theme, weak_contrasts

ASCII_ONLY = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def last_frame(project):
    with av.open(str(project.out / "short.mp4")) as video:
        *_, frame = video.decode(video=0)
        return frame.to_ndarray(format="rgb24").astype(int)


def test_metrics(project):
    assert project.run("metrics", project.table, "--json", "--delta", "10") == 0
    expected = {"n": 3, "rss": 900, "mse": 300, "rmse": 300**0.5, "mae": 50 / 3, "huber": 350 / 3}
    assert json.loads(project.printed) == pytest.approx(expected | {"delta": 10})
    assert "actual = actual; predicted = predicted" in project.said
    assert project.run("metrics", project.table, "--error", "actual-predicted") == 0
    assert project.printed.splitlines()[2].split()[2:] == ["200", "220", "−20", "20", "400"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("title: Short", "title: [Short", "short.md:3: broken YAML"),
        ("scene:sum", "scene:summ", "short.md:10: unknown scene 'summ'; did you mean 'sum'?"),
        ("#sum", "#sun", "short.md:11: unknown beat 'sun'; did you mean 'sum'?"),
        ("{{ mse }}", "{{ mes }}", "short.md:14: unknown placeholder 'mes'; did you mean"),
        ("table.csv", "tabel.csv", "short.md:4: there is no table"),
        (
            "scene:sum",
            "scene:trend",
            "short.md:10: the scene 'trend' needs a table with at least two",
        ),
        ("The mean is {{ mse }}", "The MSE is 310", "short.md:14:"),
        ("The mean", "Go.\n## Next\n" * 200 + "The mean", "at most 200 chapters"),
        ("The mean", "Go. {{ pause(30) }} " * 61 + "The mean", "pauses add up to at most"),
    ],
    ids=lambda text: text[:16],
)
def test_bad_input_gets_one_message_and_leaves_output_alone(project, old, new, message):
    assert project.run("captions", project.lesson, "--voice", "none") == 0
    before = project.outputs()
    project.edit(old, new)
    assert project.render("--jobs", "1") == 1
    assert message in project.said and project.said.count("error:") == 1
    assert project.outputs() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "nothing.md"], "nothing.md: cannot be read"),
        (["check", "table.csv"], "is a table, not a lesson"),
        (["check", "mse", "--item", "homes"], "item takes a singular"),
        (["check", "outlier"], "did you mean 'outliers'?"),
        (["check", "best-fit", "--data", "table.csv"], "x column"),
        (["metrics", "table.csv", "--delta", "-1"], "delta must be a positive number"),
        (["render", "--fps", "100000"], "the frame rate must be from 10 to 120"),
        (["render", "--jobs", "0"], "jobs must be from 1"),
        (["captions", "mse", "--line-length", "3"], "from 20 to 80"),
        (
            ["captions", "mse", "--voice", "nobody.onnx"],
            "--voice PATH for a Piper model on disk, or --voice none",
        ),
    ],
)
def test_refusals(project, arguments, message):
    assert project.run(*arguments) == 1
    assert message in project.said


def test_a_residual_is_actual_minus_predicted(project):
    project.table.write_text("Residual\n2\n-3\n5\n")
    for arguments, sentence in (
        ((), "high guesses come to −3"),
        (("--error", "predicted-actual"), "high guesses come to +7"),
    ):
        assert (
            project.run("captions", "mse", "--data", project.table, "--voice", "none", *arguments)
            == 0
        )
        assert sentence in (project.folder / "build/mse/mse.srt").read_text("utf-8")


def test_statistics_under_a_table_are_not_data(project):
    project.table.write_text("Month,Actual,Forecast\nJan,1,2\nFeb,3,5\nAvg,2,3.5\nMin,1,2\n")
    assert project.run("metrics", project.table) == 1 and "table.csv:4" in project.said


def test_captions_do_not_put_the_page_ahead_of_the_video(project):
    assert project.render() == 0
    before = project.outputs()
    project.edit("300,280", "1300,1280", project.table)
    assert project.run("captions", project.lesson) == 0
    assert "the table has changed" in project.said and project.outputs() == before


def test_wrong_usage_is_status_two(project):
    with pytest.raises(SystemExit) as exit:
        project.run("render", "--quality", "best")
    assert exit.value.code == 2


def test_new_data_is_never_narrated_as_houses_and_dollars(project):
    script = api.check("mse", Options(table=Table(project.table))).script
    text = " ".join(sentence.text for sentence in script.sentences)
    assert "three examples" in text and "300" in text
    assert not any(word in text for word in ("house", "$", "dollar", "price", "trend"))


@pytest.mark.parametrize("start", ["mse", "cost-functions", "outliers"])
def test_new_writes_a_lesson_that_works_and_overwrites_nothing(project, start):
    arguments = ("new", "mine", "--data", project.table, "--from", start, "--item", "trip: #1")
    assert project.run(*arguments) == 0
    project.table.rename("moved.csv")
    facts = api.check("mine/mine.md").script.tables["data"]
    assert (facts.item, facts.mse.value, facts.unit) == ("trip: #1", 300, "")
    mine = project.outputs(project.folder / "mine")
    assert project.run("new", "mine", "--data", "moved.csv") == 1
    assert project.outputs(project.folder / "mine") == mine


def test_commands_that_draw_nothing_do_not_load_manim(project):
    program = (
        "import sys; from lossanim.cli import main\n"
        "for a in ['check mse', 'metrics table.csv', 'captions mse --voice none', 'list']:\n"
        "    assert main(a.split()) == 0\n"
        "assert 'manim' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True, env=os.environ | ASCII_ONLY)


def test_a_name_that_the_locale_cannot_read(project):
    Path("урок 1.txt").write_text("The MSE is 300.", encoding="utf-8")
    command = [sys.executable, "-m", "lossanim", "render", "урок 1.txt", "--data", "table.csv"]
    subprocess.run([*command, *QUICK], check=True, env=os.environ | ASCII_ONLY)
    page = Path("build/урок 1/index.html").read_text(encoding="utf-8")
    assert "<title>урок 1" in page and 'src="%D1%83%D1%80%D0%BE%D0%BA%201.mp4"' in page


def test_one_bad_lesson_does_not_stop_the_others(project):
    assert project.run("render", "missing.md", project.lesson, *QUICK) == 1
    assert "missing.md" in project.said and "short.mp4" in project.outputs()


def test_an_authors_own_file_is_not_overwritten_unasked(project):
    project.out.mkdir(parents=True)
    (project.out / "short.vtt").write_text("mine")
    assert project.run("captions", project.lesson, "--voice", "none") == 1
    assert project.outputs() == {"short.vtt": b"mine"}
    assert project.run("captions", project.lesson, "--voice", "none", "--force") == 0


def test_burnt_captions_appear_in_the_band_and_follow_the_cues(project):
    result = api.render(project.lesson, Options(quality="draft", voice="none", burn_captions=True))
    with av.open(str(project.out / "short.mp4")) as video:
        lit = {
            round(f.time * 1000): f.to_ndarray()[410:480].max() > 128 for f in video.decode(video=0)
        }
    for time, shown in lit.items():
        if all(abs(time - edge) > 40 for cue in result.cues for edge in (cue.start, cue.end)):
            assert shown == any(cue.start < time < cue.end for cue in result.cues)


OWN = """\
from manim import Star
from lossanim.stage import LessonScene

class Shine(LessonScene):
    name = "shine"
    beats = ("glow", "mse")

    @classmethod
    def picture(cls, now):
        print("a scene may print")
        if now.at("glow"):
            yield now.pen.manim("star", Star().scale(2), "high", fill=1)
        if now.at("mse"):
            yield now.pen.text("mse", now.facts.mse, 960, 1000)
"""


def test_an_authors_own_scene(project):
    own = project.folder / "own.py"
    own.write_text(OWN)
    project.edit("scene:mean", "scene:shine")
    assert project.render() == 1  # a lesson file alone never runs Python
    assert project.render("--scenes", "own.py") == 0
    assert np.abs(last_frame(project)[240, 427] - (0xFF, 0x91, 0x59)).max() < 6
    assert (
        "layout: scene 'shine' at 0:" in project.said
        and "'300' is in the caption band" in project.said
    )

    project.edit("now.facts.mse", "now.facts.nothing", own)
    assert project.render("--scenes", "own.py") == 1
    assert "own.py:14: AttributeError" in project.said


def test_a_character_that_no_font_has_is_named(project):
    project.edit("[Sum]", "[Sum \U0010fff0]")
    assert project.render() == 1
    assert "U+10FFF0" in project.said


def test_a_theme_file_sets_colours_font_and_logo(project):
    (project.folder / "own.ttf").write_bytes(ImageFont.load_default(10).font_bytes)
    (project.folder / "logo.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg"><circle r="5" fill="#ff0000"/></svg>'
    )
    theme = 'base: Light\ncolors:\n  background: "#FFFFFF"\nlogo: logo.svg\n'
    (project.folder / "theme.yaml").write_text(theme)
    project.edit("title:", "theme: theme.yaml\ntitle:")
    assert project.render() == 0
    frame = last_frame(project)
    assert frame[5, 5].min() > 250 and np.abs(frame[41, 831] - (255, 0, 0)).max() < 12

    (project.folder / "theme.yaml").write_text(theme + "font: own.ttf\n")
    assert project.render() == 0
    assert np.abs(last_frame(project) - frame)[20:60, :400].max() > 100  # the heading


def test_contrast(project):
    assert contrast("#777777", "#FFFFFF") == pytest.approx(4.48, abs=0.005)  # WCAG's own example
    assert [weak_contrasts(Theme(base=base)) for base in PALETTES] == [[], []]
    (project.folder / "dim.yaml").write_text('colors:\n  loss: "#333333"\n')
    with pytest.raises(Problem, match=r"dim.yaml:2: 'loss' has a contrast of 1\.\d+:1"):
        load_theme("dim.yaml")
    (project.folder / "dim.yaml").write_text("colors:\n  loss: #FFFFFF\n")
    with pytest.raises(Problem, match=r"dim.yaml:2: put a value in quotes"):
        load_theme("dim.yaml")
