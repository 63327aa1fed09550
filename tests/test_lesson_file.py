"""The lesson format: front matter, template, Markdown and sentences."""

import pytest

from lossanim import reading
from lossanim.data.source import Table
from lossanim.problems import Problem
from lossanim.script import lesson
from lossanim.script.markup import math_warnings

FRONT = "---\ndata:\n  file: t.csv\n  unit: minutes\n---\n"  # the body starts on line 6
TABLE = "actual,predicted\n100,90\n200,220\n300,280\n"


@pytest.fixture
def read(tmp_path):
    def read(body, front=FRONT, table=TABLE):
        (tmp_path / "t.csv").write_text(table, encoding="utf-8")
        return lesson.parse(front + body, tmp_path / "s.md", Table())

    return read


def texts(script):
    return [sentence.text for sentence in script.sentences]


def spoken(script):
    return " ".join(word.spoken for sentence in script.sentences for word in sentence.words)


@pytest.mark.parametrize(
    ("front", "line", "message"),
    [
        ("---\ntitle: A\n", 1, "no closing"),
        ("---\ntitle: A\ntitel: B\n---\n", 3, "did you mean 'title'"),
        ("---\ntitle: A\ntitle: B\n---\n", 3, "set twice"),
        ("---\ntitle: A: B\n---\n", 2, "broken YAML"),
        ("---\n\nerror: sideways\n---\n", 3, "predicted - actual"),
        ("---\ndata:\n  file: none.csv\n---\n", 3, "there is no table"),
        ("---\ndata:\n  file: t.csv\nkey_points:\n  - Is {{ msee }}\n---\n", 5, "'mse'"),
        ("---\nobjectives: &a [x]\nkey_points: *a\n---\n", 3, "aliases"),
    ],
)
def test_bad_front_matter(read, front, line, message):
    with pytest.raises(Problem, match=message) as caught:
        read("Hello.", front)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("Hi.\n\n## [A](scene:erors)\nHi.", 8, "did you mean 'errors'"),
        ("## [A](scene:mean)\nHi.\nNow [go](#devide).", 8, "did you mean 'divide'"),
        ("{% for r in rows %}\nHi.\n{% endfor %}\n[Go](#gap).", 9, "unknown beat"),
        ("## [A](scene:mean)\n[a](#part)\n[b](#divide)", 8, "must come before"),
        ("## [A](scene:trend)\nHi.", 6, "two prediction columns"),
        ("Hi.\n\n## [A](scene:mean)\n", 8, "nothing to say"),
        ("Hi.\n{{ msse }}", 7, "did you mean 'mse'"),
        ("Hi.\n{% if false %}\n{{ msse }}\n{% endif %}", 8, "unknown placeholder"),
        ("Hi.\n\n{{ first.eror }}", 8, "did you mean 'error'"),
        ("Hi.\n{{ rows[7].error }}", 7, "no entry"),
        ("Hi.\n{{ rows }}", 7, "cannot be said"),
        ("Hi.\n{{ 9 ** 99999999 }}", 7, "no arithmetic"),
        ("Hi.\n{{ 'a' * 99999999 }}", 7, "no arithmetic"),
        ("Hi.\n{{ mse.__class__ }}", 7, "unknown placeholder"),
        ("Hi.\n{% include 't.csv' %}", 7, "may use placeholders"),
        ("Hi.\n{{ 1e999 }}", 7, "too large"),
        ("Hi.\n{{ pause(600) }}", 7, "a pause lasts"),
        ("Hi.\n{{ say('a') }}", 7, "say"),
        ("Hi.\n{{ item | words }}", 7, "spells a figure"),
        ("Hi.\n" + "x" * 400, 7, "a word has more than"),
    ],
)
def test_a_mistake_names_its_line(read, body, line, message):
    with pytest.raises(Problem, match=message) as caught:
        read(body)
    assert (caught.value.file.name, caught.value.line) == ("s.md", line)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("{% for r in rows %}" * 15 + "{% endfor %}" * 15, "loops run more than"),
        ("{% for r in rows %}" * 6 + "word " * 500 + "{% endfor %}" * 6, "expands past"),
        ("{{ " + "(" * 3000 + "n" + ")" * 3000 + " }}", "nested too deeply"),
        ("word " * 10_001, "10,000 words"),
        ("1/2 " * 1501, "3,000 numbers"),
        ("", "from 1 to"),
    ],
    ids=["loops", "expansion", "nesting", "long", "numbers", "empty"],
)
def test_limits(read, body, message):
    with pytest.raises(Problem, match=message):
        read(body)


@pytest.mark.parametrize("table", ["", "actual,predicted\n"])
def test_an_empty_table_is_named(read, table):
    with pytest.raises(Problem, match=r"t\.csv"):
        read("Hello.", table=table)


@pytest.mark.parametrize(
    ("body", "sentences"),
    [
        ("Yes. No. Why?", ["Yes.", "No.", "Why?"]),
        ("MAE is 16.67. RMSE is 17.32.", ["MAE is 16.67.", "RMSE is 17.32."]),
        ("Ask Dr. Lee, e.g. Today.", ["Ask Dr. Lee, e.g. Today."]),
        ("She said “Go.” We\nwent.", ["She said “Go.”", "We went."]),
        ("No stop\n\nNext", ["No stop", "Next"]),
        ("Hi. {{ n }} rows.", ["Hi.", "Three rows."]),
    ],
)
def test_sentences(read, body, sentences):
    assert texts(read(body)) == sentences


def test_markup_is_not_read_aloud(read):
    body = "A **bold** and _soft_ `word`<!-- note -->, [linked](a.html).\n\n- One 5 [sic]."
    assert spoken(read(body)) == "A bold and soft word, linked. One five."


def test_text_from_a_table_stays_text(read):
    name = "*a* [b](#c) {{ mse }} <!--"
    script = read("See {{ first.name }} here.", table=f"name,actual,predicted\n{name},1,2\n")
    assert texts(script) == [f"See {name} here."]
    assert not any(word.links or word.figure for word in script.sentences[0].words)


def test_pause_and_say(read):
    script = read('Think. {{ pause(2) }} The {{ say("R²", "R squared") }} score.')
    assert [(each.text, each.pause) for each in script.sentences] == [
        ("Think.", 2),
        ("The R² score.", 0),
    ]
    assert spoken(script) == "Think. The R squared score."


def test_a_figure_in_words_keeps_its_beat(read):
    [sentence] = read("It is {{ mse | words }}.").sentences
    assert sentence.text == "It is three hundred."
    assert [word.figure and word.figure.origin for word in sentence.words] == [
        None,
        None,
        "mse",
        None,
    ]


@pytest.mark.parametrize("math", ["$x^2$", "$y - 2$", "$$ e_i $$", r"\frac", "e^2", "(y-p)^{2}"])
def test_math_markup_gets_a_warning(read, math):
    (warning,) = math_warnings(read(f"It costs $5 million and\nwe take {math} here."))
    assert f"s.md:7: '{math}' is math markup" in warning


def test_money_is_not_math(read):
    prices = "From $5 to $10, $5-$10. Or 5$ or 6$. It is $3, in $ and $², or $3 ($) and US$4."
    assert not list(math_warnings(read(prices + ' {{ say("x^2", "x squared") }}.')))


@pytest.mark.parametrize("command", [["check"], ["captions", "--voice", "none"]])
def test_the_commands_warn_of_math_in_a_plain_script_too(project, command):
    (project.folder / "plain.txt").write_text("We take $x^2$ for each error.")
    assert project.run(*command, "plain.txt", "--data", project.table) == 0
    assert "warning: plain.txt:1: '$x^2$'" in project.said


@pytest.mark.filterwarnings("error")
def test_a_line_fitted_to_zeros_overflows_nothing(tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n1,0\n2,0\n")
    assert reading.check("best-fit", Table(tmp_path / "t.csv")).ok
