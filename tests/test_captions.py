import html
import re
from itertools import pairwise

import numpy as np
import pysubs2
import pytest
from tables import AWKWARD

from lossanim import narration
from lossanim.api import COURSE, Table
from lossanim.cache import Cache
from lossanim.captions import formats
from lossanim.captions.cues import Cue, cues
from lossanim.script import lesson
from lossanim.speech.voice import Voice
from lossanim.timeline import TimedChapter, TimedWord, timed_chapters

SUBJECTS = ["the model", "a second guess", "every delivery", "our score", "it"]
VERBS = ["misses", "is off by $300,000", "costs 2.7 billion", "takes 17.32 minutes", "falls"]
TAILS = ["", "", " in the morning", " for a house", " with twenty thousand dollars"]
JOINTS = [", and ", " because ", ", so ", " but ", " when "]


def generated(seed):
    rng = np.random.default_rng(seed)
    clause = lambda: f"{rng.choice(SUBJECTS)} {rng.choice(VERBS)}{rng.choice(TAILS)}"  # noqa: E731
    parts = []
    for chapter in range(3):
        parts.append(f"\n\n## Part {chapter}\n\n")
        for _ in range(8):
            text = clause() + "".join(rng.choice(JOINTS) + clause() for _ in range(rng.integers(4)))
            parts.append(rng.choice([f"{text.capitalize()}. ", "Yes. No. Why? "], p=[0.9, 0.1]))
            parts.append(f"{{{{ pause({rng.uniform(0, 2):.2f}) }}}} " * (rng.random() < 0.2))
    return "---\ndata: {file: houses.csv}\n---\n" + "".join(parts)


def timed(script, fps):
    spoken = narration.speak(script, Voice("none", Cache.default()), fps)
    return timed_chapters(script, spoken.timing)


def assert_rules(chapters, text, kind, fps, width=42):
    """Holds a caption file, as another parser reads it, to every rule."""
    events = list(pysubs2.SSAFile.from_string(text, kind))
    words = [word for chapter in chapters for sentence in chapter.sentences for word in sentence]
    for event, following in pairwise([*events, None]):
        lines = html.unescape(event.plaintext).split("\n")
        whole, mine = " ".join(lines), []
        while " ".join(word.text for word in mine) != whole:  # no word lost, no figure split
            mine.append(words.pop(0))
        assert len(lines) == (1 if len(whole) <= width else 2) and max(map(len, lines)) <= width
        assert 833 <= event.duration <= 7000, whole
        assert sum(map(len, lines)) / event.duration * 1000 <= 20, whole
        assert abs(event.start - mine[0].start * 1000) <= 100
        assert -150 <= event.end - mine[-1].end * 1000 <= 501
        for line in lines:
            assert not re.search(r"\b(a|an|the|by|in|for|with|of|to|on|at)$", line), lines
            assert not re.search(r"(17\.32|2\.7|twenty|thousand)$", line), lines
        if following:
            gap = following.start - event.end
            assert 2000 / fps <= gap <= 2000 / fps + 1 or gap >= 500
    assert not words


@pytest.mark.parametrize("seed", range(24))
def test_every_rule_holds_on_generated_scripts(seed):
    fps, width = (15, 30, 60)[seed % 3], (42, 32)[seed % 2]
    chapters = timed(lesson.parse(generated(seed), lesson.find("mse"), Table()), fps)
    found = cues(chapters, fps, width)
    assert_rules(chapters, formats.vtt(found), "vtt", fps, width)
    assert_rules(chapters, formats.srt(found), "srt", fps, width)


@pytest.mark.parametrize(
    ("name", "table"),
    [
        *((name, Table()) for name in COURSE),
        *(("mse", AWKWARD[k]) for k in ("thousands", "outlier")),
    ],
)
def test_every_rule_holds_on_the_course(name, table):
    chapters = timed(lesson.load(lesson.find(name), table), 30)
    assert_rules(chapters, formats.vtt(cues(chapters, 30)), "vtt", 30)


def spoken_at(text, seconds_each):
    words = [
        TimedWord(w, 1 + n * seconds_each, 1 + (n + 1) * seconds_each)
        for n, w in enumerate(text.split())
    ]
    return [TimedChapter("", 0, words[-1].end + 0.05, (tuple(words),))]


def test_breaks_are_chosen_for_the_whole_sentence():
    found = cues(spoken_at("The model adjusts, and then the loss falls quickly.", 0.4), 30)
    assert [line for cue in found for line in cue.lines] == [
        "The model adjusts,",
        "and then the loss falls quickly.",
    ]


def test_fast_speech_keeps_every_word_and_marks_its_cues():
    text = (
        "Considerable misunderstandings accumulate whenever extraordinary predictions disagree. "
        * 3
    )
    found = cues(spoken_at(text, 0.2), 30)
    assert " ".join(line for cue in found for line in cue.lines) == text.strip()
    assert all(cue.strained for cue in found)


def test_text_stays_text():
    cue = Cue(0, 2000, ("<script> R&D --> {\\an8}",))
    assert formats.vtt([cue]).splitlines()[-1] == "&lt;script&gt; R&amp;D --&gt; {\\an8}"
    assert (
        pysubs2.SSAFile.from_string(formats.srt([cue]), "srt")[0].plaintext
        == "＜script＞ R&D --＞ ｛\\an8}"
    )
