"""Whatever is in a script or a lesson file, the answer is a result or a Problem."""

import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prose_samples import SCRIPTS

from lossanim import reading, starter
from lossanim.data.source import Table
from lossanim.problems import Problem

FUZZ = settings(max_examples=int(os.environ.get("FUZZ", 40)), deadline=None, derandomize=True)
PROSE = (
    "one|two|five|twenty|hundred|thousand|billion|trillion|point|oh|a|half|and|minus|plus|negative"
    "|0|5|20,000|$30k|-$1|540 million|0.000001|999999999999999999|1e9|.5|400M|2024|5%|²|½|٣|İ|ſix"
    "|The MSE is|the first|the last|house|houses|error|errors are|squared is|sum|divided by|about"
    "|too high|below|the loss falls to|from|suppose|predicts|sold for|[sic]|.|,|?|—|-|+|=|/|#|@1"
    '|\n|\n\n|\r\n|\t|"|*|[|]|!|{{|\\|\x00|\ue000|\xa0|\u2028'
)
LESSON = (
    "---\n|title: |data:\n  file: |quiz:|key_points:\n  - |tables:\n  b:\n    file: |theme: |&a |*a"
    "|{{|}}|{%|%}|{#|{{ mse }}|{{ rows[0].error }}|{{ rows[9] }}|{{ item }}|{{ '' }}|{{ 1e999 }}"
    "|{{ mse.|{{ rows[::0] }}|{{ rows[n] }}|{{ -mse }}|{{ n < 'a' }}|{{ pause(1) }}"
    "|{{ say('a', 'b') }}"
    "|{{ what_if.after.mse }}|{{ fit }}|{{ rest.n }}|{{ item[0] }}|{{ 99999999999999999999999 }}"
    "|{% for r in rows %}|{% for r in n %}|{% endfor %}|{% if n %}|{% else %}|{% endif %}"
    "|{% set a = n %}|{% set n.a = 1 %}|{{ loop.cycle }}|{{ r.square }}|\n## |[a](scene:errors)"
    "|[a](scene:what-if?metrics=)|[a](#rows)|[](#|)|<!--|-->|```|> |- |![a](b)"
    "|&#xe000;0&#xe001;|&#0;"
)
FILTERS = [f"{{{{ {x} | {f} }}}}" for x in ("n", "rows", "''") for f in ("a", "words", "first")]


def texts(*pieces):
    piece = st.tuples(st.sampled_from(pieces), st.sampled_from([" ", " ", " ", ""]))
    return st.lists(piece.map("".join), max_size=25).map("".join)


def survives(name, data, table):
    """Check, fix and copy the file. What is accepted has words; what is not says where."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / name
        path.write_bytes(data)
        try:
            report = reading.check(path, Table(SCRIPTS / table), fix=True)
            assert report.script.sentences
            assert report.lines()
            starter.new(Path(folder) / "new", Table(SCRIPTS / table), path)
        except Problem as problem:
            assert problem.file


@FUZZ
@given(texts(*PROSE.split("|")), st.sampled_from(["houses.csv", "rents.csv"]))
def test_prose(text, table):
    survives("s.txt", text.encode(), table)


@FUZZ
@given(texts(*LESSON.split("|"), *FILTERS, "Words.", "The MSE is 5.", "\n", "[sic]"))
def test_lesson_files(text):
    survives("s.md", text.encode(), "houses.csv")


@FUZZ
@given(st.binary(max_size=60), st.sampled_from(["s.txt", "s.md"]))
def test_bytes(data, name):
    survives(name, data, "houses.csv")


@pytest.mark.parametrize("name", ["s.txt", "s.md"])
@pytest.mark.parametrize("piece", ["9", "1/", "one ", "— ", "[", "a\n"])
def test_a_file_of_one_piece_over_and_over_is_refused(tmp_path, name, piece):
    (tmp_path / name).write_text(piece * (50_000 // len(piece)), encoding="utf-8")
    with pytest.raises(Problem, match="word"):
        reading.load(tmp_path / name, Table(SCRIPTS / "houses.csv"))
