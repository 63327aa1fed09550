"""A plain script becomes a lesson, in the author's own words."""

import textwrap

import pytest
from prose_samples import SCRIPTS, samples
from test_prose_check import CORRECT, HOUSES, PUBLISHED, written

from lossanim import reading, starter
from lossanim.data.source import Table
from lossanim.problems import Problem
from lossanim.script.model import MAIN_TABLE
from lossanim.shots import shot_of

WHOLE = [each for each in samples(SCRIPTS / "trial") if not each.is_short]


def said(script):
    words = [word for sentence in script.sentences for word in sentence.words]
    return " ".join(word.text for word in words), " ".join(word.spoken for word in words)


def cues(script):
    """For each scene, the word on which each of its cued beats starts."""
    found = {}
    for view, chapters in script.shots:
        words = [word for chapter in chapters for each in chapter.sentences for word in each.words]
        timed = [(1000 * place, word) for place, word in enumerate(words, 1)]
        shot = shot_of(view, script.tables[view.table], timed, 1000 * len(words) + 999, 30)
        starts = {beat: step.frame for step in shot.steps for beat in step.beats}
        found[view.spec.name] = {
            beat: " ".join(word.text for word in words[frame // 1000 - 1 :][:3])
            for beat, frame in starts.items()
            if frame % 1000 == 0
        }
    return found


@pytest.fixture
def script(tmp_path):
    return reading.load(written(tmp_path, "s.txt", CORRECT), HOUSES)


def test_each_value_appears_as_it_is_said(script):
    found = cues(script)
    scenes = "title prediction errors cancel squares sum mean root trend closing"
    assert list(found) == scenes.split()
    assert found["prediction"]["actual.1"] == "two hundred eighty"
    assert found["errors"]["error.4"] == "negative thirty thousand,"
    assert found["cancel"]["error_sum"] == "ten thousand dollars,"
    squares = [found["squares"][f"square.{row}"].split()[0] for row in range(1, 6)]
    assert squares == ["four", "nine", "one", "nine", "four"]
    assert found["sum"]["rss"] == "two point seven"
    assert found["mean"]["mse"] == found["trend"]["loss.1"] == "five hundred forty"
    assert found["trend"]["loss.3"].startswith("ninety million.")


def test_the_words_are_the_authors(script):
    title, _, body = CORRECT.partition("\n")
    assert script.title == title
    assert said(script)[0].split() == body.split()


def test_subject_and_losses_come_from_the_script(script):
    facts = script.tables[MAIN_TABLE]
    assert (facts.item, facts.unit) == ("house", "dollars")
    assert [stage.mse.value for stage in facts.stages] == [540e6, 320e6, 90e6]


def test_a_script_that_names_no_subject_stays_neutral(tmp_path):
    facts = reading.load(written(tmp_path, "s.txt", "The MAE is 22,000."), HOUSES).tables["data"]
    assert (facts.item, facts.unit) == ("example", "")


def test_how_it_was_saved_makes_no_difference(script, tmp_path):
    title, *paragraphs = CORRECT.split("\n\n")
    wrapped = "\n\n".join(textwrap.fill(each, 47) for each in paragraphs)
    path = tmp_path / "other.txt"
    path.write_text(f"{title}\n{wrapped}".replace("'", "’"), "utf-8-sig", newline="\r\n")
    other = reading.load(path, HOUSES)
    assert (other.title, cues(other)) == (script.title, cues(script))


def test_a_number_may_wrap(tmp_path):
    script = reading.load(written(tmp_path, "s.txt", "It cost me $540\nmillion, once."), HOUSES)
    assert said(script)[1] == "It cost me five hundred forty million dollars, once."


def test_captions_need_no_table(tmp_path):
    path = written(tmp_path, "s.txt", PUBLISHED)
    script = reading.load(path, Table(), needs_table=False)
    assert (script.tables, script.shots) == ({}, [])
    assert "unchecked" in script.notes[0]
    with pytest.raises(Problem, match="--data"):
        reading.load(path, Table())


def test_a_new_lesson_has_placeholders_and_the_same_beats(script, tmp_path):
    [path, _] = starter.new(tmp_path / "mine", HOUSES, transcript=script.path)
    assert "They sum to {{ rss | words }}." in path.read_text(encoding="utf-8")
    assert cues(reading.load(path, Table())) == cues(script)
    with pytest.raises(Problem, match="already exists"):
        starter.new(tmp_path / "mine", HOUSES, transcript=script.path)


@pytest.mark.parametrize("sample", WHOLE[::5], ids=lambda s: s.name)
def test_a_new_lesson_says_what_its_script_says(sample, tmp_path):
    table, prose = Table(sample.table), written(tmp_path, "s.txt", sample.text)
    if not reading.check(prose, table).ok:
        pytest.skip("this script draws a false alarm")
    [path, _] = starter.new(tmp_path / "mine", table, transcript=prose)
    assert said(reading.load(path, Table()))[0] == said(reading.load(prose, table))[0]


def test_markup_in_a_script_stays_text(tmp_path):
    text = "A {{ b }} title\n\n1. Use {{ n }}, {% x %}, *b*, <!-- a --> and [c](#d) &amp; more."
    prose = written(tmp_path, "s.txt", text)
    [path, _] = starter.new(tmp_path / "mine", HOUSES, transcript=prose)
    assert said(reading.load(path, Table()))[0] == text.partition("\n\n")[2]


def test_a_wrong_script_writes_nothing(tmp_path):
    with pytest.raises(Problem, match="--fix"):
        starter.new(tmp_path / "mine", HOUSES, transcript=written(tmp_path, "s.txt", PUBLISHED))
    assert not (tmp_path / "mine").exists()
