"""The live preview: its server, its watcher, and a page that stays open in Chromium."""

from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import short_lesson
from browsing import chromium, video, violations, wait_for_video
from playwright.sync_api import expect
from short_lesson import LESSON, TABLE

from lossanim.problems import Problem
from lossanim.review.preview import Preview, preview

PATIENCE = 20  # seconds; nothing waits this long unless it is broken


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lesson")


@pytest.fixture(scope="module")
def running(folder):
    options = short_lesson.options(folder / "out")
    with Preview(short_lesson.write(folder), options, 0, lambda _: None) as live:
        live.build()
        yield live


@pytest.fixture
def live(running, folder):
    """The preview, put back to the lesson as it began."""
    short_lesson.write(folder)
    assert running.follow(PATIENCE) and not running.status.problem
    return running


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, live):
    with browser.new_page() as page:
        page.goto(live.address)
        wait_for_video(page, "video.readyState >= 1")
        yield page


def get(live, path, **headers):
    connection = HTTPConnection(urlsplit(live.address).netloc)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.read()


def test_an_edit_reloads_the_new_video_at_the_edited_sentence(live, page, folder):
    before = video(page, "video.duration")
    # Saved as many editors do: a new file takes the old one's place.
    (folder / "new").write_text(LESSON.replace("Its side", "The length of its side"))
    (folder / "new").replace(folder / "trees.md")
    assert live.follow(PATIENCE)
    expect(page.locator("#transcript [aria-current]")).to_contain_text("The length of its side")
    wait_for_video(page, "video.readyState >= 2")
    assert video(page, "video.duration") > before + 0.5


def test_an_edit_to_the_table_changes_the_figures(live, page, folder):
    (folder / "trees.csv").write_text(TABLE.replace("40,36", "40,30"))
    assert live.follow(PATIENCE)
    expect(page.get_by_text("The MSE is 28.5.")).to_be_visible()


def test_an_edit_to_no_sentence_keeps_the_viewers_place(live, page, folder):
    video(page, "video.currentTime = 3")
    (folder / "trees.md").write_text(LESSON.replace("Square an error.", "Square them all."))
    assert live.follow(PATIENCE)
    expect(page.get_by_text("Square them all.")).to_be_visible()
    wait_for_video(page, "video.currentTime == 3")


def test_a_mistake_shows_with_its_line_over_the_last_good_build(live, page, folder):
    (folder / "trees.md").write_text(LESSON.replace("{{ rmse }}", "{{ rsme }} <b>"))
    assert live.follow(PATIENCE)
    expect(page.get_by_role("status")).to_contain_text("trees.md:14")
    expect(page.locator("#preview code")).to_contain_text("Its side is {{ rsme }} <b>.")
    assert violations(page) == []
    page.reload()
    wait_for_video(page, "video.readyState >= 1")
    (folder / "trees.md").write_text(LESSON)
    assert live.follow(PATIENCE)
    expect(page.locator("#preview")).to_be_hidden()


def test_a_lesson_that_starts_out_broken_appears_once_its_table_does(browser, tmp_path):
    lesson, told = short_lesson.write(tmp_path), []
    (tmp_path / "trees.csv").unlink()
    options = short_lesson.options(tmp_path / "out")
    with Preview(lesson, options, 0, told.append) as live, browser.new_page() as page:
        live.build()
        page.goto(live.address)
        expect(page.get_by_role("status")).to_contain_text("there is no table")
        (tmp_path / "trees.csv").write_text(TABLE)
        assert live.follow(PATIENCE)
        expect(page.locator("h1")).to_have_text("Trees")
    assert [line.split()[0] for line in told] == ["error:", "built"]


def test_other_files_and_reading_start_no_build(live, folder):
    while live.follow(0.2):
        pass  # any late news of the saves before
    (folder / "notes.txt").write_text("unrelated")
    assert (folder / "trees.md").read_text() == LESSON
    assert not live.follow(0.2)


def test_drafts_stay_out_of_the_finished_lessons_folder(live, folder):
    videos = [path.relative_to(folder) for path in folder.rglob("*.mp4")]
    assert videos == [Path("out/.preview/trees/trees.mp4")]


def test_a_range_of_the_video_is_served(live, folder):
    whole = (folder / "out/.preview/trees/trees.mp4").read_bytes()
    assert get(live, "/trees.mp4", Range="bytes=100-199") == (206, whole[100:200])


@pytest.mark.parametrize("path", ["/../../../trees.md", "/%2e%2e/%2e%2e/%2e%2e/trees.md", "/link"])
def test_nothing_outside_the_folder_is_served(running, folder, path):
    link = folder / "out/.preview/trees/link"
    if not link.is_symlink():
        link.symlink_to(folder / "trees.md")
    assert get(running, path)[0] == 404


def test_it_answers_on_loopback_and_to_its_own_name_only(running):
    assert urlsplit(running.address).hostname == "127.0.0.1"
    assert get(running, "/", Host="localhost")[0] == 200
    assert get(running, "/", Host="lessons.example")[0] == 400


def test_a_port_in_use_is_a_problem(running, folder):
    options, port = short_lesson.options(folder / "other"), urlsplit(running.address).port
    with pytest.raises(Problem, match=f"cannot serve on port {port}"):
        preview(folder / "trees.md", options, port, print)


def test_an_interrupt_ends_it_quietly(tmp_path):
    told = []

    def interrupt(message):
        told.append(message)
        raise KeyboardInterrupt

    preview(short_lesson.write(tmp_path), short_lesson.options(tmp_path / "out"), 0, interrupt)
    assert told[0].startswith("previewing at http://127.0.0.1:")
