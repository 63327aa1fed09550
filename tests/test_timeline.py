from itertools import pairwise

import numpy as np
import pytest

from lossanim import narration
from lossanim.api import COURSE, Table
from lossanim.cache import Cache
from lossanim.script import lesson
from lossanim.shots import plan
from lossanim.speech.model import DEFAULT_VOICE
from lossanim.speech.voice import Voice
from lossanim.timeline import pace

FRONT = "---\ndata: {file: houses.csv, unit: dollars}\n---\n"


def planned(body, fps=30):
    script = lesson.parse(FRONT + body, lesson.find("mse"), Table())
    timing = narration.speak(script, Voice("none", Cache.default()), fps).timing
    return timing, plan(script, timing)


def starts(shot):
    return {beat: step.frame for step in shot.steps for beat in step.beats}


@pytest.mark.parametrize("fps", [15, 30, 60])
def test_nothing_drifts_over_forty_scenes(fps):
    script = lesson.parse(
        FRONT + "## [A](scene:sum)\nNow [pour](#sum). It is {{ rss }}.\n" * 40,
        lesson.find("mse"),
        Table(),
    )
    rng = np.random.default_rng(fps)
    spans = [
        list(pairwise(rng.uniform(0.05, 0.7, len(s.words) + 1).cumsum())) for s in script.sentences
    ]
    timing = pace(script, spans, fps)
    frame = 0
    for number, shot in enumerate(plan(script, timing)):
        assert abs(frame + starts(shot)["sum"] - timing.words[2 * number][1][0] * fps) <= 0.51
        assert abs(frame + starts(shot)["rss"] - timing.words[2 * number + 1][2][0] * fps) <= 0.51
        frame += shot.frames
    assert frame == timing.edges[-1]


def test_an_animation_is_fitted_to_hurried_words():
    timing, (shot,) = planned("## [A](scene:mean)\n[Add](#sum) [cut](#divide) [one](#part) now.")
    for beat, (start, _) in zip(("sum", "divide", "part"), timing.words[0], strict=False):
        assert starts(shot)[beat] == round(start * 30)
    assert all(a.frame + a.frames <= b.frame for a, b in pairwise(shot.steps))
    assert shot.steps[-1].frame + shot.steps[-1].frames < shot.frames


@pytest.mark.parametrize(
    "words", ["Go.", "Then [one](#part) part.", "It is {{ mse }} and so on and on."]
)
def test_a_scene_reaches_its_last_picture_whatever_is_left_out(words):
    _, (shot,) = planned(f"## [A](scene:mean)\n{words}")
    assert shot.closing.told == ("sum", "rss", "divide", "part", "mse")


def test_a_figure_said_ahead_of_its_turn_does_not_make_the_picture_jump():
    timing, (shot,) = planned(
        "## [A](scene:mean)\nWe want {{ mse }}. "
        "[Pour](#sum) to get {{ rss }}. That makes {{ mse }}."
    )
    assert starts(shot)["mse"] == round(timing.words[2][2][0] * 30)


def test_rows_appear_in_the_order_in_which_they_are_said():
    _, (shot,) = planned(
        "## [A](scene:errors)\nSee {{ rows[3].error }} and then {{ rows[1].size }}."
    )
    assert starts(shot)["error.4"] < starts(shot)["error.2"]


def test_an_edit_leaves_every_other_shot_as_it_was():
    body = "## [A](scene:squares)\nOne {}.\n"
    body += "## [B](scene:sum)\nIt is {{{{ rss }}}}.\n## [C](scene:root)\nGo."
    before, after = (planned(body.format(word))[1] for word in ("go", "considerably longer word"))
    assert [repr(a) == repr(b) for a, b in zip(before, after, strict=True)] == [False, True, True]


@pytest.mark.parametrize("name", COURSE)
def test_the_course_never_stands_still_for_over_six_seconds(name):
    script = lesson.load(lesson.find(name), Table())
    timing = narration.speak(script, Voice(DEFAULT_VOICE, Cache.default()), 30, 2).timing
    frame, moves = 0, []
    for shot in plan(script, timing):
        told = [step for step in shot.steps if step.beats or not step.frame]
        moves += [(frame + step.frame, frame + step.frame + step.frames) for step in told]
        frame += shot.frames
    stills = {a[1] / 30: (b[0] - a[1]) / 30 for a, b in pairwise([*moves, (frame, frame)])}
    assert {at: seconds for at, seconds in stills.items() if seconds > 6} == {}
    assert 120 <= timing.seconds <= 240
