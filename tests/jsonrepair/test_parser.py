"""The parser on its own. The repairs are tested on whole pages, in tests/syntaxes/jsonld/."""

import re

from md2rdf import Limits
from md2rdf.jsonrepair.parser import JsonParser


def values(text, **keywords):
    return JsonParser(text, Limits(), **keywords).parse().values


def test_only_the_caller_says_which_keys_have_one_value():
    text = '{"@id": "a", "@id": "b", "key": "c", "key": "d"}'
    assert values(text) == [{"@id": ["a", "b"], "key": ["c", "d"]}]
    assert values(text, single_valued_keys=["key"]) == [{"@id": ["a", "b"], "key": "d"}]


def test_only_the_caller_says_where_reading_may_start_again():
    text = 'Warning: no price {"@context": "a"} more {"key": "b"}'
    assert values(text) == []
    assert values(text, restart=re.compile('{"key"')) == [{"key": "b"}]
