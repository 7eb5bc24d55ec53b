"""The quick spans in flawless JSON are those that the repairing parser gives."""

import json

from hypothesis import given
from hypothesis import strategies as st

from md2rdf.core.limits import Limits
from md2rdf.jsonrepair.parser import JsonParser
from md2rdf.jsonrepair.spans import spans_in_flawless

TEXTS = st.text('a"\\,:[]{} \né', max_size=6)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | TEXTS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXTS, inner, max_size=4),
    max_leaves=12,
)


def plain(span):
    return span.start, span.end, span.key, {step: plain(each) for step, each in span.inside.items()}


@given(st.lists(VALUES, max_size=3) | st.dictionaries(TEXTS, VALUES, max_size=3), st.sampled_from([None, 0, "\t"]))
def test_they_equal_the_parsers(value, indent):
    text = f"\n {json.dumps(value, indent=indent, separators=(' ,', ' : ') if indent else (',', ':'))}\n"
    assert plain(spans_in_flawless(text)) == plain(JsonParser(text, Limits(), is_json=True).parse().span)


def test_a_value_is_found_without_reading_past_it(monkeypatch):
    text = '{"@graph": [{"@type": "Thing", "name": ["a"]}, {"@type": "Person"}], "more": {}}'
    spans = spans_in_flawless(text)
    with monkeypatch.context() as patched:
        patched.setattr("md2rdf.jsonrepair.spans._SCAN", None)
        first = spans.at(((((None, 0), "@graph"), 0), "@type"))
    assert text[first.start : first.end] == '"Thing"'
    assert plain(spans) == plain(JsonParser(text, Limits(), is_json=True).parse().span)


def test_a_text_that_may_nest_deeply_is_left_to_the_parser():
    assert spans_in_flawless("[" * 500 + "]" * 500) is None
