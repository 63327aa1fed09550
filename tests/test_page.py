"""The page and the files beside it. Pages are opened from disk, in Chromium."""

from dataclasses import replace
from itertools import pairwise

import av
import numpy as np
import pytest
import short_lesson
from browsing import DESKTOP, PHONE, chromium, video, violations, wait_for_video
from PIL import Image
from playwright.sync_api import expect
from short_lesson import LESSON, TABLE

from lossanim import soundtrack
from lossanim.build import Studio
from lossanim.cache import Cache
from lossanim.data.source import Table
from lossanim.data.subject import Change
from lossanim.narration import phrases
from lossanim.problems import Problem
from lossanim.publish.explorer import explore
from lossanim.publish.texts import youtube_chapters
from lossanim.speech.utterance import Utterance
from lossanim.theme import Theme
from lossanim.timeline import TimedChapter, pace
from lossanim.video import sound

AWKWARD = '<script> R&D --> #read("x")'


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def shared_studio(tmp_path_factory):
    with Studio(short_lesson.options(tmp_path_factory.mktemp("out"))) as studio:
        yield studio


@pytest.fixture
def studio(shared_studio, tmp_path):
    """With a fresh output folder, and Manim still loaded."""
    shared_studio.options = short_lesson.options(tmp_path / "out")
    return shared_studio


@pytest.fixture
def result(studio, tmp_path):
    return studio.render(short_lesson.write(tmp_path))


@pytest.fixture
def visit(browser):
    """Opens a file. Any complaint of the browser's, or any use of the network, fails the test."""
    page, complaints = browser.new_page(viewport=DESKTOP), []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda note: note.type == "error" and complaints.append(note.text))
    page.on("request", lambda asked: asked.url.startswith("http") and complaints.append(asked.url))

    def visit(path):
        page.goto(path.as_uri())
        return page

    yield visit
    page.close()
    assert complaints == []


def index_of(result):
    return next(file for file in result.files if file.name == "index.html")


def cues_in(page, track=0):
    wait_for_video(page, f"video.querySelectorAll('track')[{track}].readyState == 2")
    each = "cue => [Math.round(cue.startTime * 1000), cue.getCueAsHTML().textContent]"
    return video(page, f"[...video.textTracks[{track}].cues].map({each})")


def test_the_browser_parses_every_caption_and_chapter(result, visit):
    page = visit(index_of(result))
    assert cues_in(page) == [[cue.start, "\n".join(cue.lines)] for cue in result.cues]
    assert [title for _, title in cues_in(page, 1)] == ["Opening", "The side"]
    assert video(page, "video.textTracks[0].mode") == "showing"


def test_captions_in_the_picture_are_not_shown_twice(studio, tmp_path, visit):
    studio.options = replace(studio.options, burn_captions=True)
    page = visit(index_of(studio.render(short_lesson.write(tmp_path))))
    assert cues_in(page) and video(page, "video.textTracks[0].mode") != "showing"


def test_a_sentence_seeks_and_the_transcript_follows_the_playback(result, visit):
    page = visit(index_of(result))
    wait_for_video(page, "video.readyState >= 1")
    assert video(page, "video.duration") == pytest.approx(result.timing.seconds, abs=0.05)
    page.get_by_role("link", name="The score is an area.").click()
    assert video(page, "video.currentTime") >= result.timing.words[2][0][0] - 0.001
    expect(page.locator("#transcript [aria-current]")).to_contain_text("Its side is")
    expect(page.locator("#chapters [aria-current]")).to_contain_text("The side")
    assert video(page, "video.getVideoPlaybackQuality().totalVideoFrames") > 0


def test_the_keyboard_reaches_the_chapters_the_slider_and_the_quiz(result, visit):
    page = visit(index_of(result))
    answer, mse = page.get_by_text("They add up to 30."), page.locator("[data-text=mse]")
    expect(answer).to_be_hidden()
    page.get_by_role("link", name="Skip the transcript").focus()
    for key in ("Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert video(page, "video.currentTime") >= result.timing.edges[1] / result.timing.fps - 0.001
    for key in ("Tab", "End"):
        page.keyboard.press(key)
    expect(mse).not_to_have_text("7.5")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(mse).to_have_text("7.5")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(answer).to_be_visible()


def test_the_slider_moves_a_square_and_all_four_scores(result, visit):
    page = visit(index_of(result))
    page.get_by_label("Prediction for Ash").press("Home")
    # Ash's error is now -8; the others are -1, 2 and -4, and delta is 2.
    shown = {"predicted": "2", "mae": "3.75", "mse": "21.25", "rmse": "≈ 4.61"}
    for name, text in (shown | {"huber": "5.625"}).items():
        expect(page.locator(f"[data-text={name}]")).to_have_text(text)
    *_, elm, ash = (rect.bounding_box() for rect in page.locator(".drawing rect").all())
    assert ash["height"] == pytest.approx(2 * elm["height"], abs=4)
    assert ash["y"] == pytest.approx(elm["y"], abs=2)  # both hang below the line


def test_the_table_and_the_formulas_give_the_picture_in_text(result, visit):
    page = visit(index_of(result))
    expect(page.get_by_role("row", name="Elm")).to_have_text(
        "Elm 40 36 −4 4 16", use_inner_text=True
    )
    expect(page.get_by_role("row", name="Sum")).to_have_text("Sum 0 10 30")
    mse = page.locator(".formulas dd").first
    expect(mse.locator("mfrac").last.locator("mn")).to_have_text(["30", "4"])
    expect(mse).to_contain_text("= 7.5 metres squared")
    expect(page.locator(".summary li")).to_have_text(["Square an error.", "The MSE is 7.5."])


@pytest.mark.parametrize(("theme", "size"), [("dark", PHONE), ("light", DESKTOP)])
def test_the_page_and_the_course_index_are_accessible(studio, tmp_path, visit, theme, size):
    studio.options = replace(studio.options, theme=theme)
    results = [studio.render(short_lesson.write(tmp_path, name=name)) for name in ("a #1", "b")]
    page = visit(studio.index(results))
    page.set_viewport_size(size)
    assert violations(page) == []
    assert page.locator("img").first.evaluate("image => image.naturalWidth") == 854
    page.get_by_role("link", name="Trees").first.click()
    wait_for_video(page, "video.readyState >= 1")
    video(page, "video.currentTime = 1")
    page.locator("summary").click()
    expect(page.locator("#transcript [aria-current]")).to_be_visible()
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
    assert page.evaluate("getComputedStyle(document.body).colorScheme") == theme


def test_markup_in_a_title_or_a_label_shows_as_typed(studio, tmp_path, visit):
    lesson = LESSON.replace("title: Trees", f"title: '{AWKWARD}'") + "See {{ first.name }}.\n"
    table = TABLE.replace("Ash", '"' + AWKWARD.replace('"', '""') + '"')
    result = studio.render(short_lesson.write(tmp_path, lesson, table))
    page = visit(index_of(result))
    assert page.title() == page.locator("h1").inner_text() == AWKWARD
    expect(page.locator("tbody th").first).to_have_text(AWKWARD)
    expect(page.locator("#transcript a").last).to_have_text(f"See {AWKWARD}.")
    assert AWKWARD in " ".join(text.replace("\n", " ") for _, text in cues_in(page))
    expect(visit(studio.index([result])).get_by_role("link")).to_have_text(AWKWARD)


@pytest.mark.parametrize(
    ("table", "sums"),
    [
        ("error\n3\n-1\n", "Sum +2 4 10"),
        ("actual,predicted\n5,7\n", "Sum +2 2 4"),
        ("actual,predicted\n0,0\n3,3\n", "Sum 0 0 0"),
        ("actual,predicted\n" + "1,2\n5,2\n" * 50_000, "Sum −100,000 200,000 500,000"),
    ],
    ids=["errors alone", "one row", "perfect", "100,000 rows"],
)
def test_any_table_gets_its_sums_and_a_slider(studio, tmp_path, visit, table, sums):
    lesson = LESSON.partition("## [The side]")[0]
    page = visit(index_of(studio.render(short_lesson.write(tmp_path, lesson, table))))
    expect(page.locator("tfoot tr")).to_have_text(sums)
    assert page.locator("tbody tr").count() <= 5
    page.get_by_role("slider").press("End")
    expect(page.locator("#moving rect.high")).to_have_attribute("height", "180")


@pytest.mark.parametrize("convention", ["predicted - actual", "actual - predicted"])
def test_every_stop_of_the_slider_has_the_true_scores(convention):
    actual, predicted = np.array([10.0, 20, 30]), np.array([13.0, 19, 32.5])
    found = explore(Table({"actual": actual, "predicted": predicted}).read(convention))
    place, stops = int(found["name"].split()[-1]) - 1, found["stops"]
    guesses = [float(stop["texts"]["predicted"].replace("−", "-")) for stop in stops]
    assert guesses == sorted(guesses) and guesses[found["start"]] == predicted[place]
    for guess, stop in zip(guesses, stops, strict=True):
        predicted[place] = guess
        assert stop["values"]["mse"] == pytest.approx(np.mean((predicted - actual) ** 2))
        assert stop["values"]["mae"] == pytest.approx(np.mean(abs(predicted - actual)))


def test_the_slider_reaches_the_lessons_own_what_if():
    table = Table({"error": np.array([2.5, -5.5, 8.5])}, what_if=Change(3, error=56.5))
    stops = explore(table.read())["stops"]
    assert {"+8.5", "+56.5"} <= {stop["texts"]["error"] for stop in stops}


def test_each_table_that_a_scene_draws_is_worked_through(studio, tmp_path, visit):
    (tmp_path / "more.csv").write_text("error\n6\n-8\n")
    lesson = LESSON.replace("objectives:", "tables: {more: {file: more.csv}}\nobjectives:")
    lesson += "\n## [More](scene:root?table=more)\nHere are more.\n"
    page = visit(index_of(studio.render(short_lesson.write(tmp_path, lesson))))
    expect(page.locator("tfoot tr")).to_have_text(["Sum 0 10 30", "Sum −2 14 100"])
    expect(page.get_by_role("heading", name="The numbers behind “More”")).to_be_visible()


def test_the_thumbnail_is_the_last_frame_of_the_opening_scene(result):
    folder = index_of(result).parent
    with av.open(folder / "trees.mp4") as mp4:
        frames = [frame.to_ndarray(format="rgb24") for frame in mp4.decode(video=0)]
    thumbnail = np.asarray(Image.open(folder / "trees.jpg"), dtype=np.int16)
    assert abs(thumbnail - frames[result.timing.edges[1] - 1]).mean() < 2
    assert abs(thumbnail[0, 0] - list(bytes.fromhex(Theme().palette["background"][1:]))).max() <= 2
    assert abs(thumbnail - frames[0]).mean() > 5


def test_the_plain_transcript(result):
    assert (index_of(result).parent / "trees.transcript.txt").read_text(encoding="utf-8") == (
        "Trees\n\nOpening\nHow wrong is it?\nLet's see.\n\n"
        "The side\nThe score is an area.\nIts side is about 2.739 metres.\n"
    )


@pytest.mark.parametrize(
    ("edges", "listed"),
    [
        ([0, 10, 20, 30], "00:00 <0>\n00:10 <1>\n00:20 <2>\n"),
        ([0, 5.5, 20.9, 30.2, 38, 3700, 3705], "00:00 <0>\n00:20 <2>\n00:30 <3>\n"),
        ([0, 60, 3661, 3700], "00:00 <0>\n01:00 <1>\n1:01:01 <2>\n"),
        ([0, 10, 20, 29.9], None),
    ],
)
def test_the_chapter_list_keeps_youtubes_rules(edges, listed):
    chapters = [TimedChapter(f"<{n}>", a, b, ()) for n, (a, b) in enumerate(pairwise(edges))]
    assert youtube_chapters(chapters) == (listed and listed.replace("<", "＜").replace(">", "＞"))


def test_a_chapter_list_goes_when_the_lesson_gets_too_short_for_one(studio, tmp_path):
    chapters = "".join(f"\n## Part {n}\n{'We take our time here. ' * 6}\n" for n in "ABC")
    listed = tmp_path / "out/trees/trees.youtube.txt"
    assert listed in studio.render(short_lesson.write(tmp_path, LESSON + chapters)).files
    studio.render(short_lesson.write(tmp_path))
    assert not listed.exists()


def test_an_unchanged_render_keeps_the_page_and_restores_what_is_missing(studio, result):
    page, thumbnail = index_of(result), index_of(result).with_name("trees.jpg")
    identity, picture = page.stat().st_ino, thumbnail.read_bytes()
    thumbnail.unlink()
    assert studio.render(result.script.path).files == result.files
    assert (page.stat().st_ino, thumbnail.read_bytes()) == (identity, picture)


def test_captions_refresh_the_page_in_its_theme_and_leave_the_video(studio, tmp_path, visit):
    lesson, plain = short_lesson.write(tmp_path), studio.options
    studio.options = replace(plain, theme="light")
    rendered, mp4 = studio.render(lesson), tmp_path / "out/trees/trees.mp4"
    before = mp4.stat()
    studio.options = replace(plain, line_length=20)
    narrow = studio.captions(lesson)
    assert narrow.cues != rendered.cues
    assert (mp4.stat().st_ino, mp4.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    page = visit(index_of(narrow))
    assert cues_in(page) == [[cue.start, "\n".join(cue.lines)] for cue in narrow.cues]
    assert page.evaluate("getComputedStyle(document.body).colorScheme") == "light"


def test_captions_without_a_video_bring_no_page(studio, tmp_path, monkeypatch):
    script = studio.load(short_lesson.write(tmp_path))
    chapters = tuple(replace(chapter, view=None) for chapter in script.chapters)
    bare = replace(script, tables={}, chapters=chapters)
    monkeypatch.setattr(studio, "load", lambda *_, **__: bare)
    assert {file.suffix for file in studio.captions("trees").files} == {".vtt", ".srt"}


@pytest.mark.parametrize("place", ["index.html", "trees/index.html"])
def test_someone_elses_index_is_replaced_only_by_force(studio, tmp_path, place):
    lesson, theirs = short_lesson.write(tmp_path), tmp_path / "out" / place
    theirs.parent.mkdir(parents=True)
    theirs.write_text("mine")
    with pytest.raises(Problem, match="was not made by lossanim"):
        studio.index([studio.render(lesson)])
    assert theirs.read_text() == "mine"
    studio.options = replace(studio.options, force=True)
    studio.index([studio.render(lesson)])
    assert "Trees" in theirs.read_text(encoding="utf-8")


def test_sound_joined_from_chapters_stays_on_the_timeline(studio, tmp_path):
    class Beeper:
        key = staticmethod(repr)

        def say(self, words):
            tone = (8000 * np.sin(np.arange(6000) / 5)).astype("<i2")
            return Utterance(((0.0, 0.25),) * len(words), 24_000, tone.tobytes())

    many = LESSON + "".join(f"\n## Part {letter}\nSay {letter}.\n" for letter in "abcdefgh")
    script, voice = studio.load(short_lesson.write(tmp_path, many)), Beeper()
    timing = pace(script, [voice.say(phrases(script, s)).spans for s in script.sentences], 30)
    said = [[phrases(script, s) for s in chapter.sentences] for chapter in script.chapters]
    track = soundtrack.by_chapter(said, timing, voice, Cache(tmp_path / "cache"))

    decoder = av.CodecContext.create("aac", "r")
    decoder.sample_rate, decoder.layout = sound.RATE, "mono"
    frames = [frame for data in track.packets for frame in decoder.decode(av.Packet(data))]
    samples = np.concatenate([frame.to_ndarray()[0] for frame in frames[1:]])
    loud = np.flatnonzero(abs(samples) > 0.05) / sound.RATE
    onsets = loud[np.diff(loud, prepend=-1) > 0.1]
    assert onsets == pytest.approx([words[0][0] for words in timing.words], abs=0.012)
    assert len(samples) / sound.RATE >= timing.seconds
