"""Only what changed is redone, and nothing stale is ever served."""

import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from playing import shots_of

from lossanim import api
from lossanim.api import Options, Studio, Table
from lossanim.cache import Cache
from lossanim.catalog import SCENES
from lossanim.fingerprint import fingerprint
from lossanim.speech.piper import Speaker
from lossanim.theme import Theme
from lossanim.video.job import Format, Job
from lossanim.video.pool import Pool

DRAFT = Options(quality="draft", fps=10)


@pytest.fixture
def work(monkeypatch):
    """The sentences spoken and the scenes drawn, in a list."""
    done, say, submit = [], Speaker.say, Pool.submit

    def saying(self, phrases):
        done.append(" ".join(phrases))
        return say(self, phrases)

    def drawing(self, function, *arguments, **options):
        done.append(arguments[0].shot.opening.view.spec.name)
        return submit(self, function, *arguments, **options)

    monkeypatch.setattr(Speaker, "say", saying)
    monkeypatch.setattr(Pool, "submit", drawing)
    return done


def test_an_edit_redoes_one_sentence_and_one_scene_and_equals_a_cold_render(project, work):
    with Studio(replace(DRAFT, jobs=2)) as studio:
        studio.render(project.lesson)
        work.clear()
        studio.render(project.lesson)
        assert work == []
        project.edit("them together", "them all together")
        studio.render(project.lesson)
    assert work == ["Now pour them all together.", "sum"]

    warm = project.outputs()
    assert project.run("cache", "--clear") == 0 and ": 0.0 MB" in project.printed
    shutil.rmtree(project.out)
    api.render(project.lesson, replace(DRAFT, jobs=1))
    assert project.outputs() == warm


def test_a_changed_cell_is_drawn_anew_and_a_truncated_entry_is_made_again(project):
    assert project.render() == 0
    first = project.outputs()
    project.edit("200,220", "200,180", project.table)  # the same words, as the square is the same
    assert project.render() == 0
    assert project.outputs()["short.vtt"] == first["short.vtt"]
    assert project.outputs()["short.mp4"] != first["short.mp4"]

    project.edit("200,180", "200,220", project.table)
    for entry in Cache.default().folder.iterdir():
        entry.write_bytes(entry.read_bytes()[:-9])
    assert project.render() == 0
    assert project.outputs() == first


def test_the_key_follows_theme_format_source_and_libraries(tmp_path, monkeypatch):
    shot, format = shots_of("mse", Table())[1][2], Format.of("hd")
    scenes = tmp_path / "scenes"
    shutil.copytree(Path(__file__).parents[1] / "scenes", scenes)
    monkeypatch.setattr("lossanim.scenes.__path__", [str(scenes)])
    for spec in SCENES.values():
        monkeypatch.delitem(sys.modules, spec.module, raising=False)
    keys = [Job(shot, Theme(), format).key]

    def changes(theme=Theme(), format=format):  # noqa: B008
        fingerprint.cache_clear()
        keys.append(Job(shot, theme, format).key)
        return keys[-1] not in keys[:-1]

    assert changes(Theme(colors={"high": "#FF9158"})) and changes(format=Format.of("hd", 60))
    for name, matters in (("trend", False), ("errors", True), ("prediction", True)):
        (scenes / f"{name}.py").write_text("edited")
        assert changes() == matters
    monkeypatch.setattr("lossanim.fingerprint.version", lambda _: "99")
    assert changes()
    fingerprint.cache_clear()


def test_a_fingerprint_follows_every_file_of_a_package_but_bytecode(tmp_path, monkeypatch):
    monkeypatch.setattr("lossanim.__path__", [str(tmp_path)])
    found = []
    for name in ("__init__.py", "assets/page.css", "__pycache__/code.pyc"):
        (file := tmp_path / "extra" / name).parent.mkdir()
        file.touch()
        found.append(fingerprint.__wrapped__("lossanim.extra"))
    assert found[0] != found[1] == found[2]


def test_the_cache_drops_its_oldest_entries_and_nothing_else(tmp_path):
    cache = Cache(tmp_path)
    (tmp_path / "notes.txt").write_text("x" * 5000)
    for age, key in enumerate("abc"):
        cache.put(key, bytes(1000))
        os.utime(next(tmp_path.glob(f"{key}.*")), (age, age))
    cache.get("a")
    cache.trim(2100)
    assert sorted(path.stem for path in tmp_path.iterdir()) == ["a", "c", "notes"]
