import csv
import io
import json
import sys
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal

import duckdb
import openpyxl
import pandas
import pyarrow.parquet
import pytest

import md2rdf
from md2rdf.tables import excel, parquet
from md2rdf.tables.columns import Column, Kind
from md2rdf.tables.formats import TABLE_FORMATS

NOON = datetime(2024, 3, 1, 13, tzinfo=timezone(timedelta(hours=1)))
CLOCK = NOON.replace(tzinfo=None)
ROW = ["007", Decimal("19.90"), -3, True, date(2024, 3, 1), NOON, timedelta(minutes=90), ["a", "b"], None]
COLUMNS = [Column(name, is_list=name == "h") for name in "abcdefghi"]
FORMULAS = ["=1+1", "+a", "-a", "@a", "{=A1}", "<r><t>a</t></r>", "<r></c></r>", "https://example.org/", "1e5"]


def written(format, columns, rows):
    file = io.BytesIO()
    notes = TABLE_FORMATS[format].write(file, columns, iter(rows))
    return io.BytesIO(file.getvalue()), notes


def sheet_rows(file, number=0):
    return [list(row) for row in openpyxl.load_workbook(file).worksheets[number].values]


@pytest.mark.parametrize(("format", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_separated_text(format, delimiter):
    file, _ = written(format, COLUMNS, [ROW, ["=1", "a\n@b", "\x1b[2J", *[None] * 6]])
    _, first, second = csv.reader(io.TextIOWrapper(file, newline=""), delimiter=delimiter)
    assert first == ["007", "19.90", "-3", "true", "2024-03-01", "2024-03-01T13:00:00+01:00", "PT1H30M", "a\nb", ""]
    assert second[:3] == ["'=1", "a\n'@b", "\\x1b[2J"]


def test_json_lines():
    cells = list(json.load(written("jsonl", COLUMNS, [ROW])[0]).values())
    assert cells == ["007", 19.9, -3, True, "2024-03-01", "2024-03-01T13:00:00+01:00", "PT1H30M", ["a", "b"], None]


def test_excel_keeps_types():
    _, row = sheet_rows(written("xlsx", COLUMNS, [ROW])[0])
    assert row == ["007", 19.9, -3, True, datetime(2024, 3, 1), CLOCK, "+01:00", ROW[6], "a\nb", None]


@pytest.mark.parametrize("format", ["xlsx", "parquet"])
def test_a_time_keeps_its_clock_and_its_offset_goes_beside_it(format):
    evening = datetime(2025, 6, 1, 20)
    values = [
        evening.replace(tzinfo=timezone(-timedelta(hours=7))),
        evening,
        evening.replace(tzinfo=UTC),
        evening.date(),
    ]
    file, notes = written(format, [Column("start"), Column("end")], [[value, evening] for value in values])
    frame = pandas.read_excel(file) if format == "xlsx" else pandas.read_parquet(file)
    assert (list(frame.columns), notes) == (["start", "start (offset)", "end"], [])
    assert list(frame["start"]) == [evening, evening, evening, datetime(2025, 6, 1)]
    assert list(frame["start (offset)"].fillna("")) == ["-07:00", "", "+00:00", ""]


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_each_member_of_a_list_has_one_line_of_its_cell(format):
    columns = [Column(name, is_list=True) for name in "abc"]
    file, _ = written(format, columns, [[["x\ny", None, ["p", "q"]], [None] * 3, [None, 1, None]]])
    _, row = sheet_rows(file) if format == "xlsx" else csv.reader(io.TextIOWrapper(file, newline=""))
    assert (row[0], row[1] or None, row[2]) == ("x y\n\np | q", None, "\n1\n")


def test_parquet_keeps_gaps_and_lists_inside_lists():
    columns = [Column(name, is_list=True) for name in "abc"]
    file, _ = written("parquet", columns, [[["x", None], [[1, 2], None, 3], [None, NOON]]])
    assert pyarrow.parquet.read_table(file).to_pylist() == [
        {"a": ["x", None], "b": [[1, 2], None, [3]], "c": [None, CLOCK], "c (offset)": [None, "+01:00"]}
    ]


def test_text_past_excels_limit_goes_on_in_the_next_cells():
    text = "😀" * 20_000 + " =x" * 12_000
    file, notes = written("xlsx", [Column("a"), Column("b")], [[text, 1], ["short", 2]])
    headings, long, short = sheet_rows(file)
    assert (headings, short) == (["a", "a (2)", "a (3)", "b"], ["short", None, None, 2])
    assert ("".join(long[:3]), long[3]) == (text, 1)
    assert max(len(part.encode("utf-16-le")) for part in long[:3]) <= 2 * 32_767
    assert notes == ['a has text past Excel\'s limit of 32,767 characters; it goes on in the column "a (2)"']


def test_no_text_in_excel_is_a_formula_a_link_or_markup():
    file, _ = written("xlsx", [Column("=a")], [[text] for text in FORMULAS])
    cells = openpyxl.load_workbook(file).active["A"]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in cells] == [
        (t, "s", None) for t in ["=a", *FORMULAS]
    ]


def test_what_excel_cannot_hold_is_text():
    values = [10**16 + 1, date(1850, 1, 1), -timedelta(hours=1), float("inf")]
    rows = sheet_rows(written("xlsx", [Column("a")], [[value] for value in values])[0])
    assert rows[1:] == [["10000000000000001"], ["1850-01-01"], ["-PT1H"], ["inf"]]


def test_excels_limits_are_told(monkeypatch):
    monkeypatch.setattr(excel, "MOST_ROWS", 3)
    file, notes = written("xlsx", [Column("a")], [[1], [2], [3]])
    assert sheet_rows(file, 1) == [["a"], [3]]
    assert "2 sheets" in notes[0]
    with pytest.raises(md2rdf.OutputError, match="16,384"):
        written("xlsx", [Column(str(n)) for n in range(16_385)], [])


def test_parquet_keeps_types(tmp_path):
    file, notes = written("parquet", COLUMNS, [ROW])
    [row] = pyarrow.parquet.read_table(file).to_pylist()
    assert (list(row.values()), notes) == ([*ROW[:5], CLOCK, "+01:00", *ROW[6:]], [])
    (tmp_path / "t.parquet").write_bytes(file.getvalue())
    found = duckdb.sql(f"SELECT a, b * 2, year(e), h[2] FROM '{tmp_path}/*.parquet'").fetchall()
    assert found == [("007", Decimal("39.80"), 2024, "b")]


@pytest.mark.parametrize(
    ("kind", "values", "expected"),
    [
        (Kind.INTEGER, [1, Decimal("2.5")], [1, Decimal("2.5")]),
        (Kind.TEXT, [1, 2.5], [1.0, 2.5]),
        (Kind.TEXT, [1, "a", True], ["1", "a", "true"]),
        (Kind.DECIMAL, ["a", None], ["a", None]),
        (Kind.DECIMAL, [10**40], [str(10**40)]),
        (Kind.TEXT, [date(2024, 3, 1), CLOCK], [datetime(2024, 3, 1), CLOCK]),
    ],
)
def test_values_decide_a_parquet_columns_type(kind, values, expected):
    file, notes = written("parquet", [Column("a", kind)], [[value] for value in values])
    assert (pyarrow.parquet.read_table(file).to_pydict(), notes) == ({"a": expected}, [])


def test_a_misfit_gets_a_column_of_its_own():
    columns = [Column("price", Kind.DECIMAL), Column("all", Kind.DECIMAL, is_list=True)]
    file, notes = written("parquet", columns, [[Decimal("1.5"), [1, "x"]], ["Call us", []]])
    assert pyarrow.parquet.read_table(file).to_pydict() == {
        "price": [Decimal("1.5"), None],
        "all": [[1, None], []],
        "price (text)": [None, "Call us"],
        "all (text)": [[None, "x"], []],
    }
    assert notes[0] == 'price has 1 value that cannot be read as a number; see the column "price (text)"'


def test_parquet_in_many_row_groups(monkeypatch):
    monkeypatch.setattr(parquet, "_BATCH_SIZE", 500)
    monkeypatch.setattr(parquet, "_ROW_GROUP_SIZE", 200)
    file, _ = written("parquet", [Column("a")], [[number] for number in range(100)])
    assert pyarrow.parquet.ParquetFile(file).num_row_groups > 2
    assert pyarrow.parquet.read_table(file)["a"].to_pylist() == list(range(100))


def test_the_terminal_table_is_inert_and_counts_its_rows():
    text = written("table", [Column("[bold]a")], [["\x1b[2J[red]"]] * 1000)[0].read().decode()
    assert text.startswith("[bold]a")
    assert (text.count("\\x1b[2J[red]"), text.count("[bold]a"), text.splitlines()[-1]) == (1000, 1, "1,000 rows")


@pytest.mark.parametrize("format", TABLE_FORMATS)
def test_a_table_without_rows(format):
    file, notes = written(format, COLUMNS, [])
    assert (bool(file.read()), notes) == (format != "jsonl", [])


@pytest.mark.parametrize(("format", "library"), [("xlsx", "xlsxwriter"), ("parquet", "pyarrow.parquet")])
def test_a_missing_extra_is_named(monkeypatch, format, library):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(md2rdf.UsageError, match="'table' extra"):
        written(format, COLUMNS, [])
