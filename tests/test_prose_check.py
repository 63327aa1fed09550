"""Checking typed numbers against a table, and correcting them."""

import codecs
import json
import random

import onnx
import pytest
from prose_accuracy import Score, checked, measure
from prose_samples import SCRIPTS, samples

from lossanim import reading
from lossanim.data.source import Table
from lossanim.problems import Problem
from lossanim.prose.rules import BESIDE_A_FACT, OF_A_NUMBER
from lossanim.prose.weighing import NETWORK
from lossanim.script.lesson import COURSE

HOUSES = Table(SCRIPTS / "houses.csv")
PUBLISHED = (SCRIPTS / "published.txt").read_text(encoding="utf-8")
CORRECT = PUBLISHED.replace("point eight", "point seven").replace("sixty", "forty")


def accused(text):
    found = checked(text, HOUSES.file)
    return [(each.said, each.right) for each in found if each.status == "contradicted"]


def written(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_the_published_mistakes_are_found_with_their_lines(tmp_path):
    report = reading.check(written(tmp_path, "s.txt", PUBLISHED), HOUSES)
    assert [(each.line, each.said, each.value) for each in report.contradictions] == [
        (13, "two point eight billion", 2.7e9),
        (15, "five hundred sixty million", 540e6),
        (19, "five hundred sixty million", 540e6),
    ]
    assert json.loads(json.dumps(report.as_json()))["ok"] is False
    assert report.lines()[-1].endswith("3 contradicted")


@pytest.mark.parametrize("name", ["s.txt", "s.md"])
def test_a_contradiction_is_not_published(tmp_path, name):
    with pytest.raises(Problem, match="two point seven billion") as caught:
        reading.load(written(tmp_path, name, PUBLISHED), HOUSES)
    assert (caught.value.file.name, caught.value.line) == (name, 13)


@pytest.mark.parametrize(
    ("text", "said", "right"),
    [
        ("The MSE is 2.7 billion.", "2.7 billion", "540 million"),
        ("The MSE is 540 billion.", "540 billion", "540 million"),
        ("The RMSE is 23,237.80.", "23,237.80", "23,237.90"),
        ("If we add the squares, we get 2.8 billion.", "2.8 billion", "2.7 billion"),
        ("The third house is off by 20,000.", "20,000", "10,000"),
        ("It predicts $300k and sells for $280k, an error of $30k.", "$30k", "$20k"),
        ("We have six houses.", "six", "five"),
        ("The errors add up to zero.", "zero", "ten thousand"),
        ("The errors are 20k, 30k, 30k, -30k and -20k.", "30k", "10k"),
        ("Suppose a miss of 7. Then 7 squared is 47.", "47", "49"),
        ("Suppose we had 12 / 4 = 4.", "4", "3"),
        ("Our fee is 17 plus 26, which is 53.", "53", "43"),
        ("Note that 7 * 7 = 48.", "48", "49"),
        ("Note that 17 minus 48 is +31.", "+31", "-31"),
        ("Note that 0.1 squared is 0.02.", "0.02", "0.01"),
        ("The prediction for the second house is 390,000.", "390,000", "350,000"),
        ("The squared error of the third house is 900 million.", "900 million", "100 million"),
        ("The third prediction is too low by 10,000.", "10,000", "10,000"),
        (
            "The MSE is 530 million. See page 530, or all 530 million users.",
            "530 million",
            "540 million",
        ),
        ("The absolute errors sum to 120,000.", "120,000", "110,000"),
        (
            "In the table's next column, the loss falls to 310 million.",
            "310 million",
            "300 million",
        ),
        ("Error is predicted minus actual. The first error is -20k.", "-20k", "+20k"),
    ],
)
def test_wrong_claims(text, said, right):
    assert accused(text) == [(said, right)]


@pytest.mark.parametrize(
    "text",
    [
        "In lesson 4, from 2019, the 2nd idea is one simple score.",
        "Suppose the last prediction becomes 250,000. The MSE is then 1.18 billion.",
        "The RMSE is about 23,000, the MSE over half a billion, and the sum three billion.",
        "The errors are -20k, -30k, -10k, 30k and 20k.",
        "The errors, smallest first, are -30k, -20k, 10k, 20k and 30k.",
        "The difference between the prediction and the actual price is 20,000 dollars.",
        "Take the square root of 540 million and you get about 23,238.",
        "The MSE and the MAE are 540 million and 22,000.",
        "400 million plus 900 million is 1.3 billion.",
        "An error of 10 becomes 100, but an error of 100 becomes 10,000.",
        "The first house has 2,000 square feet and 3 bathrooms.",
        "The three positive errors add up to 60,000 and the two negative ones to 50,000.",
        "The MSE is 540 million, not 560 million. The errors do not add up to zero.",
        "The MSE is 2.7 billion / 5 = 540 million.",
        "A third of it: 10 divided by 3 is 3.33, and 3.33 times 3 is 10.",
        "The square root of the MSE is 23,238.",
        "The MAE is 22,000. Twice the MAE is 44,000.",
        "The MSE is 540 million. The RMSE is 1,238 higher than the MAE.",
        "We have tried some models. Now score all three.",
        "The lowest possible RMSE is 0.",
        "The MAE is 110,000 over 5.",
        "Note that 3 squared plus 4 squared is 25, and 2 * 3 + 4 = 10.",
        "Note that 64 / 102 = 63%. Read pages 10 - 12: 3 questions are due.",
        "The second to last house is off by 30,000.",
        "The average house price is 312,000 dollars.",
        "In thousands, the errors are 20, 30, 10, -30 and -20. The MSE is 540.",
        "The fourth house sold for 30,000 above the prediction.",
        "With training, the loss falls to 320 million, and then to 90 million.",
        "The MAE is 22,000. The average commission is 21,000.",
        "The MSE is 540 million. On the test set, the MSE is 610 million.",
        "Without the fourth house, the MAE is $20,000. With it, the MAE is $22,000.",
        "For the first two houses, the MAE is $25,000. For all five, the MAE is $22,000.",
        "Take errors of 1, 2 and 3. The squares add up to 14. The MAE is 2.",
        "The first house sold for $280,000. We predicted $300,000. The error is $20,000.\n\n" * 3,
        "One lesson says that the MSE is 560 million [sic]. It is not.",
    ],
)
def test_no_false_alarm(text):
    assert accused(text) == []


def test_a_number_of_thirty_digits():
    assert accused("The MSE is 999999999999999999 trillion.")[0][1] == "540 million"


def test_a_table_of_percentages(tmp_path):
    table = written(tmp_path, "t.csv", "actual,predicted\n40%,43%\n60%,54%\n")
    [finding] = checked("The MAE is 5.5%.", table)
    assert (finding.status, finding.value) == ("contradicted", 4.5)


def test_a_row_far_down_a_long_table(tmp_path):
    rows = "".join(f"1000,{1000 + row % 97}\n" for row in range(1, 901))
    table = written(tmp_path, "t.csv", f"actual,predicted\n{rows}")
    finding = checked("Row 250 is off by 44.", table)[-1]
    assert (finding.status, finding.value) == ("contradicted", 250 % 97)


def test_planted_errors_in_scripts_that_the_network_did_not_learn_from():
    scripts = [each for each in samples(SCRIPTS / "trial") if not each.is_short]
    score = sum((measure(each, every=7) for each in scripts), Score())
    assert len(score.accused) < 0.01 * score.right
    assert score.caught.total() > 0.94 * score.planted.total() > 500


@pytest.mark.parametrize("wrong", range(4))
def test_a_long_script_is_checked_all_through(wrong):
    tellings = [CORRECT.partition("\n")[2]] * 4
    tellings[wrong] = tellings[wrong].replace("two point seven", "two point eight")
    assert accused("".join(tellings)) == [("two point eight billion", "two point seven billion")]


def test_the_network_was_trained_on_these_rules():
    notes = {each.key: each.value for each in onnx.load(NETWORK).metadata_props}
    assert notes["rules"].split("\n") == [*OF_A_NUMBER, *BESIDE_A_FACT]


@pytest.mark.parametrize("lesson", COURSE)
@pytest.mark.parametrize("table", [None, "houses", "three", "deliveries", "weather", "rents"])
def test_bundled_lessons_draw_no_alarm(lesson, table, tmp_path):
    file = table and SCRIPTS / f"{table}.csv"
    if table and lesson == "best-fit":
        file = written(tmp_path, "t.csv", "x,y\n" + file.read_text().partition("\n")[2])
        rows = [",".join(row.split(",")[-2:]) for row in file.read_text().split("\n")]
        file.write_text("\n".join(rows))
    assert reading.check(lesson, Table(file)).contradictions == []


@pytest.mark.parametrize("lesson", COURSE)
def test_small_whole_numbers_in_a_table_draw_no_alarm(lesson, tmp_path):
    """A lesson's "one", "two" and "all three" are then close to its facts."""
    chance = random.Random(lesson)
    for _ in range(10):
        values = range(chance.randint(4, 6), 0, -1)
        rows = [f"{x},{x + chance.choice([-3, -2, -1, 1, 2, 4])}" for x in values]
        heading = "x,y" if lesson == "best-fit" else "actual,predicted"
        table = written(tmp_path, "t.csv", "\n".join([heading, *rows]))
        assert reading.check(lesson, Table(table)).contradictions == []


@pytest.mark.parametrize(
    ("encoding", "mark", "end"),
    [
        ("utf-8", b"", "\n"),
        ("utf-8", codecs.BOM_UTF8, "\r\n"),
        ("utf-16-le", codecs.BOM_UTF16_LE, "\r\n"),
        ("windows-1252", b"", "\r"),
    ],
)
def test_a_fix_alters_no_other_byte(tmp_path, encoding, mark, end):
    def saved(text):
        text = text.replace("'", "’").replace("five hundred ", "five hundred  \n")
        return mark + text.replace("\n", end).encode(encoding)

    path = tmp_path / "s.txt"
    path.write_bytes(saved(PUBLISHED))
    report = reading.check(path, HOUSES, fix=True)
    assert path.read_bytes() == saved(CORRECT)
    assert report.ok
    assert "+Next, add the squares together. They sum to two point seven billion." in report.diff
    assert [each.name for each in tmp_path.iterdir()] == ["s.txt"]
    assert reading.check(path, HOUSES, fix=True).diff == ""


def test_a_fix_keeps_a_no_break_space(tmp_path):
    path = written(tmp_path, "s.txt", "The MSE is 560\xa0million.")
    assert reading.check(path, HOUSES, fix=True).ok
    assert path.read_text(encoding="utf-8") == "The MSE is 540\xa0million."


def test_a_fix_turns_a_wrong_direction(tmp_path):
    path = written(tmp_path, "s.txt", "The fourth house is $30k too high.")
    assert reading.check(path, HOUSES, fix=True).ok
    assert path.read_text() == "The fourth house is $30k too low."


@pytest.mark.parametrize(
    "text",
    [
        "Twenty thousand squared is nine hundred million.",
        "One error is 25,000.",
        "The RMSE is 23,238. Keep that 23,538 in mind.",
        "The MAE is 22,000. So the MAE is 21,000.",
        "The MAE is 22,000.\n\nNow double every error. The MAE is 44,000. The MSE is 2.16 billion.",
    ],
)
def test_a_fix_leaves_a_doubtful_number_to_the_author(tmp_path, text):
    path = written(tmp_path, "s.txt", text)
    [finding] = reading.check(path, HOUSES, fix=True).contradictions
    assert "--fix leaves it to you" in finding.message
    assert path.read_text() == text


def test_front_matter_is_checked_and_fixed(tmp_path):
    text = (
        "---\nkey_points:\n  - The MSE is 560 million.\nquiz:\n  - question: And the RSS?\n"
        "    answer: >-\n      With {{ n }} rows,\n      the RSS is 2.8 billion.\n---\n"
        "{% if n == 5 %}The MSE is {{ mse }}.{% endif %} The MAE is 21,000 [sic].\n"
    )
    path = written(tmp_path, "s.md", text)
    assert [each.line for each in reading.check(path, HOUSES).contradictions] == [3, 8]
    assert reading.check(path, HOUSES, fix=True).ok
    assert path.read_text() == text.replace("560", "540").replace("2.8", "2.7")


def test_a_number_in_a_loop_is_reported_and_left(tmp_path):
    text = "{% for row in rows %}\nThe {{ row.ordinal }} error is 25,000.\n{% endfor %}\n"
    path = written(tmp_path, "s.md", text)
    assert not reading.check(path, HOUSES, fix=True).ok
    assert path.read_text() == text
