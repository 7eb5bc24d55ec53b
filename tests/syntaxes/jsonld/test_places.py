"""Each statement knows the exact text of its name and its value, under any context."""

import json

import pytest

import md2rdf
from md2rdf.jsonrepair.model import holder_of
from md2rdf.pages.page import record_of
from tests.support import BASE, script

SCHEMA = '"https://schema.org"'
OWN = '{"@vocab": "https://schema.org/"}'


def places(text, before="<p>😀\r\n", **keywords):
    record = record_of(md2rdf.extract((before + script(text)).encode(), BASE, encoding="utf-8", **keywords))

    def written(location):
        extent = location.extent(record.source)
        return record.source.text[extent.start : extent.end]

    statements = [each for each in record.graph.statements if not each.predicate.endswith("#rest")]
    return [f"{written(each.location(of_name=True))}={written(each.location())}" for each in statements]


@pytest.mark.parametrize(("context", "mode"), [(SCHEMA, "plain"), (OWN, "plain"), (OWN, "w3c")])
@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ('"z": "😀", "@type": ["B", "A"],\r\n"a": [true, null, [1.50]]', "z=😀 @type=B @type=A a=true a=1.50"),
        (r'"\u0061": "\u00e9\"", "b\/": "c"', r"\u0061=\u00e9\" b\/=c"),
        ('"a": {"@language": "de", "@value": "b"}, "c": {"@set": ["d", {"@value": 1}]}', "a=b c=d c=1"),
        ('"a": {"@list": ["b", {"@value": "c"}]}', "a=b a=c a={"),
        ('"@graph": [{"a": 1}, {"@graph": {"a": 2}}], "@included": [{"a": 3}]', "a=1 a=2 a=3"),
        ('"@nest": {"a": 1, "@nest": [{"a": 2}]}, "a": 3', "a=1 a=2 a=3"),
        ('"@reverse": {"a": {"@id": "urn:b"}}', "a={"),
        ('"urn:x:name": 1, "name": 2, "https://schema.org/name": 3', "urn:x:name=1 name=2 https://schema.org/name=3"),
    ],
)
def test_under_any_context(members, expected, context, mode):
    assert places(f'{{"@context": {context}, {members}}}', mode=mode) == expected.split()


@pytest.mark.parametrize("mode", ["plain", "w3c"])
@pytest.mark.parametrize(
    ("terms", "members", "expected"),
    [
        ({"b": "urn:p", "a": "urn:p", "is": "@type"}, '"b": 1, "a": 2, "is": "urn:T"', "b=1 a=2 is=urn:T"),
        ({"s": "urn:s:", "v": "@value"}, '"s:a": {"v": "b"}', "s:a=b"),
        ({"a": {"@id": "urn:p", "@type": "@id"}}, '"a": ["/b", "/c"]', "a=/b a=/c"),
        ({"a": {"@id": "urn:p", "@container": "@language"}}, '"a": {"fr": "b", "de": ["c", "d"]}', "a=b a=c a=d"),
        ({"a": {"@id": "urn:p", "@container": "@index"}}, '"a": {"1": "b", "0": {"urn:q": 1}}', "a=b a={ urn:q=1"),
        ({"a": {"@id": "urn:p", "@container": "@id"}}, '"a": {"urn:b": {"urn:q": 1}}', "a={ urn:q=1"),
        ({"a": {"@id": "urn:p", "@container": "@list"}}, '"a": ["b", "c"]', "a=b a=c a=["),
        ({"a": {"@reverse": "urn:p"}, "n": "@nest"}, '"n": {"a": {"urn:q": 1}}', "a={ urn:q=1"),
        ({"a": {"@id": "urn:p", "@context": {"b": "urn:q"}}}, '"a": {"b": 1}', "a={ b=1"),
        ({"T": {"@id": "urn:T", "@context": {"b": "urn:q"}}}, '"b": 1, "@type": "T"', "b=1 @type=T"),
        ({"a": "urn:p"}, '"a": {"@context": {"a": "urn:q"}, "a": 1}', "a={ a=1"),
    ],
)
def test_under_terms_of_its_own(terms, members, expected, mode):
    assert places(f'{{"@context": {json.dumps(terms)}, {members}}}', mode=mode) == expected.split()


@pytest.mark.parametrize("context", [SCHEMA, OWN])
def test_each_value_of_a_repeated_key_has_its_own_key(context):
    text = rf'{{"@context": {context}, "a": 1, "\u0061": [2, 3], "b": {{"0": 4, "2": 5}}}}'
    assert places(text) == ["a=1", r"\u0061=2", r"\u0061=3", "b=4", "b=5"]
    assert places(text, mode="w3c")[:2] == [r"\u0061=2", r"\u0061=3"]


@pytest.mark.parametrize("context", [SCHEMA, OWN])
def test_the_values_of_one_object_have_one_holder(context):
    text = f'{{"@context": {context}, "a": [1, {{"@value": 2}}], "b": {{"0": 3}}, "c": {{"@set": [4]}}}}'
    statements = record_of(md2rdf.extract(script(text))).graph.statements
    assert [holder_of(each.address) for each in statements] == [(None, 0)] * 4


def test_in_svg_where_the_parser_decodes_references():
    text = f'{{"@context": {SCHEMA}, "a": "b &amp; c", "d": "e"}}'
    assert places(text, before="<svg>") == ["a=b &amp; c", "d=e"]


def test_a_key_that_means_nothing_is_shown_where_it_is():
    html = script('{"@context": {"a": "urn:a"},\n"a": {\n  "b": 1}}')
    assert [(each.code, each.span) for each in md2rdf.extract(html).findings] == [("undefined-term", (3, 4, 3, 5))]
