"""The places where pyshacl, rdflib or Python's patterns would give another answer than SHACL."""

import json

import pytest

import md2rdf
from md2rdf.core.findings import details_of
from tests.support import shared
from tests.validation.custom.support import data, found, messages

SUITE = "suites/shacl"


def fits(value, constraint):
    return not found(data(f":a :p {value} ."), f":S sh:targetObjectsOf :p ; {constraint} .")


def test_the_w3c_suite():
    wrong = []
    cases = list(map(json.loads, shared(f"{SUITE}/index.jsonl").read_text("utf-8").splitlines()))
    for case in cases:
        [page] = md2rdf.read(shared(f"{SUITE}/{case['input']}"))
        try:
            findings = md2rdf.validate(page, "none", shared(f"{SUITE}/{case['shapes']}")).findings
            results = sum(1 + len(each.repeats) for each in map(details_of, findings) if each.result)
        except md2rdf.UsageError:
            results = None
        if results != case["expect"]:
            wrong.append(case["name"])
    assert (len(cases), wrong) == (121, [])


@pytest.mark.parametrize(
    ("datatype", "legal", "illegal"),
    [
        ("dateTime", ["2025-01-01T10:00:00", "2025-01-01T24:00:00Z"], ["2025-01-01", "2025-01-01 10:00:00"]),
        ("date", ["2024-02-29", "-0044-03-15+01:00"], ["2025-01-01T10:00:00", "2025-02-29", "20250101"]),
        ("time", ["10:00:00.5Z"], ["10:00", "10:00:00+15:00"]),
        ("gYear", ["2025", "12025"], ["unknown", "25"]),
        ("gYearMonth", ["2025-12"], ["2025-13"]),
        ("gMonthDay", ["--02-29"], ["--04-31"]),
        ("duration", ["P1Y2DT3.5S", "-PT1M"], ["P", "P1DT", "P2W"]),
        ("integer", ["+01"], ["1_000", "1.0", "٣", " 1"]),
        ("unsignedByte", ["255"], ["256", "-1"]),
        ("decimal", ["1.", ".5"], ["1e3", "NaN"]),
        ("double", ["1e3", "-INF"], ["infinity", "nan"]),
        ("boolean", ["1", "false"], ["True", "yes"]),
        ("base64Binary", ["YQ==", ""], ["YQ="]),
    ],
)
@pytest.mark.filterwarnings("error::UserWarning")
def test_a_datatype_needs_a_legal_text(datatype, legal, illegal):
    values = ", ".join(f'"{text}"^^xsd:{datatype}' for text in legal + illegal)
    findings = found(data(f":a :p {values} ."), f":S sh:targetObjectsOf :p ; sh:datatype xsd:{datatype} .")
    assert sorted(details_of(each).result.value.text for each in findings) == sorted(illegal)


def test_an_ill_formed_value_has_no_order():
    assert not fits('"2025-01-01"^^xsd:dateTime', 'sh:minInclusive "2020-01-01T00:00:00"^^xsd:dateTime')


@pytest.mark.parametrize(
    ("text", "pattern", "flags", "expected"),
    [
        (r"12\n", "^[0-9]+$", "", False),
        (r"12\n", "^[0-9]+$", "m", True),
        ("$5", r"^\\$[0-9$]$", "", True),
        ("a$", "a$", "q", True),
        ("É", r"^\\p{Lu}$", "", True),
        ("b", "^[a-z-[aeiou]]$", "", True),
        ("e", "^[a-z-[aeiou]]$", "", False),
    ],
)
def test_patterns_are_xpaths_in_shapes_and_in_queries(text, pattern, flags, expected):
    assert fits(f'"{text}"', f'sh:pattern "{pattern}" ; sh:flags "{flags}"') == expected
    escaped = pattern.replace("\\", "\\\\")
    select = f'SELECT $this {{ FILTER(!REGEX($this, "{escaped}", "{flags}")) }}'
    assert fits(f'"{text}"', f"sh:sparql [ sh:select '{select}' ]") == expected


def test_replace_takes_its_flags():
    select = 'SELECT $this { FILTER(REPLACE($this, "(a)", "$1-", "i") != "A-a-a-") }'
    assert fits('"Aaa"', f"sh:sparql [ sh:select '{select}' ]")


@pytest.mark.parametrize(
    ("tag", "allowed", "expected"),
    [("zh-Hant-TW", "zh-Hant", True), ("zh-hant", "ZH-HANT", True), ("zh-Hans", "zh-Hant", False), ("de", "*", True)],
)
def test_language_ranges(tag, allowed, expected):
    assert fits(f'"x"@{tag}', f'sh:languageIn ("{allowed}")') == expected
    assert not fits('"x"', f'sh:languageIn ("{allowed}")')


def test_a_query_reads_the_shapes_graph_apart_from_the_data():
    select = """PREFIX : <https://example.org/terms#>
        SELECT $this ?value { $this :p ?value GRAPH $shapesGraph { $currentShape :forbids ?value } }"""
    shapes = f":S sh:targetNode :a ; :forbids 2 ; sh:sparql [ sh:select '''{select}''' ] . :a :p 3 . :S :forbids 3 ."
    assert messages(data(":a :p 1, 2 . :S :forbids 1 ."), shapes) == ["2 breaks the shape S"]
