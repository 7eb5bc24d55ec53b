"""Strings in a second pair of quotes, as when a template encodes a value as JSON and then quotes the result.

A name or a review may really be a quotation. So text loses its quotes only in a block where an id, a URL, a date or a
number has them too, which shows that the template is at fault.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from md2rdf.core.rules.jsonld import QUOTED_TWICE
from md2rdf.core.wording import quote
from md2rdf.html.edits import json_string
from md2rdf.jsonrepair.model import JsonEdit, JsonPath, JsonProblem, ValueSpan
from md2rdf.values.numbers import plain_number
from md2rdf.values.ranges import range_of
from md2rdf.values.texts import unquoted
from md2rdf.vocab.context import SCHEMA

_KEYWORDS = ("@context", "@id", "@type")


class _Quoted(NamedTuple):
    holder: Any
    """The array or object that holds the string, under the last step of its path."""
    path: tuple[JsonPath, str | int]
    key: str
    inner: str


def unquote_values(
    values: list[Any], span_at: Callable[[JsonPath], ValueSpan], *, keywords_only: bool
) -> list[JsonProblem]:
    """Takes the second pair of quotes off a block's values, in place."""
    quoted = [each for each in _quoted_strings(values) if each.key in _KEYWORDS or not keywords_only]
    if not any(map(_cannot_be_a_quotation, quoted)):
        return []
    problems = []
    for holder, path, key, inner in quoted:
        holder[path[1]] = inner
        span = span_at(path)
        message = f"the value of {quote(key)} is in a second pair of quotes; read without them"
        problems.append(JsonProblem(QUOTED_TWICE, path, message, (JsonEdit(span.start, span.end, json_string(inner)),)))
    return problems


def _quoted_strings(values: list[Any]) -> Iterator[_Quoted]:
    pending: list[tuple[Any, JsonPath, str]] = [(values, None, "")]
    while pending:
        holder, path, outer_key = pending.pop()
        for step, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
            key = step if isinstance(step, str) and step != "@value" else outer_key
            if isinstance(value, dict | list):
                pending.append((value, (path, step), key))
            elif isinstance(value, str) and (inner := unquoted(value)) is not None:
                yield _Quoted(holder, (path, step), key, inner)


def _cannot_be_a_quotation(quoted: _Quoted) -> bool:
    if quoted.key in _KEYWORDS:
        return True
    if not (expected := range_of(SCHEMA + quoted.key)):
        return False
    if quoted.inner.startswith(("https://", "http://")):
        return expected.kinds != {"Text"}
    if "Text" in expected.kinds:
        return "Number" in expected.kinds and plain_number(quoted.inner) is not None
    return expected.kinds != {"Item"} and quoted.inner != ""
