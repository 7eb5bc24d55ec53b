from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import pytest

from md2rdf.rdf.terms import XSD, Literal
from md2rdf.values.python import python_value, query_value


@pytest.mark.parametrize(
    ("text", "datatype", "value"),
    [
        ("19.90", "decimal", Decimal("19.90")),
        ("1.5E2", "double", Decimal("150")),
        ("-3", "integer", -3),
        ("7", "unsignedInt", 7),
        ("-7", "negativeInteger", -7),
        ("false", "boolean", False),
        ("2024-02-29+01:00", "date", date(2024, 2, 29)),
        ("2024-02-29T10:00:00.123456789Z", "dateTime", datetime(2024, 2, 29, 10, 0, 0, 123456, UTC)),
        ("2024-02-29T24:00:00", "dateTime", datetime(2024, 3, 1)),
        ("P0Y0M1DT0H35M0.5S", "duration", timedelta(days=1, minutes=35, seconds=0.5)),
        ("-PT5M", "duration", timedelta(minutes=-5)),
    ],
)
def test_values(text, datatype, value):
    assert repr(python_value(Literal(text, XSD + datatype))) == repr(value)


@pytest.mark.parametrize(
    ("text", "datatype"),
    [
        ("2024", "gYear"),
        ("P1M", "duration"),
        ("P99999999999D", "duration"),
        ("INF", "double"),
        ("many", "integer"),
        ("0000-01-01", "date"),
        ("9999-12-31T24:00:00", "dateTime"),
    ],
)
def test_what_python_cannot_hold_stays_text(text, datatype):
    assert python_value(Literal(text, XSD + datatype)) == text


@pytest.mark.parametrize(
    ("text", "datatype", "value"),
    [
        ("1.5E2", "double", 150.0),
        ("INF", "float", float("inf")),
        ("10:30:00", "time", time(10, 30)),
        ("5.", "decimal", Decimal(5)),
        ("NaN", "decimal", "NaN"),
        ("P1M", "duration", "P1M"),
    ],
)
def test_a_query_also_gives_floats_and_times(text, datatype, value):
    assert repr(query_value(Literal(text, XSD + datatype))) == repr(value)
