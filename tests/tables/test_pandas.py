"""Rows as a DataFrame, and durations as DuckDB reads them."""

import io
import sys
from datetime import datetime, timedelta

import duckdb
import pandas
import pytest

import md2rdf
from md2rdf.tables.columns import Column, Kind
from md2rdf.tables.parquet import write_parquet
from tests.support import script

COLUMNS = "name,price,startDate,duration,isAccessibleForFree,maximumAttendeeCapacity,offers.price[]"
DTYPES = ["string", "string", "float64", "datetime64[us]", "timedelta64[s]", "boolean", "Int64", "object"]
GIG = {
    "name": "Gig",
    "offers": [{"price": "9.50"}, {"sku": "1"}],
    "startDate": "2025-06-01T20:00",
    "duration": "PT2H",
    "isAccessibleForFree": False,
    "maximumAttendeeCapacity": 40,
}


@pytest.fixture
def page_of(tmp_path):
    def page_of(*events):
        (tmp_path / "a.html").write_text(script({"@graph": [{"@type": "Event", **event} for event in events]}))
        return tmp_path / "a.html"

    return page_of


@pytest.mark.parametrize("events", [[GIG, {"name": "Fair"}], [{"name": "Fair"}], []])
def test_columns_have_their_dtypes_even_with_gaps_or_no_rows(page_of, events):
    rows = md2rdf.table("Event", page_of(*events), columns=COLUMNS)
    frame = rows.to_pandas()
    assert (list(frame.columns), list(map(str, frame.dtypes)), len(frame)) == (rows.columns, DTYPES, len(events))


def test_mixed_values_are_kept_and_the_frame_can_be_saved(page_of):
    others = [
        {"startDate": "2025-06-02T09:00-07:00", "offers": {"price": "Call us"}, "location": "Hall"},
        {"startDate": "soon", "location": {"telephone": "1"}},
        {"startDate": "0001-01-01", "offers": {"price": [1, 2]}},
    ]
    rows = md2rdf.table("Event", page_of(GIG, *others), columns="startDate,location,offers.price[],offers.sku[]")
    with pytest.warns(UserWarning, match="has 1 value that cannot be read"):
        saved = pandas.read_parquet(io.BytesIO(rows.to_pandas().to_parquet()))
    assert list(saved["startDate"].dropna()) == [datetime(2025, 6, 1, 20), datetime(2025, 6, 2, 9), datetime(1, 1, 1)]
    assert (saved["startDate (offset)"][1], saved["startDate (text)"][2]) == ("-07:00", "soon")
    assert (saved["offers.price"][0][0][0], saved["offers.price (text)"][1][0][0]) == (9.5, "Call us")


def test_entities_and_queries_give_frames_too(page_of):
    page = page_of(GIG)
    assert md2rdf.entities("Event", page, columns="price").to_pandas()["price"].sum() == 9.5
    query = "SELECT ?start ?price { ?event schema:startDate ?start; schema:offers/schema:price ?price FILTER(%s) }"
    assert list(map(str, md2rdf.query(query % "true", page).to_pandas().dtypes)) == ["datetime64[us]", "float64"]
    assert list(md2rdf.query(query % "false", page).to_pandas().columns) == ["start", "price"]


def test_a_key_added_to_the_rows_becomes_a_column(page_of):
    rows = md2rdf.table("Event", page_of(GIG), columns="name")
    rows[0]["score"] = 3
    assert rows.to_pandas()["score"][0] == 3


def test_without_pandas_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(md2rdf.UsageError, match="pip install pandas"):
        md2rdf.Rows().to_pandas()


@pytest.mark.parametrize("seconds", [5400, 1.5])
def test_duckdb_reads_a_duration_as_seconds(tmp_path, seconds):
    length = timedelta(seconds=seconds)
    with (tmp_path / "a.parquet").open("wb") as file:
        write_parquet(file, [Column("one", Kind.DURATION), Column("all", Kind.DURATION, True)], [[length, [length]]])
    assert duckdb.read_parquet(str(tmp_path / "a.parquet")).fetchall() == [(seconds, [seconds])]
    assert md2rdf.Rows([{"one": length}]).to_pandas()["one"][0] == length


def test_calories_as_written_stay_text_beside_the_shortcut(tmp_path):
    recipes = [{"@type": "Recipe", "nutrition": {"calories": each}} for each in (180, "143 kcal")]
    (tmp_path / "a.html").write_text(script({"@graph": recipes}))
    frame = md2rdf.table("Recipe", tmp_path, columns="calories,nutrition.calories").to_pandas()
    assert (list(frame["calories"]), list(frame["nutrition.calories"])) == ([180, 143], ["180", "143 kcal"])
