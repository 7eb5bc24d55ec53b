"""Dates against date-times, and text among numbers or dates."""

import datetime
import operator
import random

import pyoxigraph as ox
import pytest

import md2rdf
from md2rdf.sparql.query import prepare_here
from tests.support import script

XSD = "http://www.w3.org/2001/XMLSchema#"
OPERATORS = {"<": "lt", "<=": "le", "=": "eq", "!=": "ne", ">=": "ge", ">": "gt"}


def day(text):
    return f'"{text}"^^xsd:date'


def moment(text):
    return f'"{text}"^^xsd:dateTime'


def duration(text):
    return f'"{text}"^^xsd:duration'


@pytest.fixture(scope="module")
def store():
    with md2rdf.Store() as store:
        yield store


def value(store, expression):
    return store.query(f"SELECT ({expression} AS ?v) {{}}")[0]["v"]


def in_order(store, terms, condition):
    """Where each term stood in `terms`, after they are shuffled and sorted."""
    rows = [f"({number} {term})" for number, term in enumerate(terms)]
    random.Random(0).shuffle(rows)
    return [row["n"] for row in store.query(f"SELECT ?n {{ VALUES (?n ?v) {{ {' '.join(rows)} }} }} {condition}")]


@pytest.mark.parametrize("sign", OPERATORS)
@pytest.mark.parametrize("clock", ["T00:00:00", "T00:30:00+14:00", "T23:30:00-07:00", "+02:00"])
def test_a_date_compares_by_the_day_as_written(store, sign, clock):
    compare, typed = getattr(operator, OPERATORS[sign]), moment if "T" in clock else day
    for other in ("2025-03-03", "2025-03-04", "2025-03-05"):
        rows = store.query(
            f"SELECT (?a {sign} {day(other)} AS ?constant) (?b {sign} ?a AS ?swapped) "
            f"{{ VALUES (?a ?b) {{ ({typed('2025-03-04' + clock)} {day(other)}) }} }}"
        )
        assert rows == [{"constant": compare("2025-03-04", other), "swapped": compare(other, "2025-03-04")}]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (f"{day('2001-01-01')} < NOW()", True),
        (f"{day('2001-01-01')} > NOW() - {duration('P30D')}", False),
        (f"xsd:date('2025-03-04') = ({moment('2025-03-04T10:00:00')})", True),
        (f"!(COALESCE(?none, {day('2025-03-04')}) > {moment('2025-03-04T10:00:00')}) && 1 < 2", True),
        (f"{moment('2025-03-04T10:00:00Z')} IN (1, {day('2025-03-04')})", True),
        (f"{moment('2025-03-04T10:00:00Z')} IN ({day('2025-03-05')})", False),
        (f"{day('2025-03-04')} NOT IN ({moment('2025-03-04T10:00:00Z')}, 'a')", False),
        (f"{day('2025-03-04')} NOT IN ({moment('2025-03-05T10:00:00Z')})", True),
        (f"{day('-0044-03-15')} < {moment('-0043-01-01T00:00:00')}", True),
        (f"{moment('2025-03-04T10:00:00+02:00')} < {moment('2025-03-04T09:00:00')}", True),
        (f"'2024'^^xsd:gYear < {day('2025-03-04')}", True),
        (f"'2025-04'^^xsd:gYearMonth > {day('2025-03-04')}", True),
        (f"'2025'^^xsd:gYear >= {day('2025-03-04')}", None),
        (f"'2025-03-04' < {day('2025-03-05')}", None),
        (f"{day('2025-02-30')} < {moment('2025-03-04T10:00:00')}", None),
    ],
)
def test_dates_in_other_expressions(store, expression, expected):
    assert value(store, expression) is expected


def test_a_filter_keeps_dates_and_date_times():
    written = ["1999-12-31T23:00:00-05:00", "2000-01-01T00:10:00+01:00", "2000-01-01", "2020-05-05 10:00", "soon"]
    page = md2rdf.extract(script({"datePublished": written}), "https://a.example/", mode="clean")
    since = f"?d >= {day('2000-01-01')}"
    for pattern in (f"FILTER({since})", f"FILTER EXISTS {{ FILTER({since}) }}", f"BIND({since} AS ?is) FILTER(?is)"):
        assert len(md2rdf.query(f"SELECT * {{ GRAPH ?g {{ ?s schema:datePublished ?d {pattern} }} }}", page)) == 3


NUMBERS = ["-3", "9", "19.990000000000001989519660128", "20.5", "1e2", "5100", "249990"]
DATES = [
    day("-0044-03-15"),
    "'2024'^^xsd:gYear",
    moment("2025-06-01T09:00:00+09:00"),
    moment("2025-06-01T03:00:00"),
    moment("2025-06-01T04:00:00Z"),
    moment("2025-06-01T23:00:00-07:00"),
    day("2025-06-02"),
    moment("2025-06-03T01:00:00+09:00"),
]
DURATIONS = [duration(text) for text in ("PT5M", "PT25M", "PT2H", "PT10H", "P2D", "P1M", "P40D")]
TIMES = ["'08:00:00'^^xsd:time", "'17:30:00'^^xsd:time"]
TEXTS = ["'0 or more'", "'2025, in spring'@en", "'5 - 8'", "'NaN'^^xsd:double", "'PT1 hour'", day("soon")]
EACH_KIND = pytest.mark.parametrize("terms", [NUMBERS, DATES, DURATIONS, TIMES], ids=lambda terms: terms[0])


@EACH_KIND
def test_text_sorts_last_in_both_directions(store, terms):
    values, texts = list(range(len(terms))), list(range(len(terms), len(terms + TEXTS)))
    for condition in ("?v", "ASC(?v)", "(?v)", "COALESCE(?v) LIMIT 99", "STR(1) ?v DESC(?n) OFFSET 0"):
        assert in_order(store, terms + TEXTS, f"ORDER BY {condition}") == values + texts
    assert in_order(store, terms + TEXTS, "ORDER BY DESC(?v)") == values[::-1] + texts[::-1]
    assert in_order(store, terms + TEXTS, "GROUP BY ?n ORDER BY DESC(MAX(?v)) LIMIT 1") == values[-1:]


@EACH_KIND
def test_min_and_max_pass_over_text(store, terms):
    pattern = f"{{ VALUES ?v {{ {' '.join(TEXTS + terms[::-1])} UNDEF <urn:a> }} }}"
    assert store.query(f"SELECT (MIN(?v) AS ?min) (MAX(DISTINCT ?v) AS ?max) {pattern}") == [
        {"min": value(store, terms[0]), "max": value(store, terms[-1])}
    ]


def test_subqueries_groups_and_having(store):
    rows = store.query(
        f"""SELECT * {{ {{
          SELECT ?k (MAX(?v) AS ?last) {{
            VALUES (?k ?v) {{ (1 {day("2025-01-02")}) (1 "soon") (2 {moment("2024-01-01T00:00:00")}) (3 "never") }}
          }} GROUP BY ?k HAVING (MAX(?v) > {moment("2020-01-01T00:00:00Z")}) ORDER BY DESC(?last) LIMIT 1
        }} }}"""
    )
    assert rows == [{"k": 1, "last": datetime.date(2025, 1, 2)}]


ORDINARY = {
    "numbers": "3 -1.5 2e0 10",
    "text": "'b' 'a' '10' '9' 'c'@en",
    "terms": "<urn:b> 'a' UNDEF <urn:a>",
    "booleans": "true false",
    "date-times": f"{moment('2025-06-01T23:00:00-07:00')} {moment('2025-06-02T01:00:00Z')}",
    "dates": f"{day('2025-06-02')} {day('2024-12-31')}",
    "durations": " ".join(DURATIONS[:5]),
    "nothing": "",
}


@pytest.mark.parametrize("kind", ORDINARY)
@pytest.mark.parametrize(
    "query",
    [
        "SELECT ?a { VALUES ?a {@} } ORDER BY ?a",
        "SELECT DISTINCT ?a { VALUES ?a {@} } ORDER BY DESC(?a)",
        "SELECT (MIN(?a) AS ?min) (MAX(?a) AS ?max) { VALUES ?a {@} }",
        "SELECT (?a < ?b AS ?c) (?a >= ?b AS ?d) (?a = ?b AS ?e) (!(?a != ?b) AS ?f) (?a IN (?b, 3) AS ?g) "
        "(?a NOT IN (?b) AS ?h) (?a IN () AS ?i) { VALUES ?a {@} VALUES ?b {@} } ORDER BY STR(?a) STR(?b)",
    ],
    ids=["ascending", "descending", "extremes", "comparisons"],
)
def test_ordinary_data_gets_oxigraphs_own_answer(store, query, kind):
    query = query.replace("@", ORDINARY[kind])
    expected = [[term and term.value for term in row] for row in ox.Store().query(query, prefixes={"xsd": XSD})]
    assert [
        [getattr(term, "text", term) for term in row] for row in store._dataset.answer(prepare_here(query)).rows
    ] == expected


def test_a_blank_node_label_is_not_repeated(store):
    assert store.query("ASK { BIND(1 AS ?a) FILTER(IF(EXISTS { _:b ?p ?o }, 0, ?a) = ?a) }")
