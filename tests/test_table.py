"""Tables as people save them give the clean table's numbers, or a message that says why not."""

import csv
import io
import math
import random
import subprocess
import sys
from contextlib import suppress
from decimal import Decimal
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
import xlsxwriter
from babel.numbers import format_currency, format_decimal

from lossanim.data import sheets, workbook
from lossanim.data.dataset import Columns
from lossanim.data.table import read_table
from lossanim.problems import Problem

CLEAN = "name,actual,predicted\nCafé,1200.5,1100\nElm,-30,45.25\nOak,7,0\n"
ROWS = [["name", "actual", "predicted"], ["Café", 1200.5, 1100], ["Elm", -30, 45.25], ["Oak", 7, 0]]


@pytest.fixture
def read(tmp_path):
    def read(content, decimal=None, drop_missing=False, **named):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, Columns(**named), decimal=decimal, drop_missing=drop_missing)

    return read


def xlsx(*tables, corner=(0, 0)):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for table in tables:
            sheet = book.add_worksheet()
            for at, row in enumerate(table):
                sheet.write_row(corner[0] + at, corner[1], row)
    return file.getvalue()


def under(headings):
    width = headings.count(",") + 1
    return f"{headings}\n" + "".join(",".join([cell] * width) + "\n" for cell in "38")


SAVED = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "double spaced": CLEAN.replace("\n", "\r\r\n"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";").replace(".", ","),
    "padded": CLEAN.replace(",", " , "),
    "title": "Forecast errors,,\nActual, as of May\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\nElm", "\n,,\n  \n# checked\nElm") + ",,\n",
    "trailing separator": CLEAN.replace("\n", ",\n").replace(",\n", "\n", 1),
    "decomposed": CLEAN.replace("é", "e\u0301"),
    "colours": CLEAN.replace("Elm", "\x1b[32mElm\x1b[0m"),
    "reordered": ",predicted,error,name,actual\n0,1100,1,Café,1200.5\n"
    "1,45.25,,Elm,-30\n2,0,?,Oak,7",
    "accounting": 'name,actual,predicted\nCafé,"$1,200.50 ","$1,100"\nElm,($30),$45.25\nOak,7,$0',
    "workbook": xlsx(ROWS),
    "workbook with notes": xlsx([["Notes"]], [["Forecast"], [], *ROWS], corner=(2, 1)),
    "workbook with text": xlsx(
        [ROWS[0], ["Café", "1.200,5", 1100], ["Elm", -30, "45,25"], ROWS[3]]
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_form_gives_the_same_table(read, form):
    table = read(SAVED[form])
    assert table.actual.tolist() == [1200.5, -30, 7]
    assert table.predicted["predicted"].tolist() == [1100, 45.25, 0]
    assert table.labels == ["Café", "Elm", "Oak"]
    assert not table.errors


@pytest.mark.parametrize(
    ("headings", "named", "taken"),
    [
        ("y_pred,y_true", {}, "actual=y_true predicted=y_pred"),
        ("Id,PredictedPrice,ActualPrice", {}, "actual=ActualPrice predicted=PredictedPrice"),
        ("actual,target,forecast,Difference", {}, "actual=actual predicted=forecast"),
        ("actual,pred later,pred", {}, "actual=actual predicted=pred later+pred"),
        ("y,yhat_lower,yhat,forecast year,prediction error", {}, "actual=y predicted=yhat"),
        ("actual (min),forecast (min)", {}, "actual=actual (min) predicted=forecast (min)"),
        ("obs,pred min,pred,pred max", {}, "actual=obs predicted=pred"),
        ("error B,abs error,error²,error %,error A", {}, "errors=error B+error A"),
        ("Y,X", {}, "x=X y=Y"),
        ("x,y,predicted", {}, "actual=y predicted=predicted"),
        ("x,y,predicted", {"x": "x"}, "x=x y=y"),
        ("Floor Area,b", {"x": "floor_area", "actual": "b"}, "x=Floor Area actual=b"),
        ("actual,predicted,miss", {"errors": ("miss",)}, "errors=miss"),
        ("id,error", {"label": "id"}, "errors=error label=id"),
        ("A true,B true,A pred,B pred", {"actual": "B true"}, "actual=B true predicted=B pred"),
    ],
)
def test_columns_are_found_by_name(read, headings, named, taken):
    found = read(under(headings), **named).taken
    assert " ".join(f"{role}={'+'.join(names)}" for role, names in found.items()) == taken


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "is empty"),
        ("actual,predicted\n", {}, "no rows"),
        (under("a,b"), {}, "--actual and --predicted.*The columns are 'a', 'b'"),
        ("Forecast errors\n" + under("a,b"), {}, "The columns are 'a', 'b'"),
        (under("actual,forecast lower"), {}, "name them with --predicted"),
        (under("abs error,prediction error"), {}, "cannot tell"),
        (under("actual,observed,pred"), {}, "'actual' or 'observed'; choose with --actual"),
        (under("actual,pred,pred"), {}, "several columns are called 'pred'"),
        (under("price,pred"), {"actual": "prise"}, "did you mean 'price'"),
        (under("a,b"), {"x": "a", "y": "a"}, "named twice"),
        (under("a,b"), {"x": "a", "errors": ("b",)}, "cannot be used together"),
        ("Actual,Predicted\nsetosa,setosa", {}, "row 2, column 'Actual': 'setosa' is not a num"),
        ('name,error\n"a\nb",1\n\nc,N/A', {}, ":5: row 4, column 'error'.*--drop-missing"),
        ("n,error\n1\n2,5", {}, "row 2, column 'error'.*missing"),
        ('error\n1\n""\n2', {}, "row 3.*missing"),
        ("x,y\n1,\n,2", {"drop_missing": True}, "no row is complete"),
        ("error\n1\n-inf", {"drop_missing": True}, "row 3.*not a finite number"),
        ("error\n1\n$ -", {}, "zero or a missing value"),
        ("error\n1e101", {}, "1e-100 to 1e\\+100"),
        ("error\n1e-101", {}, "out of range"),
        ('x,y\n1,"1,234"', {}, "row 2, column 'y': '1,234' is ambiguous.*--decimal"),
        ("x;y\n1;1.234", {}, "ambiguous"),
        ("x,y\n1,300.000 €", {}, "ambiguous"),
        ("x;y\n1.5;2,5", {}, "needs a decimal comma, but row 2, column 'x'"),
        ("error\n0,125", {"decimal": "."}, "needs a decimal comma"),
        ("actual,pred\n$1,€2", {}, "is not in \\$"),
        ("actual,pred\n50%,0.5", {}, "is not in %"),
        ("actual,pred\n1,200,900", {}, "row 2 has 3 cells under 2 headings"),
        ("actual,pred,note\n1,200,900,\n800,900,", {}, "row 2 has 4 cells"),
        ('error,name\n1,a\n2,"b\n3,c\n', {}, ":3: a quotation mark"),
        (CLEAN + "Grand Total:,1,1", {}, "row 5.*totals row"),
        (CLEAN + "Average,392.5,381.75", {}, "row 5.*totals row"),
        (CLEAN + ",392.5,381.75", {}, "row 5.*totals row"),
        (CLEAN + "Together,1177.5,1145.25", {}, "row 5.*totals row"),
        ("error\n1\n2\n\n3", {}, "row 5.*totals row"),
        ("error\n10.25\n2.5\n12.75", {}, "row 4.*totals row"),
        (b"\xd0\xcf\x11\xe0\0\0", {}, "save it as CSV or xlsx"),
        (xlsx(ROWS)[:900], {}, "damaged"),
        (xlsx(ROWS, ROWS), {}, "'Sheet1' and 'Sheet2'"),
        (xlsx([["error"], [1.5], ["1,234"]]), {}, "row 3.*ambiguous"),
        (xlsx([["error"], [True]]), {}, "not a number"),
        (xlsx([["far"]], corner=(1_000_000, 16_000)), {}, "10,000,000 cells"),
        ("error" + "," * 1_000 + "\n1", {}, "1,000 columns"),
        ("error\n" + "," * 2_100_000, {}, "line longer"),
        ("error\n" + "1\n" * 2_100_000, {}, "2,000,000 rows"),
    ],
    ids=lambda value: ascii(value)[:30] if isinstance(value, str) else "",
)
def test_problems_name_their_cause(read, content, options, message):
    with pytest.raises(Problem, match=message):
        read(content, **options)


@pytest.mark.parametrize("cell", ["1_0", "0x1F", "10²", "1,23,4", "--1", "(1", "5k", "1.2.2024"])
def test_near_numbers_are_refused(read, cell):
    with pytest.raises(Problem, match="not a number"):
        read(f"x;y\n1;{cell}")


@pytest.mark.parametrize(
    ("content", "decimal", "values", "unit"),
    [
        ("error\n1,234", ".", [1234], None),
        ("error\nCHF 1'234.50\n5-", None, [1234.5, -5], "CHF"),
        ("error\n1,234", ",", [1.234], None),
        ("error\n1,234\n0,125", None, [1.234, 0.125], None),
        ("error\n1.234\n.5\n−2E-3", None, [1.234, 0.5, -0.002], None),
        ('error\n"$65,548 "\n-$2\n$-3', None, [65548, -2, -3], "$"),
        ("error\n42.10%\n-3%\n0", None, [42.1, -3, 0], "%"),
        ("error\n1\n  \n2\n3", None, [1, 2, 3], None),
        ("name,error\nAverage,1\nTotal Recall,2\nAverage,4", None, [1, 2, 4], None),
        (xlsx([["error"], [1.5], ["1,234"]]), ",", [1.5, 1.234], None),
    ],
    ids=range(10),
)
def test_values_and_units(read, content, decimal, values, unit):
    table = read(content, decimal)
    assert (table.errors["error"].tolist(), table.unit) == (values, unit)


def test_dropping_keeps_rows_aligned(read):
    rows = [f"r{n},{n if n % 7 else 'NA'},{-n if n % 11 else ''}" for n in range(2000)]
    table = read("\n".join(["item,x,y", *rows]), drop_missing=True)
    kept = [n for n in range(2000) if n % 7 and n % 11]
    assert table.x.tolist() == (-table.actual).tolist() == kept
    assert (table.labels, table.dropped) == ([f"r{n}" for n in kept], 2000 - len(kept))


def test_a_late_problem_has_the_right_row(read):
    with pytest.raises(Problem, match="row 1502, column 'y': 'soon'"):
        read("x,y\n" + "1,2\n" * 1500 + "1,soon\n")


def test_size_limits(read, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED", 1000)
    with pytest.raises(Problem, match="unpacks to more"):
        read(xlsx(ROWS))
    monkeypatch.setattr(sheets, "MAX_BYTES", 10)
    with pytest.raises(Problem, match="larger than"):
        read(CLEAN)


def rezipped(data, name, change):
    file, source = io.BytesIO(), ZipFile(io.BytesIO(data))
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for part in source.namelist():
            archive.writestr(part, change(source.read(part)) if part == name else source.read(part))
    return file.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
@pytest.mark.parametrize("repeated", ["string", "string, oddly written", "sheet"])
def test_a_small_workbook_cannot_fill_memory(tmp_path, repeated):
    rows = [["name", "error"], *[["long", 1]] * (50 if repeated == "sheet" else 5000)]
    data = rezipped(xlsx(rows), "xl/sharedStrings.xml", lambda x: x.replace(b"long", b"x" * 10**6))
    if repeated == "sheet":
        more = b"".join(b'<sheet name="s%d" sheetId="1" r:id="rId1"/>' % n for n in range(100))
        data = rezipped(
            data, "xl/workbook.xml", lambda x: x.replace(b"<sheets>", b"<sheets>" + more)
        )
    elif repeated != "string":
        data = rezipped(data, "xl/worksheets/sheet1.xml", lambda x: x.replace(b"<v>", b"<v >"))
    (tmp_path / "t.xlsx").write_bytes(data)
    capped = 'ulimit -v 1500000; OPENBLAS_NUM_THREADS=1 "$0" -m lossanim metrics t.xlsx'
    run = subprocess.run(["sh", "-c", capped, sys.executable], cwd=tmp_path, capture_output=True)
    assert run.returncode == 1 and b"200,000,000 bytes of text" in run.stderr


def test_one_long_note_is_counted_once(read):
    rows = [["name", "error"], ["x" * 30_000, 5], *[["short", 1]] * 10_000]
    assert len(read(xlsx(rows)).labels) == 10_001


@pytest.mark.parametrize(
    ("table", "doubtful"),
    [
        ("error\n10\n-20\n25\n15", True),
        ("actual,predicted\n1,2\n3,5\n4,7", True),
        ("actual,predicted\n1,2\n3,5\n4,8", False),
        ("error\n10\n-10\n0", False),
        ("error\n10\n10", False),
    ],
)
def test_a_total_that_could_be_chance_gets_a_warning(project, table, doubtful):
    project.table.write_text(table)
    assert project.run("metrics", project.table) == 0
    assert ("if it is a total, delete it" in project.said) == doubtful


def test_arrays_and_frames():
    class Frame:
        columns = ("name", "y_true", "y_pred")

        def __getitem__(self, name):
            cells = ["a", "b", "c"], np.ma.array([1, 2, 3], mask=[0, 1, 0]), ["$4", 5, Decimal(6)]
            return cells[self.columns.index(name)]

    table = read_table(Frame(), drop_missing=True)
    assert (table.actual.tolist(), table.predicted["y_pred"].tolist()) == ([1, 3], [4, 6])
    assert (table.labels, table.unit, table.dropped) == (["a", "c"], "$", 1)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({"x": [1, 2], "y": [1]}, "differ in length"),
        ({"error": [[1, 2], [3, 4]]}, "one value for each row"),
        ({"error": 3}, "one value for each row"),
        ({"error": []}, "no rows"),
        ({"error": [1, None]}, "row 2.*missing"),
        ({"error": [1, 10**400]}, "row 2.*out of range"),
        ({"error": np.array([1, np.inf])}, "row 2"),
        ({"error": np.array([1j])}, "not a number"),
        ([1, 2], "not list"),
        (type("Query", (), {"columns": ["error"]})(), "not Query"),
        (type("LazyFrame", (), {"columns": ["error"], "collect": None})(), r"its \.collect\(\)"),
    ],
)
def test_bad_arrays(source, message):
    with pytest.raises(Problem, match=message):
        read_table(source)


@pytest.mark.parametrize("locale", ["en_US", "de_DE", "fr_FR", "en_IN", "sv_SE", "pt_BR"])
def test_numbers_written_for_a_locale_read_back(read, locale):
    chance = random.Random(locale)
    numbers = [Decimal(chance.randint(-(10**n), 10**n)) / 100 for n in [*range(1, 13)] * 20]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=chance.choice(",;\t"))
    writer.writerow(["actual", "predicted"])
    writer.writerows(
        [format_decimal(n, locale=locale), format_currency(n, "EUR", locale=locale)]
        for n in numbers
    )
    table = read(text.getvalue())
    assert table.actual.tolist() == table.predicted["predicted"].tolist() == [*map(float, numbers)]


def test_floats_read_back_exactly(read):
    chance = random.Random(1)
    numbers = [chance.gauss(0, 1) * 10 ** chance.randint(-90, 90) for _ in range(2000)]
    assert read("\n".join(["error", *map(repr, numbers)])).errors["error"].tolist() == numbers


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        piece = chance.choice([*'",;\t\r\n.-e09$%( é٣<>', "", "1e999", "error", "Total"]).encode()
        data[at : at + chance.randrange(4)] = chance.choice([piece, piece, chance.randbytes(1)])
    return bytes(data)


def test_damaged_text_gives_a_table_or_a_problem(read):
    chance = random.Random(2)
    samples = [text.encode() for text in SAVED.values() if isinstance(text, str)]
    for _ in range(600):
        with suppress(Problem):
            table = read(
                damaged(chance.choice(samples), chance), drop_missing=chance.random() < 0.5
            )
            columns = [*table.predicted.values(), *table.errors.values()]
            assert all(len(column) and all(map(math.isfinite, column)) for column in columns)


def test_damaged_workbooks_give_a_table_or_a_problem(read):
    chance, source = random.Random(3), ZipFile(io.BytesIO(xlsx(ROWS)))
    for _ in range(100):
        file = io.BytesIO()
        victim = chance.choice(["xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"])
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            for name in source.namelist():
                part = source.read(name)
                archive.writestr(name, damaged(part, chance) if name == victim else part)
        for data in (file.getvalue(), damaged(SAVED["workbook"], chance)):
            with suppress(Problem):
                read(data)


def test_importing_loads_no_heavy_library():
    code = "import sys, lossanim.data.table; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"babel", "bs4", "python_calamine", "manim", "scipy"} & set(loaded)
